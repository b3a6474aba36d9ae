target_sources(MultiscaleSolver PRIVATE
  ConditionedStore.cxx
  Conditioning.cxx
  Detrending.cxx
  Diagnosis.cxx
  SlowDrivers.cxx
  StrongDrivers.cxx
  SuddenDriver.cxx)
