target_sources(MultiscaleSolver PRIVATE
  Holdings.cxx
  Parallel.cxx
  Ranks.cxx
  SiteSeries.cxx
  SiteSums.cxx)
