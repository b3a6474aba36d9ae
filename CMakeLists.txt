cmake_minimum_required(VERSION 3.22)
# ParaView's package needs C as well: FindHDF5 fails without it.
project(MultiscaleGraph VERSION 0.1.0 LANGUAGES C CXX)

option(MULTISCALE_WARNINGS_AS_ERRORS "Fail the build on a compiler warning" OFF)
option(BUILD_TESTING "Build the tests" ON)

if (NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif ()
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
add_compile_options(-Wall -Wextra $<$<BOOL:${MULTISCALE_WARNINGS_AS_ERRORS}>:-Werror>)

add_subdirectory(Solver)
if (BUILD_TESTING)
  enable_testing()
  add_subdirectory(Testing)
endif ()
