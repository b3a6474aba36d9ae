find_package(netCDF REQUIRED)

add_executable(TestTables
  TestInjections.cxx
  TestLayout.cxx
  TestNetCDFSeries.cxx
  TestNumbers.cxx
  TestRegrid.cxx
  TestSeriesTable.cxx
  TestSiteTable.cxx
  TestStations.cxx
  TestTimes.cxx
  TestWorkbook.cxx)
target_link_libraries(TestTables PRIVATE
  MultiscaleGraph::Tables netCDF::netcdf PkgConfig::LIBZIP GTest::gmock GTest::gtest_main)
target_compile_options(TestTables PRIVATE -O0)
gtest_discover_tests(TestTables
  TEST_PREFIX "Tables." DISCOVERY_MODE PRE_TEST PROPERTIES LABELS Tables)

# Every build compiles the fuzz target, so that it cannot rot. Utilities/sanitize links and runs it.
add_library(FuzzTablesTarget OBJECT FuzzTables.cxx)
target_link_libraries(FuzzTablesTarget PUBLIC MultiscaleGraph::Tables PkgConfig::LIBZIP)
option(MULTISCALE_FUZZ "Link the fuzzer, which takes Clang and its sanitizers" OFF)
if (MULTISCALE_FUZZ)
  target_compile_options(MultiscaleTables PRIVATE -fsanitize=fuzzer-no-link,undefined)
  add_executable(FuzzTables)
  target_link_libraries(FuzzTables PRIVATE FuzzTablesTarget)
  target_link_options(FuzzTables PRIVATE -fsanitize=fuzzer)
endif ()
