# ParaView wraps these. Their headers may declare the solver's types but not include them.
set(classes
  vtkCSVGraphWriter
  vtkGeoJSONGraphWriter
  vtkGraphFileWriter
  vtkMultiscaleGraph
  vtkRecordAlgorithm
  vtkRecordSource
)

# Pairs of .h and .cxx that only this module uses.
set(helpers
  Execution
  ModelArrays
  FitTables
  Graphs
  Interrupt
  RecordArrays
  RecordGatherer
)

find_package(nlohmann_json REQUIRED)

vtk_module_add_module(MultiscaleGraph::Filters
  CLASSES ${classes}
  PRIVATE_CLASSES ${helpers})
vtk_module_link(MultiscaleGraph::Filters PRIVATE
  MultiscaleGraph::Solver
  nlohmann_json::nlohmann_json
)
