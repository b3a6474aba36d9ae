# One program per folder of Solver, so that a change relinks little.
function (multiscale_add_solver_tests name)
  add_executable(Test${name} ${ARGN})
  target_link_libraries(Test${name} PRIVATE MultiscaleGraph::Solver GTest::gmock GTest::gtest_main)
  # The solver does the heavy work; optimising the tests fully only slows the build.
  target_compile_options(Test${name} PRIVATE -O1)
  gtest_discover_tests(Test${name}
    TEST_PREFIX "Solver." DISCOVERY_MODE PRE_TEST PROPERTIES LABELS Solver)
endfunction ()

multiscale_add_solver_tests(Fit TestFit.cxx TestFitOnRanks.cxx)

add_subdirectory(Answers)
add_subdirectory(Core)
add_subdirectory(Evaluate)
add_subdirectory(Field)
add_subdirectory(Hierarchy)
add_subdirectory(Model)
add_subdirectory(Paper)
add_subdirectory(Parallel)
add_subdirectory(Prepare)
add_subdirectory(Report)
add_subdirectory(Respond)
add_subdirectory(Simulate)
add_subdirectory(Sources)
add_subdirectory(Statistics)
add_subdirectory(Storage)
add_subdirectory(Transport)
