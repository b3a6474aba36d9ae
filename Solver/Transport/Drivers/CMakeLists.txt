target_sources(MultiscaleSolver PRIVATE
  ConditionedStore.cxx
  Conditioning.cxx
  Detrending.cxx
  Diagnosis.cxx
  Drivers.cxx
  SlowDrivers.cxx)
