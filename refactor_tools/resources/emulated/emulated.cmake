# With a Paddle for the CPU, builds the operators that only have a CUDA kernel for the emulated GPU.
# Each has libraries of its own, so that one which needs what is not emulated costs no other.
set(NVIDIA_HEADERS "" CACHE STRING "The include folders of Thrust and cuRAND")
set(emulator_headers "${CMAKE_CURRENT_SOURCE_DIR}/runtime/emulator/include")
# The emulator wraps Eigen, Thrust and cuRAND. As the system's, their folders come after its own.
set(wrapped_headers "${PROJECT_SOURCE_DIR}/third_party/eigen" ${NVIDIA_HEADERS})
list(TRANSFORM wrapped_headers PREPEND -isystem)
set(emulated_options -DFLUID2PHI_EMULATED_CUDA "-I${emulator_headers}" ${wrapped_headers})
set(unprecompiled_options "")
include("${PROJECT_SOURCE_DIR}/../flags.cmake" OPTIONAL)

file(GLOB translator_sources runtime/emulator/translator/*.cc)
add_executable(translator EXCLUDE_FROM_ALL ${translator_sources})

file(GLOB emulator_sources runtime/emulator/src/*.cc)
add_library(emulator SHARED EXCLUDE_FROM_ALL emulated/gpu.cc ${emulator_sources})
target_include_directories(emulator PRIVATE "${emulator_headers}" .. ../include ../third_party/boost)
target_link_libraries(emulator PRIVATE "${PROJECT_SOURCE_DIR}/third_party/boost/libboost_context.a" ${blas_libraries})
# The linker must not give it the probed copy of a template that a kernel's file also has.
target_link_options(emulator PRIVATE "LINKER:-Bsymbolic-functions")
set_target_properties(translator emulator PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)

add_library(emulated_device OBJECT EXCLUDE_FROM_ALL runtime/phi/src/cuda_device.cu)
set_source_files_properties(runtime/phi/src/cuda_device.cu PROPERTIES LANGUAGE CXX)
target_compile_options(emulated_device PRIVATE ${emulated_options})
use_phi_runtime(emulated_device)

add_library(port_runtime OBJECT EXCLUDE_FROM_ALL emulated/port.cc)
target_include_directories(port_runtime PRIVATE ..)
use_phi_runtime(port_runtime)

# Operators share sources, so each source is a target. `kind` is port or original.
function(add_emulated_source target kind source)
  if(kind STREQUAL "port")
    add_library(${target} OBJECT EXCLUDE_FROM_ALL "../../${source}")
    target_include_directories(${target} PRIVATE ../..)
    use_phi_runtime(${target})
  else()
    add_library(${target} OBJECT EXCLUDE_FROM_ALL "${source}")
    use_legacy_runtime(${target})
  endif()
  target_compile_definitions(${target} PRIVATE FLUID2PHI_NO_KEEP_ALIVE ${defines})
  if(source MATCHES "\\.cu$")
    get_target_property(file ${target} SOURCES)
    set_source_files_properties("${file}" PROPERTIES LANGUAGE CXX)
    target_compile_options(${target} PRIVATE -DPADDLE_WITH_CUDA ${emulated_options})
    set_property(TARGET ${target} PROPERTY CXX_COMPILER_LAUNCHER
      "${CMAKE_CURRENT_BINARY_DIR}/translator" ${CMAKE_CXX_COMPILER_LAUNCHER})
    add_dependencies(${target} translator)
  endif()
endfunction()

function(add_emulated_library kind op)
  set(objects "")
  foreach(source IN LISTS ARGN)
    if(source IN_LIST left_out)
      return()
    endif()
    string(SHA1 hash "${source}")
    if(NOT TARGET source_${hash})
      add_emulated_source(source_${hash} ${kind} "${source}")
    endif()
    list(APPEND objects source_${hash})
  endforeach()
  set(name emulated_${kind}_${op})
  add_library(${name} MODULE EXCLUDE_FROM_ALL)
  set(runtime legacy_runtime)
  if(kind STREQUAL "port")
    set(runtime port_runtime)
  endif()
  link_as_module(${name} ${objects} ${runtime} emulated_device emulator)
  set_target_properties(${name} PROPERTIES BUILD_WITH_INSTALL_RPATH ON INSTALL_RPATH "$ORIGIN:${paddles_rpath}")
  add_dependencies(emulated ${name})
endfunction()

include(emulated/sources.cmake)
# The loader takes two libraries of one name for the same, and another package may have another version.
set_target_properties(emulator PROPERTIES OUTPUT_NAME ${emulator_name} LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}"
  BUILD_WITH_INSTALL_RPATH ON INSTALL_RPATH "${paddles_rpath}")
