target_sources(MultiscaleSolver PRIVATE Errors.cxx Forecast.cxx Growth.cxx Misfit.cxx Recursion.cxx)
