find_package(LLVM 19.1 REQUIRED CONFIG HINTS /usr/lib/llvm-19)
find_package(Clang REQUIRED CONFIG HINTS "${LLVM_LIBRARY_DIR}/cmake/clang" NO_DEFAULT_PATH)

file(REAL_PATH "${PROJECT_SOURCE_DIR}" source_dir)
if(FLUID2PHI_WITH_CUDA)
  set(cuda_compiler "${CMAKE_CUDA_COMPILER}")
endif()
configure_file(build_settings.h.in generated/build_settings.h @ONLY)
# On its own, so that the rest compiles alike in every build folder.
set_source_files_properties(runtime_paths.cc PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON
  INCLUDE_DIRECTORIES "${CMAKE_CURRENT_BINARY_DIR}/generated")

add_library(fluid2phi_text STATIC
  facts/api_table.cc
  facts/rules.cc
  facts/toolkit_headers.cc
  runtime_paths.cc
  text/files.cc
  text/quoting.cc
  text/source_text.cc)
target_include_directories(fluid2phi_text PUBLIC .)
target_include_directories(fluid2phi_text SYSTEM PUBLIC ${LLVM_INCLUDE_DIRS})
target_link_libraries(fluid2phi_text PUBLIC clang-cpp LLVM absl::strings)
# The time goes into Clang's library, and this code builds much faster so.
target_compile_options(fluid2phi_text PUBLIC $<$<CONFIG:Release>:-O1>)

add_subdirectory(formats)
add_subdirectory(tree)

add_library(fluid2phi_parse STATIC
  parse/ast_queries.cc
  parse/chunks.cc
  parse/class_rules.cc
  parse/computed_names.cc
  parse/constants.cc
  parse/context_uses.cc
  parse/context_values.cc
  parse/grad_maker.cc
  parse/input_transfers.cc
  parse/kernel_classes.cc
  parse/kernel_selection.cc
  parse/lod_levels.cc
  parse/name_rules.cc
  parse/op_maker.cc
  parse/preprocessor.cc
  parse/references.cc
  parse/registrations.cc
  parse/repeated_overloads.cc
  parse/reshaping_rules.cc
  parse/slot_types.cc
  parse/spelled_names.cc
  parse/type_sources.cc
  parse/unit.cc
  parse/value_choices.cc
  parse/value_reading.cc
  parse/variable_rules.cc)
target_link_libraries(fluid2phi_parse PUBLIC fluid2phi_text)
# GCC 12 misjudges Clang's inline functions.
target_compile_options(fluid2phi_parse PUBLIC -Wno-nonnull)

add_executable(fluid2phi-parse
  parse/parse_unit.cc
  parse/worker_main.cc
  uses/allocation_rule.cc
  uses/bindings.cc
  uses/call_flow.cc
  uses/call_rules.cc
  uses/call_template.cc
  uses/device_contexts.cc
  uses/differences.cc
  uses/families.cc
  uses/find_uses.cc
  uses/flow_graph.cc
  uses/get_value_rule.cc
  uses/infer_meta_rule.cc
  uses/macro_uses.cc
  uses/name_uses.cc
  uses/spelling.cc
  uses/survey.cc
  uses/value_flow.cc)
target_link_libraries(fluid2phi-parse PRIVATE fluid2phi_parse)

add_library(fluid2phi_plan STATIC
  emit/checker_facts.cc
  emit/cmake_lists.cc
  emit/cpp_file.cc
  emit/paddle_package.cc
  emit/paddle_table.cc
  emit/python_module.cc
  emit/registrations.cc
  emit/sources.cc
  emit/yaml_files.cc
  plan/carrier.cc
  plan/frame.cc
  plan/infer_meta_plan.cc
  plan/kernel_plan.cc
  plan/needs.cc
  plan/output_types.cc
  plan/operator_plan.cc
  plan/paddle_plan.cc
  plan/program.cc
  plan/render.cc
  plan/signature.cc
  plan/site_edits.cc
  plan/value_folds.cc)
target_link_libraries(fluid2phi_plan PUBLIC fluid2phi_text)

add_library(fluid2phi_sources STATIC
  command/cache.cc
  command/dialect.cc
  command/machine.cc
  command/options.cc
  command/originals.cc
  command/parsing.cc
  command/processes.cc
  command/report.cc
  command/settings_file.cc
  command/source_files.cc
  command/source_tree.cc
  command/terminal.cc)
target_link_libraries(fluid2phi_sources PUBLIC fluid2phi_formats fluid2phi_plan fluid2phi_tree)

add_library(fluid2phi_rewrite STATIC
  rewrite/census.cc
  rewrite/check.cc
  rewrite/decisions.cc
  rewrite/device_reach.cc
  rewrite/edited_text.cc
  rewrite/includes.cc
  rewrite/rewrite.cc
  rewrite/rewrite_report.cc
  rewrite/spellings.cc
  rewrite/unseen_code.cc)
target_link_libraries(fluid2phi_rewrite PUBLIC fluid2phi_sources)

add_executable(fluid2phi
  command/build.cc
  command/doctor.cc
  command/help.cc
  command/main.cc
  command/manifest.cc
  command/output_folder.cc
  command/port.cc
  command/port_check.cc
  command/port_report.cc
  command/scan.cc
  command/shards.cc
  in_place/build_lists.cc
  in_place/in_place.cc
  in_place/legacy_edits.cc
  in_place/moved_halves.cc
  in_place/phi_files.cc
  in_place/unused_code.cc
  verify/build_steps.cc
  verify/case_export.cc
  verify/checker_run.cc
  verify/dual_build.cc
  verify/dual_project.cc
  verify/hand_written.cc
  verify/line_coverage.cc
  verify/package_build.cc
  verify/packed_runner.cc
  verify/registrations.cc
  verify/resumption.cc
  verify/user_inputs.cc
  verify/verdict.cc
  verify/verify.cc
  verify/working_lines.cc)
target_link_libraries(fluid2phi PRIVATE fluid2phi_rewrite)
# It starts the parser and the checker, and builds against the runtime, but links none.
add_dependencies(fluid2phi fluid2phi-check fluid2phi-parse)

set_target_properties(fluid2phi fluid2phi-parse fluid2phi-check PROPERTIES
  INSTALL_RPATH "$ORIGIN/../lib" INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS fluid2phi fluid2phi-parse fluid2phi-check RUNTIME DESTINATION bin)
# What runtime_paths.h names. The parser tells the runtimes apart by these folders.
foreach(path phi/include phi/kernels/include legacy/include legacy/helpers bridge/include
    bridge/builtin/include bridge/checker/paddle refactor_tools/cuda_stubs
    refactor_tools/paddle_package refactor_tools/support)
  install(DIRECTORY "${PROJECT_SOURCE_DIR}/${path}/" DESTINATION share/fluid2phi/${path}
    PATTERN __pycache__ EXCLUDE)
endforeach()
install(FILES facts/built_in_rules.yaml DESTINATION share/fluid2phi/refactor_tools/facts)
install(FILES parse/preamble.h.in DESTINATION share/fluid2phi/refactor_tools/parse)
