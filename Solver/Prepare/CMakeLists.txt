target_sources(MultiscaleSolver PRIVATE
  Arrange.cxx
  Cycle.cxx
  FreeMemory.cxx
  Gridding.cxx
  Limits.cxx
  Prepare.cxx
  PreparedStore.cxx
  Screening.cxx
  Settled.cxx
  Spikes.cxx
  TimeGrid.cxx
  Unreached.cxx)
