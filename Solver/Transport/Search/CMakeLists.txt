target_sources(MultiscaleSolver PRIVATE
  FlowPrior.cxx
  KernelSearch.cxx
  Link.cxx
  LinkSet.cxx
  LongRecord.cxx
  Orientation.cxx
  Regions.cxx
  Residuals.cxx
  Rounds.cxx
  Scores.cxx
  Screen.cxx
  ShapeRefinement.cxx
  SiteGraph.cxx
  SiteStatistics.cxx
  SourcePools.cxx
  TargetSteps.cxx)
