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

foreach(folder command emit in_place parse plan rewrite uses verify)
  file(GLOB ${folder}_sources CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" ${folder}/*.cc)
endforeach()
list(REMOVE_ITEM parse_sources parse/parse_unit.cc parse/worker_main.cc)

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

add_library(fluid2phi_parse STATIC ${parse_sources})
target_link_libraries(fluid2phi_parse PUBLIC fluid2phi_text)
# GCC 12 misjudges Clang's inline functions.
target_compile_options(fluid2phi_parse PUBLIC -Wno-nonnull)

add_executable(fluid2phi-parse
  parse/parse_unit.cc
  parse/worker_main.cc
  ${uses_sources})
target_link_libraries(fluid2phi-parse PRIVATE fluid2phi_parse)

add_library(fluid2phi_plan STATIC
  ${emit_sources}
  ${plan_sources})
target_link_libraries(fluid2phi_plan PUBLIC fluid2phi_text)

set(subcommand_sources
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
  command/shards.cc)
list(REMOVE_ITEM command_sources ${subcommand_sources})
add_library(fluid2phi_sources STATIC ${command_sources})
target_link_libraries(fluid2phi_sources PUBLIC fluid2phi_formats fluid2phi_plan fluid2phi_tree)

add_library(fluid2phi_rewrite STATIC
  ${rewrite_sources})
target_link_libraries(fluid2phi_rewrite PUBLIC fluid2phi_sources)

add_executable(fluid2phi
  ${subcommand_sources}
  ${in_place_sources}
  ${verify_sources})
target_link_libraries(fluid2phi PRIVATE fluid2phi_rewrite)
# It starts the parser and the checker, and builds against the runtime, but links none.
add_dependencies(fluid2phi fluid2phi-check fluid2phi-parse)
if(FLUID2PHI_WITH_CUDA)
  add_dependencies(fluid2phi fluid2phi_cuda)
endif()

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
