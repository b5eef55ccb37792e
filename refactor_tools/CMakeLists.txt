find_package(LLVM 19.1 REQUIRED CONFIG HINTS /usr/lib/llvm-19)
find_package(Clang REQUIRED CONFIG HINTS "${LLVM_LIBRARY_DIR}/cmake/clang" NO_DEFAULT_PATH)

set(generated "${CMAKE_CURRENT_BINARY_DIR}/generated")
file(REAL_PATH "${PROJECT_SOURCE_DIR}" source_dir)
if(FLUID2PHI_WITH_CUDA)
  set(cuda_compiler "${CMAKE_CUDA_COMPILER}")
endif()
get_target_property(eigen_include_dir Eigen3::Eigen INTERFACE_INCLUDE_DIRECTORIES)
configure_file(base/build_settings.h.in generated/build_settings.h @ONLY)
# On its own, so that the rest compiles alike in every build folder.
set_source_files_properties(base/runtime_paths.cc PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

# These are generated while configuring, since clang-tidy reads a tree that is never built.
foreach(part html css js)
  file(READ report/page/report.${part} page_${part})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS report/page/report.${part})
endforeach()
configure_file(report/page/page_text.h.in generated/page_text.h @ONLY)
execute_process(COMMAND "${LLVM_TOOLS_BINARY_DIR}/llvm-tblgen" -gen-opt-parser-defs
  --write-if-changed -I "${LLVM_INCLUDE_DIR}" cli/options.td -o "${generated}/options.inc"
  WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}" COMMAND_ERROR_IS_FATAL ANY)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS cli/options.td)

add_library(tool_settings INTERFACE)
target_include_directories(tool_settings INTERFACE . "${generated}")
target_include_directories(tool_settings SYSTEM INTERFACE ${LLVM_INCLUDE_DIRS})
target_link_libraries(tool_settings INTERFACE absl::strings)
# The time goes into Clang's library, and this code builds much faster so. GCC 12
# misjudges Clang's inline functions for null arguments.
target_compile_options(tool_settings INTERFACE $<$<CONFIG:Release>:-O1> -Wno-nonnull)

add_library(quick_clang INTERFACE)
# Some distributions ship the shared library alone.
if(TARGET clangSema AND TARGET LLVMSupport)
  # By file, as Clang's own targets would bring LLVM's shared library along.
  set(archives APINotes AST ASTMatchers Analysis Basic Driver Edit Format Frontend Lex Parse Rewrite
    Sema Serialization Support Tooling ToolingCore ToolingInclusions ToolingInclusionsStdlib)
  list(TRANSFORM archives REPLACE ".+" "$<TARGET_FILE:clang\\0>")
  llvm_map_components_to_libnames(llvm_archives
    frontenddriver frontendhlsl frontendopenmp option windowsdriver)
  target_link_libraries(quick_clang INTERFACE "$<LINK_GROUP:RESCAN,${archives}>" ${llvm_archives})
  target_link_options(quick_clang INTERFACE -no-pie LINKER:--gc-sections)
else()
  target_link_libraries(quick_clang INTERFACE clang-cpp LLVM)
endif()
if(FLUID2PHI_BUNDLED_FROM)
  set(clang_of_command quick_clang)
  # The program then needs no library that a system may lack.
  set_property(TARGET LLVMSupport PROPERTY INTERFACE_LINK_LIBRARIES LLVMDemangle rt dl m pthread
    "${FLUID2PHI_BUNDLED_FROM}/env/lib/libz.a" "${FLUID2PHI_BUNDLED_FROM}/env/lib/libzstd.a")
else()
  # That links much sooner.
  set(clang_of_command clang-cpp LLVM)
endif()

# Makes the library tool_FOLDER of a folder's sources. It links the libraries that follow.
function(add_folder folder)
  string(REPLACE / _ name tool_${folder})
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cc)
  list(FILTER sources EXCLUDE REGEX "main\\.cc$")
  add_library(${name} STATIC ${sources})
  target_link_libraries(${name} PUBLIC tool_settings ${ARGN})
endfunction()

add_folder(base)
add_folder(tree tool_base)
add_folder(report tool_tree)
add_folder(api tool_base)
add_folder(syntax tool_api tool_report)
add_folder(differences tool_syntax)
add_folder(frontend tool_syntax ${clang_of_command})
add_folder(frontend/worker tool_syntax)
add_folder(verify tool_frontend)
add_folder(rewrite/analysis tool_differences)
add_folder(rewrite/plan tool_frontend)
add_folder(rewrite tool_rewrite_plan)
add_folder(port/analysis tool_differences)
add_folder(port/plan tool_frontend)
add_folder(port/emit tool_port_plan)
add_folder(port tool_port_emit tool_verify)
add_folder(port/in_place tool_port)
add_folder(scan tool_port_in_place tool_rewrite)
add_folder(cli tool_scan)
# Rules are edited most, and in smaller batches an edit compiles less.
set(FLUID2PHI_RULES_BATCH_SIZE 8 CACHE STRING "How many files of rules are compiled together")
set_target_properties(tool_port_analysis tool_port_plan tool_rewrite_analysis
  PROPERTIES UNITY_BUILD_BATCH_SIZE ${FLUID2PHI_RULES_BATCH_SIZE})

add_executable(fluid2phi-parse cli/parse_main.cc)
target_link_libraries(fluid2phi-parse PRIVATE
  tool_frontend_worker tool_port_analysis tool_rewrite_analysis)
# It starts once for each file, and loading Clang's shared library takes a tenth of a parse.
target_link_libraries(fluid2phi-parse PRIVATE tool_base quick_clang)

add_executable(fluid2phi cli/main.cc)
target_link_libraries(fluid2phi PRIVATE tool_cli)
# It starts the parser and the checker, and builds against the runtime, but links none.
add_dependencies(fluid2phi fluid2phi-check fluid2phi-emulate fluid2phi-parse fluid2phi_emulated_cuda)
if(FLUID2PHI_WITH_CUDA)
  add_dependencies(fluid2phi fluid2phi_cuda)
endif()

if(FLUID2PHI_BUILD_TESTS)
  add_executable(fluid2phi-inspect cli/inspect_main.cc)
  target_link_libraries(fluid2phi-inspect PRIVATE tool_verify)
  add_dependencies(fluid2phi-inspect fluid2phi-parse)
endif()

set_target_properties(fluid2phi fluid2phi-parse fluid2phi-check PROPERTIES
  INSTALL_RPATH "$ORIGIN/../lib")
install(TARGETS fluid2phi fluid2phi-parse fluid2phi-check RUNTIME DESTINATION bin)
# What runtime_paths.h names. The parser tells the runtimes apart by these folders.
foreach(path phi/include phi/src phi/kernels/include legacy/include legacy/src legacy/helpers legacy/library
    bridge/include bridge/src bridge/builtin/include bridge/checker/op_tests bridge/checker/paddle
    emulator/include emulator/src emulator/translator refactor_tools/resources)
  # Whole folders go into packages, so no file of an earlier version may stay.
  install(CODE "file(REMOVE_RECURSE \"\$ENV{DESTDIR}\${CMAKE_INSTALL_PREFIX}/share/fluid2phi/${path}\")")
  install(DIRECTORY "${PROJECT_SOURCE_DIR}/${path}/" DESTINATION share/fluid2phi/${path}
    PATTERN __pycache__ EXCLUDE)
endforeach()
install(FILES api/fluid_api.yaml api/fluid_names.txt api/refusals.yaml
  DESTINATION share/fluid2phi/refactor_tools/api)
