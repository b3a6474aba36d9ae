target_sources(MultiscaleSolver PRIVATE
  Breakthrough.cxx
  Circuit.cxx
  DirectPaths.cxx
  FitCheck.cxx
  Propagation.cxx
  Release.cxx
  Replicate.cxx
  Respond.cxx)
