# ParaView's own functions install the plugin. This adds the solver's package and CPack.
include(CMakePackageConfigHelpers)

set(package_folder "${CMAKE_INSTALL_LIBDIR}/cmake/MultiscaleGraph")
install(TARGETS MultiscaleSolver EXPORT MultiscaleGraphTargets
  INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}/MultiscaleGraph")
# These headers, and whatever they include, are the solver's interface. The rest may change freely.
set(pending Field/SourceModel.h Fit.h Parallel/Ranks.h Report/Report.h Respond/Breakthrough.h Respond/FitCheck.h
  Respond/Respond.h Simulate/Simulate.h Storage/Storage.h)
set(installed)
while (pending)
  list(POP_FRONT pending header)
  if (NOT header IN_LIST installed)
    list(APPEND installed "${header}")
    set(path "${PROJECT_SOURCE_DIR}/Solver/${header}")
    get_filename_component(folder "${header}" DIRECTORY)
    install(FILES "${path}"
      DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}/MultiscaleGraph/Solver/${folder}")
    file(STRINGS "${path}" included REGEX "^#include \"Solver/")
    list(TRANSFORM included REPLACE "^#include \"Solver/([^\"]*)\".*" "\\1")
    list(APPEND pending ${included})
  endif ()
endwhile ()
install(EXPORT MultiscaleGraphTargets NAMESPACE MultiscaleGraph:: DESTINATION "${package_folder}")
write_basic_package_version_file(MultiscaleGraphConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(FILES
  MultiscaleGraphConfig.cmake "${CMAKE_CURRENT_BINARY_DIR}/MultiscaleGraphConfigVersion.cmake"
  DESTINATION "${package_folder}")

install(FILES
  "${PROJECT_SOURCE_DIR}/CHANGELOG.md"
  "${PROJECT_SOURCE_DIR}/LICENSE"
  "${PROJECT_SOURCE_DIR}/README.md"
  TYPE DOC)
install(DIRECTORY "${PROJECT_SOURCE_DIR}/Documentation" TYPE DOC PATTERN __pycache__ EXCLUDE)

set(CPACK_GENERATOR TGZ)
set(CPACK_STRIP_FILES ON)
set(CPACK_RESOURCE_FILE_LICENSE "${PROJECT_SOURCE_DIR}/LICENSE")
set(CPACK_SYSTEM_NAME "${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR}")
if (MULTISCALE_BUILD_PLUGIN)
  # A plugin loads only into the ParaView that it was built for.
  string(PREPEND CPACK_SYSTEM_NAME "ParaView-${ParaView_VERSION}-")
endif ()
include(CPack)
