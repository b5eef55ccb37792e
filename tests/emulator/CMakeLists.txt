# Input data, which clang-tidy cannot read as C++.
add_library(cuda_spellings OBJECT ../data/emulator/spellings.cu)
set_target_properties(cuda_spellings PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
fluid2phi_emulate_cuda(cuda_spellings)

add_executable(emulator_tests
  libraries_test.cc
  strictness_test.cc
  threads_test.cc
  translator_test.cc)
set_target_properties(emulator_tests PROPERTIES UNITY_BUILD_BATCH_SIZE 0)
# One test leaves a misaligned access for the emulator to find.
target_compile_options(emulator_tests PRIVATE -O1 -fno-sanitize=alignment)
target_link_libraries(emulator_tests PRIVATE cuda_spellings fluid2phi_translator Eigen3::Eigen GTest::gmock GTest::gtest_main)
fluid2phi_emulate_cuda(emulator_tests)
gtest_discover_tests(emulator_tests DISCOVERY_MODE PRE_TEST)

# The built-in GPU kernels, each a library of its own, as the real ones are.
foreach(name kernels legacy_operators)
  get_target_property(sources fluid2phi_${name} gpu_sources)
  get_target_property(includes fluid2phi_${name} gpu_includes)
  add_library(emulated_${name} SHARED ${sources})
  target_include_directories(emulated_${name} PRIVATE ${includes})
  target_compile_options(emulated_${name} PRIVATE -O0)
  target_link_libraries(emulated_${name} PUBLIC fluid2phi::emulated_cuda fluid2phi::${name})
  target_link_options(emulated_${name} PUBLIC "LINKER:--no-as-needed")
  fluid2phi_emulate_cuda(emulated_${name})
endforeach()
