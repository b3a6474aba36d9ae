multiscale_add_solver_tests(Paper
  TestGlobalKernels.cxx
  TestGroupLasso.cxx
  TestKernelPenalty.cxx
  TestPaperMethods.cxx
  TestSelection.cxx
  TestTheorems.cxx)
