include(portable_boost.cmake)

add_library(fluid2phi_emulator SHARED
  src/accesses.cc
  src/blas.cc
  src/block_runner.cc
  src/devices_api.cc
  src/fiber_pool.cc
  src/host_atomics.cc
  src/launches.cc
  src/machine.cc
  src/memory.cc
  src/memory_api.cc
  src/shared_memory.cc)
target_include_directories(fluid2phi_emulator SYSTEM PRIVATE "${BOOST_INCLUDE_DIR}")
target_link_libraries(fluid2phi_emulator PRIVATE "${BOOST_CONTEXT_ARCHIVE}" openblas)
# The linker must not give it the probed copy of a template that a kernel's file also has.
target_link_options(fluid2phi_emulator PRIVATE "LINKER:-Bsymbolic-functions")
# Apart from the other headers, as these have the names of CUDA's.
fluid2phi_export(emulator HEADERS include INSTALLED_HEADERS include/fluid2phi/emulated_cuda)

add_library(fluid2phi_translator STATIC translator/tokens.cc translator/translate.cc)
target_include_directories(fluid2phi_translator PUBLIC translator)
add_executable(fluid2phi-emulate translator/main.cc)
target_link_libraries(fluid2phi-emulate PRIVATE fluid2phi_translator)
install(TARGETS fluid2phi-emulate RUNTIME DESTINATION bin)

# Compiles all the sources of `target` as CUDA, for the emulated GPU.
function(fluid2phi_emulate_cuda target)
  get_target_property(sources ${target} SOURCES)
  set_source_files_properties(${sources} PROPERTIES LANGUAGE CXX)
  set_property(TARGET ${target} PROPERTY CXX_COMPILER_LAUNCHER
    "${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/fluid2phi-emulate" ${CMAKE_CXX_COMPILER_LAUNCHER})
  add_dependencies(${target} fluid2phi-emulate)
  target_compile_definitions(${target} PRIVATE FLUID2PHI_EMULATED_CUDA)
  target_link_libraries(${target} PRIVATE fluid2phi::emulator)
endfunction()
