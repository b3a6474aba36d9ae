target_sources(MultiscaleSolver PRIVATE
  LocalFitter.cxx
  LinkFinder.cxx
  RegressionFitter.cxx)

add_subdirectory(Components)
add_subdirectory(Drivers)
add_subdirectory(Search)
add_subdirectory(Select)
add_subdirectory(Sources)
