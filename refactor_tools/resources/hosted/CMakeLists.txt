# Builds the originals with the legacy runtime. They see no header of Paddle's,
# and link nothing of it but BLAS.
function(use_legacy_runtime target)
  target_include_directories(${target} PRIVATE include runtime/legacy/include runtime/phi/include
    runtime/bridge/include ../third_party/eigen)
  # For cblas.h. The folder's other headers are for Paddle's phi, so it comes last.
  target_include_directories(${target} SYSTEM PRIVATE ../include)
  target_compile_options(${target} PRIVATE ${compile_options})
  target_compile_definitions(${target} PRIVATE ${compile_definitions})
  set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON ${library_properties})
endfunction()

# Reading the headers is most of the work, so each part is compiled as one file.
file(GLOB runtime_sources *.cc)
set_source_files_properties(${runtime_sources} PROPERTIES UNITY_GROUP own)
foreach(part phi legacy bridge)
  file(GLOB part_sources runtime/${part}/src/*.cc)
  set_source_files_properties(${part_sources} PROPERTIES UNITY_GROUP ${part})
  list(APPEND runtime_sources ${part_sources})
endforeach()
if(WITH_GPU)
  list(APPEND runtime_sources runtime/phi/src/cuda_device.cu)
endif()
add_library(legacy_runtime OBJECT EXCLUDE_FROM_ALL ${runtime_sources})
use_legacy_runtime(legacy_runtime)
target_include_directories(legacy_runtime PRIVATE ..)
target_compile_definitions(legacy_runtime PRIVATE FLUID2PHI_LEAN_HEADERS)
set_target_properties(legacy_runtime PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)

list(TRANSFORM left_out REPLACE "^package/hosted/" "")
function(add_hosted_library name)
  cmake_parse_arguments(PARSE_ARGV 1 units "" "" "FOR_CPU;FOR_GPU")
  set(sources ${units_FOR_CPU})
  if(WITH_GPU)
    set(sources ${units_FOR_GPU})
    list(APPEND libraries CUDA::cudart ${cuda_libraries})
  endif()
  list(REMOVE_ITEM sources "" ${left_out})
  if(NOT sources)
    return()
  endif()
  add_library(${name} MODULE ${sources})
  use_legacy_runtime(${name})
  target_compile_definitions(${name} PRIVATE FLUID2PHI_NO_KEEP_ALIVE ${defines})
  list(LENGTH sources count)
  if(count GREATER 4)
    target_precompile_headers(${name} PRIVATE
      "$<$<COMPILE_LANGUAGE:CXX>:<paddle/fluid/framework/op_registry.h$<ANGLE-R>>")
  endif()
  set_target_properties(${name} PROPERTIES LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
  # Files whose definitions differ are in different libraries, so a repeated one is the same.
  target_link_options(${name} PRIVATE
    "LINKER:--as-needed,--no-undefined,--allow-shlib-undefined,--allow-multiple-definition"
    "-Wl,--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map")
  target_link_libraries(${name} PRIVATE legacy_runtime ${blas_libraries} ${libraries} ${CMAKE_DL_LIBS})
endfunction()

include(sources.cmake)
