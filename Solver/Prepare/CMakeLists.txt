target_sources(MultiscaleSolver PRIVATE Limits.cxx Positions.cxx Prepare.cxx TimeGrid.cxx)
