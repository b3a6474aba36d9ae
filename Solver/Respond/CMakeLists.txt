target_sources(MultiscaleSolver PRIVATE
  Breakthrough.cxx Circuit.cxx Propagation.cxx Release.cxx Replicate.cxx Respond.cxx)
