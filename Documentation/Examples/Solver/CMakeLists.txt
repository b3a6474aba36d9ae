cmake_minimum_required(VERSION 3.22)
project(FitChain CXX)

find_package(MultiscaleGraph REQUIRED)
add_executable(FitChain FitChain.cxx)
target_link_libraries(FitChain PRIVATE MultiscaleGraph::Solver)
