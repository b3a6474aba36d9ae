find_path(NANOFLANN_INCLUDE_DIR nanoflann.hpp REQUIRED)

target_sources(MultiscaleSolver PRIVATE
  Holdings.cxx
  Monitor.cxx
  Neighbours.cxx
  Parallel.cxx
  Ranks.cxx
  SiteSeries.cxx
  SiteSums.cxx
  Stretches.cxx)
target_include_directories(MultiscaleSolver SYSTEM PRIVATE "${NANOFLANN_INCLUDE_DIR}")
