target_sources(MultiscaleSolver PRIVATE Network.cxx River.cxx Stability.cxx Velocity.cxx Validation.cxx)
