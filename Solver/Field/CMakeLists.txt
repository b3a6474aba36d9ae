target_sources(MultiscaleSolver PRIVATE
  ConnectionEdge.cxx
  FlowField.cxx
  MapFrame.cxx
  Route.cxx
  SourceModel.cxx)
