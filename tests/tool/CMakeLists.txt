file(GLOB test_sources CONFIGURE_DEPENDS *.cc)
add_executable(tool_tests ${test_sources})
target_link_libraries(tool_tests PRIVATE tool_verify GTest::gmock GTest::gtest_main)
target_compile_options(tool_tests PRIVATE -O0)
target_compile_definitions(tool_tests PRIVATE
  "FLUID2PHI_COMMAND=\"$<TARGET_FILE:fluid2phi>\""
  "FLUID2PHI_SOURCE_DIR=\"${PROJECT_SOURCE_DIR}\"")
add_dependencies(tool_tests fluid2phi)

# One process per suite, because the tests of a suite share one port.
foreach(suite ApiNames BadInput BuildSteps Carrying Checking Cuda CudaOnGpu CudaWithNvcc Dialects DifferingTypes Emulated Examples ExamplesOnGpu
    ForkPorts Forks Hazards Helpers InPlace Library NextStep OpTests OutOfTree OutOfTreeCuda Patterns Project Refusals RewriteRules RewriteTrees Runner SavedFiles Scan Text
    ValueTensors WorkingLines)
  add_test(NAME ${suite} COMMAND tool_tests --gtest_filter=${suite}.*:${suite}/*)
  set_tests_properties(${suite} PROPERTIES SKIP_REGULAR_EXPRESSION "\\[  SKIPPED \\]"
    ENVIRONMENT "XDG_STATE_HOME=${CMAKE_CURRENT_BINARY_DIR}/state")
endforeach()
# Started first, so that no core idles at the end.
set_tests_properties(InPlace Examples Patterns PROPERTIES COST 1000)
