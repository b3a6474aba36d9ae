target_sources(MultiscaleSolver PRIVATE
  Arrange.cxx
  CoarserStep.cxx
  Cycle.cxx
  FreeMemory.cxx
  Gridding.cxx
  LevelFaults.cxx
  Limits.cxx
  Prepare.cxx
  PreparedStore.cxx
  Screening.cxx
  SensorFaults.cxx
  Settled.cxx
  Spikes.cxx
  TimeGrid.cxx
  Unreached.cxx)
