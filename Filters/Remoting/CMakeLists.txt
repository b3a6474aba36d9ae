# The classes that need ParaView itself. The filters need only VTK.
vtk_module_add_module(MultiscaleGraph::Remoting
  CLASSES vtkGraphArrows vtkGraphArrowsRepresentation vtkSINamePairsProperty vtkSMGraphDomain
    vtkSMResponseDisplayDomain vtkSMResultDomain
  PRIVATE_CLASSES Canvas DelayColours DepthBand GraphLayout MapFacts MapKey MapOverlay NameLabels
    ResponseStyle Solids WriterInput)
vtk_module_include(MultiscaleGraph::Remoting PRIVATE "${PROJECT_SOURCE_DIR}")
