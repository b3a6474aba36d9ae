target_sources(MultiscaleSolver PRIVATE
  Kernels.cxx
  PartialRegression.cxx
  StationaryRegression.cxx
  WeightedRegression.cxx)
