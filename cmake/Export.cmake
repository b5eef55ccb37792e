# Makes both the build folder and an installed tree a CMake package, which
# find_package(fluid2phi) finds.

# Offers the library fluid2phi_<name> as fluid2phi::<name>, with the headers in
# the folder HEADERS. A SELF_INSTALLING library does its work when it is loaded,
# so the linker must not drop it.
function(fluid2phi_export name)
  cmake_parse_arguments(PARSE_ARGV 1 arg SELF_INSTALLING "HEADERS;INSTALLED_HEADERS" "")
  set(target fluid2phi_${name})
  add_library(fluid2phi::${name} ALIAS ${target})
  set_target_properties(${target} PROPERTIES
    EXPORT_NAME ${name}
    INSTALL_RPATH "$ORIGIN")
  set_property(GLOBAL APPEND PROPERTY fluid2phi_exports ${target})
  install(TARGETS ${target} EXPORT fluid2phi LIBRARY DESTINATION lib)
  if(arg_SELF_INSTALLING)
    target_link_options(${target} INTERFACE "LINKER:--no-as-needed")
  endif()
  if(NOT arg_HEADERS)
    return()
  endif()
  if(NOT arg_INSTALLED_HEADERS)
    # Not include/ itself: CMake drops /usr/include from the include path, and
    # a tree's own framework headers would then win.
    set(arg_INSTALLED_HEADERS include/fluid2phi)
  endif()
  get_target_property(type ${target} TYPE)
  set(scope PUBLIC)
  if(type STREQUAL INTERFACE_LIBRARY)
    set(scope INTERFACE)
  endif()
  target_include_directories(${target} ${scope}
    "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/${arg_HEADERS}>"
    "$<INSTALL_INTERFACE:${arg_INSTALLED_HEADERS}>")
  install(DIRECTORY ${arg_HEADERS}/ DESTINATION ${arg_INSTALLED_HEADERS})
endfunction()

function(fluid2phi_write_package)
  get_property(targets GLOBAL PROPERTY fluid2phi_exports)
  export(TARGETS ${targets} NAMESPACE fluid2phi::
    FILE "${PROJECT_BINARY_DIR}/fluid2phiTargets.cmake")
  configure_file("${PROJECT_SOURCE_DIR}/cmake/fluid2phiConfig.cmake.in"
    "${PROJECT_BINARY_DIR}/fluid2phiConfig.cmake" @ONLY)
  install(EXPORT fluid2phi NAMESPACE fluid2phi::
    FILE fluid2phiTargets.cmake DESTINATION lib/cmake/fluid2phi)
  install(FILES "${PROJECT_BINARY_DIR}/fluid2phiConfig.cmake" DESTINATION lib/cmake/fluid2phi)
  foreach(file cmake/CaseTests.cmake bridge/checker/stored/case_tests.cc)
    configure_file("${PROJECT_SOURCE_DIR}/${file}" "${PROJECT_BINARY_DIR}" COPYONLY)
    install(FILES "${PROJECT_SOURCE_DIR}/${file}" DESTINATION lib/cmake/fluid2phi)
  endforeach()
endfunction()
