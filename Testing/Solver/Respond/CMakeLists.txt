multiscale_add_solver_tests(Respond
  TestBreakthrough.cxx TestFitCheck.cxx TestRelease.cxx TestReplicate.cxx TestRespond.cxx)
