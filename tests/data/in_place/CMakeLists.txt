cmake_minimum_required(VERSION 3.25)
project(operators LANGUAGES CXX)
find_package(fluid2phi REQUIRED)

add_library(operators STATIC
  math/decay.cc
  row_peak_op.cc
  sequence_decay_op.cc
  soft_clip_op.cc
  soft_clip_op_npu.cc)
target_include_directories(operators PUBLIC .)
# These operators need no Eigen, and build much faster without.
target_compile_definitions(operators PUBLIC FLUID2PHI_LEAN_HEADERS)
target_compile_options(operators PRIVATE -Wall -Werror)
target_link_libraries(operators PUBLIC fluid2phi::legacy)

add_executable(operators_test operators_test.cc)
target_link_libraries(operators_test PRIVATE operators)
target_compile_definitions(operators_test PRIVATE "EMULATED_DEVICE=\"$<TARGET_FILE:fluid2phi::emulated_device>\"")
