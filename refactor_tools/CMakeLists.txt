find_package(LLVM 19.1 REQUIRED CONFIG HINTS /usr/lib/llvm-19)
find_package(Clang REQUIRED CONFIG HINTS "${LLVM_LIBRARY_DIR}/cmake/clang" NO_DEFAULT_PATH)

file(REAL_PATH "${PROJECT_SOURCE_DIR}" source_dir)
if(FLUID2PHI_WITH_CUDA)
  set(cuda_compiler "${CMAKE_CUDA_COMPILER}")
endif()
configure_file(runtime_paths.h.in generated/runtime_paths.h @ONLY)

add_library(fluid2phi_text STATIC
  facts/api_table.cc
  facts/serialize.cc
  text/files.cc
  text/quoting.cc
  text/source_text.cc)
target_include_directories(fluid2phi_text PUBLIC . "${CMAKE_CURRENT_BINARY_DIR}/generated")
target_include_directories(fluid2phi_text SYSTEM PUBLIC ${LLVM_INCLUDE_DIRS})
target_link_libraries(fluid2phi_text PUBLIC clang-cpp LLVM absl::strings)
# The time goes into Clang's library, and this code builds much faster so.
target_compile_options(fluid2phi_text PUBLIC $<$<CONFIG:Release>:-O1>)

add_subdirectory(formats)
add_subdirectory(tree)

add_library(fluid2phi_parse STATIC
  parse/ast_queries.cc
  parse/chunks.cc
  parse/context_uses.cc
  parse/context_values.cc
  parse/grad_maker.cc
  parse/kernel_classes.cc
  parse/kernel_selection.cc
  parse/name_rules.cc
  parse/op_maker.cc
  parse/parse_unit.cc
  parse/preprocessor.cc
  parse/references.cc
  parse/registrations.cc
  parse/reshaping_rules.cc
  parse/slot_types.cc
  parse/unit.cc)
target_link_libraries(fluid2phi_parse PUBLIC fluid2phi_text)
# GCC 12 misjudges Clang's inline functions.
target_compile_options(fluid2phi_parse PRIVATE -Wno-nonnull)

add_executable(fluid2phi
  command/build.cc
  command/dual_build.cc
  command/dual_project.cc
  command/main.cc
  command/manifest.cc
  command/options.cc
  command/output_folder.cc
  command/parsing.cc
  command/port.cc
  command/port_check.cc
  command/processes.cc
  command/report.cc
  command/source_tree.cc
  command/verify.cc
  emit/checker_facts.cc
  emit/cmake_lists.cc
  emit/cpp_file.cc
  emit/registrations.cc
  emit/sources.cc
  emit/yaml_files.cc
  plan/carrier.cc
  plan/frame.cc
  plan/infer_meta_plan.cc
  plan/kernel_plan.cc
  plan/needs.cc
  plan/operator_plan.cc
  plan/program.cc
  plan/render.cc
  plan/signature.cc)
target_link_libraries(fluid2phi PRIVATE fluid2phi_parse)
# It starts the checker and builds against the runtime, but links neither.
add_dependencies(fluid2phi fluid2phi-check)
