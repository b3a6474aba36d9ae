target_sources(MultiscaleSolver PRIVATE
  Monitor.cxx
  Stretches.cxx)
