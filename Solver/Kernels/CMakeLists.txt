target_sources(MultiscaleSolver PRIVATE
  History.cxx
  Kernels.cxx
  PartialRegression.cxx
  Passage.cxx
  StationaryRegression.cxx)
