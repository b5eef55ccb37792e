# Static, so that only USE_OP and PD_DECLARE_KERNEL keep its registrations.
add_library(test_operators STATIC
  ../data/runtime/fluid_operators.cc
  phi_kernels.cc)
target_link_libraries(test_operators PUBLIC fluid2phi::bridge)

add_executable(runtime_tests
  bridge_test.cc
  checker_compare_test.cc
  checker_files_test.cc
  checker_memory_test.cc
  checker_repair_test.cc
  cuda_test.cc
  legacy_operator_test.cc
  legacy_tensor_test.cc
  legacy_utilities_test.cc
  mixed_spelling_test.cc
  phi_kernel_test.cc
  phi_tensor_test.cc
  shadow_test.cc
  supplied_helpers_test.cc)
target_link_libraries(runtime_tests PRIVATE
  test_operators fluid2phi_checker_internals GTest::gmock GTest::gtest_main)
target_compile_options(runtime_tests PRIVATE -O0)
if(FLUID2PHI_WITH_CUDA)
  target_link_libraries(runtime_tests PRIVATE fluid2phi::cuda CUDA::cublas)
  target_sources(runtime_tests PRIVATE cuda_primitives_test.cu)
  set_target_properties(runtime_tests PROPERTIES CUDA_RUNTIME_LIBRARY Shared)
endif()
gtest_discover_tests(runtime_tests DISCOVERY_MODE PRE_TEST)
