target_sources(MultiscaleSolver PRIVATE Aquifer.cxx Darcy.cxx Geology.cxx Simulate.cxx Tracer.cxx)
