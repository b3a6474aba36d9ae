target_sources(MultiscaleSolver PRIVATE
  Estimate.cxx
  FittedCurves.cxx
  FlowMap.cxx
  MatchedRecord.cxx
  Outlook.cxx
  Requirements.cxx
  SiteForecast.cxx
  SourceFuture.cxx
  SourceList.cxx
  Spill.cxx
  TracerTable.cxx)
