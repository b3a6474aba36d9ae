paraview_add_plugin(MultiscaleGraph
  VERSION "${PROJECT_VERSION}"
  REQUIRED_ON_CLIENT
  REQUIRED_ON_SERVER
  MODULES MultiscaleGraph::Filters
  MODULE_FILES "${PROJECT_SOURCE_DIR}/Filters/vtk.module"
  SERVER_MANAGER_XML
    MultiscaleGraph.xml
)
