target_sources(MultiscaleSolver PRIVATE
  DriverTracker.cxx
  FlowPrior.cxx
  KernelSearch.cxx
  Knowledge.cxx
  Link.cxx
  LinkSet.cxx
  NetworkSearch.cxx
  Orientation.cxx
  Regions.cxx
  Scores.cxx
  SearchRounds.cxx
  ShapeRefinement.cxx
  SiteStatistics.cxx
  CandidateScreen.cxx
  TargetNoise.cxx
  TargetSearch.cxx
  TypicalFlow.cxx)
