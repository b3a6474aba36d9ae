target_sources(MultiscaleSolver PRIVATE
  Network.cxx Perron.cxx River.cxx Stability.cxx Velocity.cxx Validation.cxx)
