target_sources(MultiscaleSolver PRIVATE
  Cycle.cxx
  Gridding.cxx
  Limits.cxx
  Positions.cxx
  Prepare.cxx
  Screening.cxx
  Settled.cxx
  Spikes.cxx
  TimeGrid.cxx)
