multiscale_add_solver_tests(Prepare TestPrepare.cxx TestSpikes.cxx TestTimeGrid.cxx)
