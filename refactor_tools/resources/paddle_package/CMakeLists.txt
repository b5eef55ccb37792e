# Builds the operators against the Paddle in PADDLE_DIR. setup.py runs it.
cmake_minimum_required(VERSION 3.25)
project(operators LANGUAGES CXX)

set(PADDLE_DIR "" CACHE PATH "The folder of the Python package paddle")
set(LEFT_OUT "" CACHE FILEPATH "A list of sources, one a line, not to build")
option(WITH_GPU "Build the CUDA kernels; Paddle must have been built with CUDA" OFF)
if(NOT EXISTS "${PADDLE_DIR}/include/paddle/phi")
  message(FATAL_ERROR "PADDLE_DIR, '${PADDLE_DIR}', is not the folder of the package paddle.")
endif()

set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CUDA_STANDARD 17)
include(sources.cmake)
list(LENGTH sources source_count)
set(left_out "")
if(LEFT_OUT)
  file(STRINGS "${LEFT_OUT}" left_out)
  list(REMOVE_ITEM sources "" ${left_out})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${LEFT_OUT}")
endif()
if(WITH_GPU)
  enable_language(CUDA)
  set(CMAKE_CUDA_RUNTIME_LIBRARY Shared)
  find_package(CUDAToolkit REQUIRED)
  list(APPEND libraries ${cuda_libraries})
  add_compile_definitions(WRAPPER_WITH_GPU)
else()
  list(FILTER sources EXCLUDE REGEX "\\.cu$")
endif()
list(TRANSFORM sources PREPEND ../)
# A source file with flags of its own does without the precompiled header.
set(unprecompiled_options -includewrapper/prelude.h)
include(../flags.cmake OPTIONAL)

file(GLOB wrapper_sources wrapper/*.cc)
add_library(wrapper OBJECT ${wrapper_sources})
# Reading Paddle's headers is most of the work, so the wrapper is compiled as one file.
set_target_properties(wrapper PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0 POSITION_INDEPENDENT_CODE ON)
add_library(operators MODULE $<TARGET_OBJECTS:wrapper> operators.cc ${sources})
# Without PADDLE_WITH_CUSTOM_KERNEL, which would hide methods of DenseTensor that ports call.
set(compile_definitions EIGEN_NO_DEBUG "$<$<COMPILE_LANGUAGE:CUDA>:PADDLE_WITH_CUDA>"
  "$<$<COMPILE_LANGUAGE:CUDA>:EIGEN_USE_GPU>")
# Fused multiply-adds would make results depend on how the code was inlined.
set(compile_options -w "$<$<COMPILE_LANGUAGE:CXX>:-ffp-contract=off>"
  "$<$<COMPILE_LANGUAGE:CUDA>:--fmad=false;--expt-relaxed-constexpr;--extended-lambda>")
foreach(target wrapper operators)
  # include/ takes the place of some of Paddle's headers, so it comes first.
  target_include_directories(${target} PRIVATE include . .. "${PADDLE_DIR}/include" fallback third_party/eigen)
  target_compile_definitions(${target} PRIVATE ${compile_definitions} ${defines})
  target_compile_options(${target} PRIVATE ${compile_options}
    "$<$<COMPILE_LANGUAGE:CUDA>:--pre-include=wrapper/prelude.h>")
endforeach()
target_compile_options(wrapper PRIVATE ${unprecompiled_options})
if(NOT CMAKE_BUILD_TYPE)
  string(PREPEND CMAKE_CXX_FLAGS "-O2 -DNDEBUG ")
endif()
target_precompile_headers(operators PRIVATE "$<$<COMPILE_LANGUAGE:CXX>:<wrapper/prelude.h$<ANGLE-R>>")
if(source_count GREATER 40 AND EXISTS "${PROJECT_SOURCE_DIR}/third_party/eigen")
  target_precompile_headers(operators PRIVATE
    "$<$<COMPILE_LANGUAGE:CXX>:<paddle/phi/kernels/funcs/eigen/common.h$<ANGLE-R>>")
endif()
# It only fills tables, and optimising that takes minutes in a large package.
set_source_files_properties(operators.cc PROPERTIES COMPILE_OPTIONS -O0 SKIP_PRECOMPILE_HEADERS ON)

set(paddles_rpath "$ORIGIN/../paddle/libs:${PADDLE_DIR}/libs")
# Hidden, so that no symbol of the package is ever taken for one of Paddle's.
set(library_properties
  CXX_VISIBILITY_PRESET hidden
  CUDA_VISIBILITY_PRESET hidden
  VISIBILITY_INLINES_HIDDEN ON
  # For BLAS. `import paddle` loads the other libraries.
  BUILD_WITH_INSTALL_RPATH ON
  INSTALL_RPATH "${paddles_rpath}")
set_target_properties(wrapper operators PROPERTIES ${library_properties})
file(GLOB blas_libraries "${PADDLE_DIR}/libs/libmklml_intel.so" "${PADDLE_DIR}/libs/libopenblas.so*")
file(GLOB paddle_libraries LIST_DIRECTORIES false "${PADDLE_DIR}/base/libpaddle.so"
  "${PADDLE_DIR}/libs/libphi*.so" "${PADDLE_DIR}/libs/libcommon.so")
target_link_options(operators PRIVATE "LINKER:--as-needed,--no-undefined,--allow-shlib-undefined")
target_link_libraries(operators PRIVATE ${paddle_libraries} ${blas_libraries} ${libraries} ${CMAKE_DL_LIBS})

# The libraries for the emulated GPU. They are built apart, as the package does without any that fails.
add_custom_target(emulated)
if(EXISTS "${PROJECT_SOURCE_DIR}/hosted/sources.cmake")
  add_subdirectory(hosted)
endif()
