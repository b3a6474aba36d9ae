target_sources(MultiscaleSolver PRIVATE
  LocalGraph.cxx
  LongRecordFitter.cxx
  Transport.cxx)

add_subdirectory(Components)
add_subdirectory(Drivers)
add_subdirectory(Search)
add_subdirectory(Select)
add_subdirectory(Sources)
