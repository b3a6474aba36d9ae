target_sources(MultiscaleSolver PRIVATE
  Bootstrap.cxx
  EdgeSelection.cxx
  Linearisation.cxx
  ModelError.cxx
  OppositeSigns.cxx
  Refit.cxx
  RiverFit.cxx
  TargetEquation.cxx)
