target_sources(MultiscaleSolver PRIVATE
  BridgeKernels.cxx
  Bridges.cxx
  Conditioning.cxx
  Detrending.cxx
  Drawing.cxx
  Drivers.cxx
  FlowPrior.cxx
  KernelSearch.cxx
  Kernels.cxx
  Link.cxx
  Orientation.cxx
  Partition.cxx
  Scores.cxx
  SiteGraph.cxx
  StationaryRegression.cxx
  Transport.cxx)
