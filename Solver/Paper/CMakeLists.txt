target_sources(MultiscaleSolver PRIVATE
  Edges.cxx
  GlobalKernels.cxx
  GroupLasso.cxx
  KernelPenalty.cxx
  LagStatistics.cxx)
