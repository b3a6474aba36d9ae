target_sources(MultiscaleSolver PRIVATE
  Curves.cxx
  TracerLinks.cxx
  TracerTest.cxx)
