foreach (name IN ITEMS GraphImpulseResponse MeshSeries MultiscaleGraph)
  multiscale_add_plugin_test(GUI ${name} ${MULTISCALE_XVFB}
    $<TARGET_FILE:ParaView::pvpython> --dr "${CMAKE_CURRENT_SOURCE_DIR}/play.py"
    $<TARGET_FILE:ParaView::paraview> ${name})
endforeach ()
