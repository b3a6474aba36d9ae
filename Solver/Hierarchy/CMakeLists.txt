target_sources(MultiscaleSolver PRIVATE
  AlternatingFit.cxx
  BlockFilter.cxx
  Coverage.cxx
  Hierarchy.cxx
  Innovations.cxx
  LatentSystem.cxx
  Proximal.cxx
  SiteStep.cxx
  Varma.cxx
  Whitening.cxx)
