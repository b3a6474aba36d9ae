# Both are used as headers only, so that programs that link the solver need neither.
find_path(CEREAL_INCLUDE_DIR cereal/cereal.hpp REQUIRED)
find_path(XXHASH_INCLUDE_DIR xxhash.h REQUIRED)
target_include_directories(MultiscaleSolver SYSTEM PUBLIC
  "$<BUILD_INTERFACE:${CEREAL_INCLUDE_DIR}>" "$<BUILD_INTERFACE:${XXHASH_INCLUDE_DIR}>")
target_sources(MultiscaleSolver PRIVATE Storage.cxx)
