multiscale_add_solver_tests(Evaluate TestErrors.cxx TestGrowth.cxx TestMisfit.cxx)
