find_path(NANOFLANN_INCLUDE_DIR nanoflann.hpp REQUIRED)

target_sources(MultiscaleSolver PRIVATE
  Longitudes.cxx
  Neighbours.cxx
  Positions.cxx)
target_include_directories(MultiscaleSolver SYSTEM PRIVATE "${NANOFLANN_INCLUDE_DIR}")
