target_sources(MultiscaleSolver PRIVATE
  Autoregression.cxx
  BlockSpectra.cxx
  Filtering.cxx
  GapModel.cxx
  LaggedProducts.cxx
  LeastSquares.cxx
  PairCounts.cxx
  PairCovariances.cxx)
