paraview_add_plugin(MultiscaleGraph
  VERSION "${PROJECT_VERSION}"
  REQUIRED_ON_CLIENT
  REQUIRED_ON_SERVER
  MODULES MultiscaleGraph::Filters MultiscaleGraph::Remoting
  MODULE_FILES
    "${PROJECT_SOURCE_DIR}/Filters/vtk.module"
    "${PROJECT_SOURCE_DIR}/Filters/Remoting/vtk.module"
  EXTRA_INCLUDES DelayColours.h
  INITIALIZERS multiscale::SuggestDelayColours
  SERVER_MANAGER_XML
    CSVGraphWriter.xml
    CSVResultWriter.xml
    GeoJSONGraphWriter.xml
    GeoPackageWriter.xml
    GraphArrows.xml
    GraphPolyDataWriter.xml
    GraphBreakthroughs.xml
    GraphEdgeKernel.xml
    GraphFlowField.xml
    GraphForecast.xml
    GraphImpulseResponse.xml
    GraphPlume.xml
    GraphPrediction.xml
    GraphSources.xml
    MultiscaleGraph.xml
    StationSeriesReader.xml
    TracerSimulator.xml
)
