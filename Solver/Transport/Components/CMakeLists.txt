target_sources(MultiscaleSolver PRIVATE
  BridgeKernels.cxx
  Bridges.cxx
  Partition.cxx)
