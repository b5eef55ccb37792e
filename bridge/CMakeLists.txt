add_library(fluid2phi_bridge SHARED
  cases/case.cc
  cases/case_file.cc
  cases/compare.cc
  cases/numbers.cc
  cases/variables.cc
  src/argument_mapping.cc
  src/infer_meta_call.cc
  src/isolated_library.cc
  src/kernel_call.cc
  src/legacy_call.cc
  src/mapped_attributes.cc
  src/phi_run.cc
  src/recorder.cc
  src/routing.cc
  src/shadow.cc
  src/variable_meta_tensor.cc)
target_compile_definitions(fluid2phi_bridge PRIVATE FLUID2PHI_LEAN_HEADERS)
target_include_directories(fluid2phi_bridge PRIVATE .)
target_link_libraries(fluid2phi_bridge
  PUBLIC fluid2phi::legacy PRIVATE absl::str_format absl::strings nlohmann_json::nlohmann_json ${CMAKE_DL_LIBS})
fluid2phi_export(bridge HEADERS include SELF_INSTALLING)

add_subdirectory(builtin)
add_subdirectory(python)
if(FLUID2PHI_BUILD_TOOL OR FLUID2PHI_BUILD_TESTS)
  add_subdirectory(checker)
endif()
