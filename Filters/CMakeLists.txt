# ParaView wraps these. Their headers may declare the solver's types but not include them.
set(classes
  vtkCSVGraphWriter
  vtkGeoJSONGraphWriter
  vtkGraphEdgeKernel
  vtkGraphFileWriter
  vtkGraphImpulseResponse
  vtkGraphPrediction
  vtkMultiscaleGraph
  vtkRecordAlgorithm
  vtkRecordSource
  vtkStationSeriesReader
  vtkTracerSimulator
)

# Pairs of .h and .cxx that only this module uses.
set(helpers
  Curves
  Execution
  ModelArrays
  FitTables
  Graphs
  InputModel
  Interrupt
  ParallelRecord
  ParaViewRanks
  RecordArrays
  RecordGatherer
  ResponseMap
  SiteChoice
)

find_package(nlohmann_json REQUIRED)

vtk_module_add_module(MultiscaleGraph::Filters
  CLASSES ${classes}
  PRIVATE_CLASSES ${helpers})
vtk_module_link(MultiscaleGraph::Filters PRIVATE
  MultiscaleGraph::Solver
  ${CMAKE_DL_LIBS}
  MultiscaleGraph::Tables
  nlohmann_json::nlohmann_json
)
