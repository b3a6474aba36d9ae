multiscale_add_solver_tests(Hierarchy
  TestAlternatingFit.cxx TestCoverage.cxx TestInnovations.cxx TestLatentSystem.cxx TestProximal.cxx)
