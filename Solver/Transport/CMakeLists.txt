target_sources(MultiscaleSolver PRIVATE
  Bridges.cxx
  Conditioning.cxx
  Drawing.cxx
  FlowPrior.cxx
  GlobalKernels.cxx
  KernelSearch.cxx
  Kernels.cxx
  Link.cxx
  Partition.cxx
  Scores.cxx
  SiteGraph.cxx
  StationaryRegression.cxx
  Transport.cxx)
