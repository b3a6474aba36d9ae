target_sources(MultiscaleSolver PRIVATE
  Breakthrough.cxx Circuit.cxx FitCheck.cxx Propagation.cxx Release.cxx Replicate.cxx Respond.cxx)
