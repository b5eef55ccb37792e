add_library(fluid2phi_bridge SHARED
  src/argument_mapping.cc
  src/infer_meta.cc
  src/legacy_call.cc
  src/phi_run.cc
  src/routing.cc
  src/variable_meta_tensor.cc)
target_include_directories(fluid2phi_bridge PUBLIC include)
target_compile_definitions(fluid2phi_bridge PRIVATE FLUID2PHI_LEAN_HEADERS)
target_link_libraries(fluid2phi_bridge PUBLIC fluid2phi::legacy PRIVATE absl::strings)
fluid2phi_export(bridge SELF_INSTALLING)

add_subdirectory(checker)
