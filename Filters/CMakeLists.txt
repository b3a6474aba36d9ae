# ParaView wraps these. Their headers may declare the solver's types but not include them.
set(classes
  vtkGraphBreakthroughs
  vtkGraphEdgeKernel
  vtkGraphFlowField
  vtkGraphForecast
  vtkGraphImpulseResponse
  vtkGraphPlume
  vtkGraphPrediction
  vtkGraphSources
  vtkMultiscaleGraph
  vtkRecordAlgorithm
  vtkRecordSource
  vtkTracerSimulator
  Readers/vtkStationSeriesReader
  Writers/vtkCSVGraphWriter
  Writers/vtkCSVResultWriter
  Writers/vtkGeoJSONGraphWriter
  Writers/vtkGeoPackageWriter
  Writers/vtkGraphFileWriter
  Writers/vtkGraphPolyDataWriter
)

# Pairs of .h and .cxx that only this module uses.
set(helpers
  CoordinateSystem
  Curves
  Dates
  Execution
  ModelArrays
  FitTables
  Graphs
  GridImage
  InputModel
  Interrupt
  LogArrays
  ParallelRecord
  ParaViewRanks
  RecordArrays
  RecordGatherer
  ResponseMap
  SiteChoice
  SpillArrays
  Writers/Attributes
  Writers/Csv
  Writers/EdgeEnds
  Writers/GeoPackage
  Writers/ReplaceFile
  Writers/Units
)

find_package(GDAL 3.4 REQUIRED)
find_package(nlohmann_json REQUIRED)

vtk_module_add_module(MultiscaleGraph::Filters
  CLASSES ${classes}
  PRIVATE_CLASSES ${helpers})
# The wrappers include each header by its bare name.
vtk_module_include(MultiscaleGraph::Filters PUBLIC
  "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/Readers>"
  "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/Writers>")
vtk_module_link(MultiscaleGraph::Filters PRIVATE
  MultiscaleGraph::Solver
  ${CMAKE_DL_LIBS}
  MultiscaleGraph::Tables
  GDAL::GDAL
  nlohmann_json::nlohmann_json
)
