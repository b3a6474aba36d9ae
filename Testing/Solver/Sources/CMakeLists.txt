multiscale_add_solver_tests(Sources
  TestAwkwardRecords.cxx TestCurveFit.cxx TestPlumes.cxx TestTracerTests.cxx)
