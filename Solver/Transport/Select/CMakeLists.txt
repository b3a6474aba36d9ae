target_sources(MultiscaleSolver PRIVATE
  Bootstrap.cxx
  Drawing.cxx
  Linearisation.cxx
  RiverFit.cxx)
