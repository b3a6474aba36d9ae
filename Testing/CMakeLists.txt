find_package(GTest REQUIRED)
include(GoogleTest)

add_subdirectory(Solver)
if (MULTISCALE_BUILD_PLUGIN)
  add_subdirectory(Filters)
  add_subdirectory(Python)
endif ()
