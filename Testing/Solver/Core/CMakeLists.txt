multiscale_add_solver_tests(Core
  TestDistribute.cxx TestMonitor.cxx TestSiteSeries.cxx TestSiteSums.cxx)
