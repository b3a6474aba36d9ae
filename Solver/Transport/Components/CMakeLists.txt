target_sources(MultiscaleSolver PRIVATE
  BridgeKernels.cxx
  Bridges.cxx
  Components.cxx
  Partition.cxx)
