find_package(Eigen3 REQUIRED NO_MODULE)
find_package(TBB REQUIRED)
# Of Ceres we use only the dense solver and the dual numbers, which are headers.
find_path(CERES_INCLUDE_DIR ceres/tiny_solver.h REQUIRED)

# Static and hidden, so that Eigen built with our vector flags never meets the Eigen inside VTK.
add_library(MultiscaleSolver STATIC Fit.cxx Options.cxx)
add_library(MultiscaleGraph::Solver ALIAS MultiscaleSolver)
set_target_properties(MultiscaleSolver PROPERTIES
  EXPORT_NAME Solver
  POSITION_INDEPENDENT_CODE ON
  CXX_VISIBILITY_PRESET hidden
  VISIBILITY_INLINES_HIDDEN ON)
target_compile_features(MultiscaleSolver PUBLIC cxx_std_17)
target_include_directories(MultiscaleSolver PUBLIC "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>")
target_include_directories(MultiscaleSolver SYSTEM PRIVATE "${CERES_INCLUDE_DIR}")
target_link_libraries(MultiscaleSolver PUBLIC Eigen3::Eigen PRIVATE TBB::tbb)

if (CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  set(default_vector_flags "-mavx2;-mfma")
endif ()
set(MULTISCALE_VECTOR_FLAGS "${default_vector_flags}" CACHE STRING
  "Compiler flags that choose the vector instructions, such as -march=native")
# Public, because they decide how Eigen aligns the matrices that callers share with the solver.
target_compile_options(MultiscaleSolver PUBLIC ${MULTISCALE_VECTOR_FLAGS})

add_subdirectory(Answers)
add_subdirectory(Core)
add_subdirectory(Evaluate)
add_subdirectory(Field)
add_subdirectory(Geometry)
add_subdirectory(Hierarchy)
add_subdirectory(Kernels)
add_subdirectory(Model)
add_subdirectory(Paper)
add_subdirectory(Parallel)
add_subdirectory(Prepare)
add_subdirectory(Report)
add_subdirectory(Respond)
add_subdirectory(Simulate)
add_subdirectory(Statistics)
add_subdirectory(Transport)
add_subdirectory(Storage)
