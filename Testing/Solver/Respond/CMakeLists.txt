multiscale_add_solver_tests(Respond
  TestBreakthrough.cxx TestFitCheck.cxx TestReplicate.cxx TestRespond.cxx)
