cmake_minimum_required(VERSION 3.22)
# ParaView's package needs C as well: FindHDF5 fails without it.
project(MultiscaleGraph VERSION 0.1.0 LANGUAGES C CXX)

option(MULTISCALE_BUILD_PLUGIN "Build the ParaView plugin as well as the solver" ON)
option(MULTISCALE_BUILD_TABLES "Build the parsers even without the plugin" OFF)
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

include(GNUInstallDirs)

add_subdirectory(Solver)
if (MULTISCALE_BUILD_PLUGIN OR MULTISCALE_BUILD_TABLES)
  add_subdirectory(Filters/Tables)
endif ()

if (MULTISCALE_BUILD_PLUGIN)
  find_package(ParaView 5.11 REQUIRED)
  set(BUILD_SHARED_LIBS ON)
  set(CMAKE_LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/${CMAKE_INSTALL_LIBDIR}")
  # The value for PV_PLUGIN_PATH.
  set(MULTISCALE_PLUGIN_PATH "${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/${PARAVIEW_PLUGIN_SUBDIR}")

  paraview_plugin_scan(
    PLUGIN_FILES "${PROJECT_SOURCE_DIR}/Plugin/paraview.plugin"
    PROVIDES_PLUGINS plugins
    ENABLE_BY_DEFAULT ON
    HIDE_PLUGINS_FROM_CACHE ON)
  paraview_plugin_build(
    PLUGINS ${plugins}
    LIBRARY_DESTINATION "${CMAKE_INSTALL_LIBDIR}"
    LIBRARY_SUBDIRECTORY "${PARAVIEW_PLUGIN_SUBDIR}"
    INSTALL_HEADERS OFF)

  file(GENERATE OUTPUT "${PROJECT_BINARY_DIR}/environment.sh" CONTENT "\
# Source this file, and paraview and pvpython load the plugin of this build.
export PV_PLUGIN_PATH=\"${MULTISCALE_PLUGIN_PATH}\"
export PVPYTHON=\"$<TARGET_FILE:ParaView::pvpython>\"
")
endif ()

add_subdirectory(Utilities/Packaging)

if (BUILD_TESTING)
  enable_testing()
  add_subdirectory(Testing)
endif ()
