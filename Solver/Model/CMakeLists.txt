target_sources(MultiscaleSolver PRIVATE Network.cxx Validation.cxx)
