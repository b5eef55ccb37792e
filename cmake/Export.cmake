# Makes the build folder a CMake package, which ports find with
# find_package(fluid2phi).

# Offers the library fluid2phi_<name> as fluid2phi::<name>. A SELF_INSTALLING
# library does its work when it is loaded, so the linker must not drop it.
function(fluid2phi_export name)
  cmake_parse_arguments(PARSE_ARGV 1 arg SELF_INSTALLING "" "")
  add_library(fluid2phi::${name} ALIAS fluid2phi_${name})
  set_target_properties(fluid2phi_${name} PROPERTIES EXPORT_NAME ${name})
  set_property(GLOBAL APPEND PROPERTY fluid2phi_exports fluid2phi_${name})
  if(arg_SELF_INSTALLING)
    target_link_options(fluid2phi_${name} INTERFACE "LINKER:--no-as-needed")
  endif()
endfunction()

function(fluid2phi_write_package)
  get_property(targets GLOBAL PROPERTY fluid2phi_exports)
  export(TARGETS ${targets} NAMESPACE fluid2phi::
         FILE "${PROJECT_BINARY_DIR}/fluid2phiTargets.cmake")
  configure_file("${PROJECT_SOURCE_DIR}/cmake/fluid2phiConfig.cmake.in"
                 "${PROJECT_BINARY_DIR}/fluid2phiConfig.cmake" @ONLY)
endfunction()
