multiscale_add_solver_tests(Model TestRiver.cxx TestStability.cxx)
