# Runs COMMAND as the test LABEL.NAME in a folder of its own, with the plugin and harness.py at hand.
function (multiscale_add_plugin_test label name)
  set(folder "${PROJECT_BINARY_DIR}/Testing/Temporary/${label}.${name}")
  file(MAKE_DIRECTORY "${folder}")
  add_test(NAME ${label}.${name} COMMAND ${ARGN} WORKING_DIRECTORY "${folder}")
  set(environment
    "PV_PLUGIN_PATH=${MULTISCALE_PLUGIN_PATH}"
    "PYTHONPATH=${CMAKE_CURRENT_FUNCTION_LIST_DIR}"
    "PYTHONDONTWRITEBYTECODE=1")
  set_tests_properties(${label}.${name} PROPERTIES
    LABELS ${label} TIMEOUT 600 ENVIRONMENT "${environment}")
endfunction ()

# Runs TestNAME.py in pvpython, without a display.
function (multiscale_add_python_test name)
  multiscale_add_plugin_test(Python ${name}
    $<TARGET_FILE:ParaView::pvpython> --dr "${CMAKE_CURRENT_SOURCE_DIR}/Test${name}.py" ${ARGN})
endfunction ()

# Runs TestNAME.py in pvpython under Xvfb, for harness.assert_matches_baseline.
function (multiscale_add_image_test name)
  multiscale_add_plugin_test(Image ${name} ${MULTISCALE_XVFB}
    $<TARGET_FILE:ParaView::pvpython> --dr "${CMAKE_CURRENT_SOURCE_DIR}/Test${name}.py" ${ARGN})
endfunction ()

multiscale_add_python_test(Proxies)
multiscale_add_python_test(Situations)
multiscale_add_python_test(StationSeriesReader)
multiscale_add_python_test(GraphImpulseResponse)
multiscale_add_python_test(TracerSimulator)
multiscale_add_image_test(ResponseDisplay)
multiscale_add_image_test(Answers)

if (PARAVIEW_USE_MPI)
  find_package(MPI REQUIRED COMPONENTS C)
  # A process that has started MPI cannot start mpiexec.
  multiscale_add_plugin_test(Python Ranks
    $<TARGET_FILE:ParaView::pvpython> --dr --no-mpi "${CMAKE_CURRENT_SOURCE_DIR}/TestRanks.py"
    "${MPIEXEC_EXECUTABLE}" "${MPIEXEC_NUMPROC_FLAG}" $<TARGET_FILE:ParaView::pvbatch>)
  # Open MPI would refuse to run in a container, or with more ranks than cores.
  set_property(TEST Python.Ranks APPEND PROPERTY ENVIRONMENT
    OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1 OMPI_MCA_rmaps_base_oversubscribe=1
    OMPI_MCA_mpi_yield_when_idle=1)
endif ()
multiscale_add_python_test(MultiscaleGraph)
multiscale_add_python_test(PointSets)
multiscale_add_python_test(GraphWriters)
multiscale_add_python_test(GeoPackageWriter)
multiscale_add_python_test(Interrupt)
multiscale_add_image_test(GraphArrows)
multiscale_add_image_test(Map)
multiscale_add_image_test(Saving)
multiscale_add_image_test(ClientServer $<TARGET_FILE:ParaView::pvserver>)
# It compares with a baseline that the other renews.
set_tests_properties(Image.ClientServer PROPERTIES DEPENDS Image.GraphArrows)
multiscale_add_python_test(Install
  "${PROJECT_BINARY_DIR}" "${CMAKE_COMMAND}" "${CMAKE_CPACK_COMMAND}" $<TARGET_FILE:ParaView::pvpython>)
multiscale_add_image_test(Manual)
multiscale_add_image_test(Demo $<TARGET_FILE:ParaView::pvpython>)
multiscale_add_image_test(PaperExperiment)
