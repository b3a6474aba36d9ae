target_sources(MultiscaleSolver PRIVATE Positions.cxx Prepare.cxx)
