target_sources(MultiscaleSolver PRIVATE Monitor.cxx Parallel.cxx)
