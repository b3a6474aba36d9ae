# Utilities/benchmark builds and runs these. They are no tests, since times vary.
foreach (name BenchmarkKernels BenchmarkSolver)
  add_executable(${name} ${name}.cxx)
  target_link_libraries(${name} PRIVATE MultiscaleGraph::Solver)
endforeach ()
