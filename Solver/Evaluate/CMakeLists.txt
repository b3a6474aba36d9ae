target_sources(MultiscaleSolver PRIVATE Errors.cxx Growth.cxx Misfit.cxx Recursion.cxx)
