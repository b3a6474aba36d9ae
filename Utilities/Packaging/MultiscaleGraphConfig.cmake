# Provides the target MultiscaleGraph::Solver.
include(CMakeFindDependencyMacro)
find_dependency(Eigen3 NO_MODULE)
find_dependency(TBB)
include("${CMAKE_CURRENT_LIST_DIR}/MultiscaleGraphTargets.cmake")
