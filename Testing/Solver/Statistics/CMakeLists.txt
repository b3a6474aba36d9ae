multiscale_add_solver_tests(Statistics
  TestAutoregression.cxx
  TestBlockSpectra.cxx
  TestFiltering.cxx
  TestGapModel.cxx
  TestLaggedProducts.cxx
  TestPairCounts.cxx)
