multiscale_add_solver_tests(Paper
  TestComponents.cxx
  TestGlobalKernels.cxx
  TestGroupLasso.cxx
  TestKernelPenalty.cxx
  TestPaperMethods.cxx
  TestSelection.cxx
  TestTheorems.cxx)
