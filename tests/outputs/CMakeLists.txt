add_executable(output_tests
  browser.cc
  cmake_sources_test.cc
  html_test.cc
  interruption_test.cc
  junit_test.cc
  locked_tree_test.cc
  output_folder_test.cc
  progress_test.cc
  python_callers_test.cc
  sarif_test.cc
  sandbox.cc
  statement_prints_test.cc
  traced_run.cc
  undo_test.cc
  unified_diff_test.cc)
target_link_libraries(output_tests PRIVATE
  tool_scan GTest::gmock GTest::gtest_main)
target_compile_options(output_tests PRIVATE -O0)
target_compile_definitions(output_tests PRIVATE
  "FLUID2PHI_SAMPLE_REPORT=\"${CMAKE_CURRENT_SOURCE_DIR}/sample_report.json\"")

foreach(suite CMakeSources HandEdits Html Interruption JUnit KilledPort Locking Patches Progress
    PythonCallers Sarif TwoUsers Undoing Writing)
  add_test(NAME ${suite} COMMAND output_tests --gtest_filter=${suite}.*)
  set_tests_properties(${suite} PROPERTIES TIMEOUT 300 SKIP_REGULAR_EXPRESSION "\\[  SKIPPED \\]")
endforeach()
if(IS_DIRECTORY /dev/shm)
  # On a disk, these spend most of their time in fsync.
  set_tests_properties(Html Interruption PROPERTIES ENVIRONMENT TMPDIR=/dev/shm)
endif()

# `scripts/demo` builds only the command, which must bring all that `verify` links.
if(FLUID2PHI_WITH_CUDA AND CMAKE_GENERATOR STREQUAL Ninja)
  add_test(NAME CommandBringsCuda
    COMMAND "${CMAKE_MAKE_PROGRAM}" -C "${PROJECT_BINARY_DIR}" -t commands fluid2phi)
  set_tests_properties(CommandBringsCuda PROPERTIES PASS_REGULAR_EXPRESSION "-o lib/libfluid2phi_cuda\\.so")
endif()

# conda-forge has no Chromium.
find_program(CHROMIUM chromium)
if(FLUID2PHI_BUNDLED_FROM AND NOT CHROMIUM)
  set_tests_properties(Html PROPERTIES DISABLED ON)
endif()
