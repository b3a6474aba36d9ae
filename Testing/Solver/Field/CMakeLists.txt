multiscale_add_solver_tests(Field TestPassage.cxx TestRoute.cxx)
