multiscale_add_solver_tests(Prepare
  TestFreeMemory.cxx
  TestPrepare.cxx
  TestSensorFaults.cxx
  TestSpikes.cxx
  TestTimeGrid.cxx
  TestUnreached.cxx)
