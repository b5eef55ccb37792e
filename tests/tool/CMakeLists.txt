add_executable(tool_tests
  bad_input_test.cc
  checking_test.cc
  cuda_test.cc
  dialects_test.cc
  examples_test.cc
  hazards_test.cc
  in_place_test.cc
  library_test.cc
  patterns_test.cc
  project_test.cc
  refusals_test.cc
  rewrite_rules_test.cc
  rewrite_trees_test.cc
  scan_test.cc
  text_test.cc
  values_test.cc
  working_lines_test.cc
  workspace.cc
  ../../refactor_tools/verify/working_lines.cc)
target_link_libraries(tool_tests PRIVATE fluid2phi_text GTest::gmock GTest::gtest_main)
target_compile_options(tool_tests PRIVATE -O0)
target_compile_definitions(tool_tests PRIVATE
  "FLUID2PHI_COMMAND=\"$<TARGET_FILE:fluid2phi>\""
  "FLUID2PHI_SOURCE_DIR=\"${PROJECT_SOURCE_DIR}\"")
add_dependencies(tool_tests fluid2phi)

# One process per suite, because the tests of a suite share one port.
foreach(suite BadInput Checking Cuda CudaOnGpu CudaWithNvcc Dialects Examples ExamplesOnGpu Hazards InPlace Library Patterns
    Project Refusals RewriteRules RewriteTrees Runner SavedFiles Scan Text ValueTensors WorkingLines)
  add_test(NAME ${suite} COMMAND tool_tests --gtest_filter=${suite}.*:${suite}/*)
  set_tests_properties(${suite} PROPERTIES SKIP_REGULAR_EXPRESSION "\\[  SKIPPED \\]"
    ENVIRONMENT "XDG_STATE_HOME=${CMAKE_CURRENT_BINARY_DIR}/state")
endforeach()
# Started first, so that no core idles at the end.
set_tests_properties(InPlace Examples Patterns PROPERTIES COST 1000)
