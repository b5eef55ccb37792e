# Linked twice: with CUDA if there is one, and with the emulated GPU.
add_library(reference_suites OBJECT
  allocation_test.cc
  device_test.cc
  infer_meta_test.cc
  logical_test.cc
  operants_test.cc
  operators_test.cc
  set_value_test.cc)
target_include_directories(reference_suites PRIVATE ..)
target_compile_options(reference_suites PRIVATE -O0)
target_compile_definitions(reference_suites PRIVATE
  FLUID2PHI_LEAN_HEADERS
  "EMULATED_DEVICE=\"$<TARGET_FILE:fluid2phi_emulated_device>\""
  "FUTURE_DEVICE=\"$<TARGET_FILE:future_device>\"")
target_link_libraries(reference_suites PUBLIC
  fluid2phi::api fluid2phi::builtin GTest::gmock GTest::gtest_main)

add_library(future_device MODULE future_device.cc)
target_include_directories(future_device PRIVATE "${PROJECT_SOURCE_DIR}/phi/include")
add_executable(reference_tests)
target_link_libraries(reference_tests PRIVATE reference_suites)
if(FLUID2PHI_WITH_CUDA)
  target_link_libraries(reference_tests PRIVATE
    fluid2phi::cuda_kernels fluid2phi::cuda_legacy_operators)
endif()
add_test(NAME Reference COMMAND reference_tests --gtest_filter=-*gpu*)
add_test(NAME ReferenceOnGpu COMMAND reference_tests --gtest_filter=*gpu*)
set_tests_properties(ReferenceOnGpu PROPERTIES SKIP_REGULAR_EXPRESSION "PASSED  \\] 0 tests")

add_executable(emulated_gpu_tests wide_index_test.cc)
target_include_directories(emulated_gpu_tests PRIVATE "${PROJECT_SOURCE_DIR}/phi/kernels")
target_link_libraries(emulated_gpu_tests PRIVATE
  reference_suites fluid2phi::emulator emulated_kernels emulated_legacy_operators)
foreach(program reference_tests emulated_gpu_tests)
  add_dependencies(${program} future_device fluid2phi_emulated_device)
endforeach()
add_test(NAME ReferenceOnEmulatedGpu COMMAND emulated_gpu_tests --gtest_filter=*gpu*:WideIndex.*)
set_tests_properties(ReferenceOnEmulatedGpu PROPERTIES FAIL_REGULAR_EXPRESSION "SKIPPED")
