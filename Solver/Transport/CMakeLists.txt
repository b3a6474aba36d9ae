target_sources(MultiscaleSolver PRIVATE
  BridgeKernels.cxx
  Bridges.cxx
  Conditioning.cxx
  Drawing.cxx
  FlowPrior.cxx
  KernelSearch.cxx
  Kernels.cxx
  Link.cxx
  Partition.cxx
  Scores.cxx
  SiteGraph.cxx
  StationaryRegression.cxx
  Transport.cxx)
