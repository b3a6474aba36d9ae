target_sources(MultiscaleSolver PRIVATE Bands.cxx Report.cxx Units.cxx)
