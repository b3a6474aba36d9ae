target_sources(MultiscaleSolver PRIVATE
  Components.cxx
  CrossValidation.cxx
  Edges.cxx
  GlobalKernels.cxx
  GroupLasso.cxx
  KMeans.cxx
  KernelPenalty.cxx
  Ladder.cxx
  LagStatistics.cxx
  LocalKernels.cxx
  ModelFitter.cxx
  NoiseRatio.cxx
  PaperMethods.cxx
  ResidualSlopes.cxx
  Selection.cxx
  Settings.cxx
  Survey.cxx)
