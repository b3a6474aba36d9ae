# A GoogleTest program that can use the filters and the solver.
function (multiscale_add_filter_tests name)
  add_executable(Test${name} ${ARGN})
  target_link_libraries(Test${name} PRIVATE
    MultiscaleGraph::Filters MultiscaleGraph::Solver GTest::gmock GTest::gtest_main)
  target_compile_definitions(Test${name} PRIVATE "MULTISCALE_DATA=\"${PROJECT_SOURCE_DIR}/Data\"")
  target_compile_options(Test${name} PRIVATE -O1)
  gtest_discover_tests(Test${name}
    TEST_PREFIX "Filters." DISCOVERY_MODE PRE_TEST PROPERTIES LABELS Filters)
endfunction ()

multiscale_add_filter_tests(Records TestRecordAlgorithm.cxx)
multiscale_add_filter_tests(GraphImpulseResponse TestGraphImpulseResponse.cxx)
