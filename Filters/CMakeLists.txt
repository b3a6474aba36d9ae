# ParaView wraps these. Their headers may declare the solver's types but not include them.
set(classes
  vtkMultiscaleGraph
  vtkRecordAlgorithm
  vtkRecordSource
)

# Pairs of .h and .cxx that only this module uses.
set(helpers
  Execution
  ModelArrays
  RecordArrays
  RecordGatherer
)

vtk_module_add_module(MultiscaleGraph::Filters
  CLASSES ${classes}
  PRIVATE_CLASSES ${helpers})
vtk_module_link(MultiscaleGraph::Filters PRIVATE
  MultiscaleGraph::Solver
)
