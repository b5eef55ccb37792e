find_package(GTest REQUIRED)
include(GoogleTest)

add_subdirectory(runtime)
add_subdirectory(simulated_cuda)
add_subdirectory(reference)
if(FLUID2PHI_BUILD_TOOL)
  add_subdirectory(outputs)
  add_subdirectory(tool)
  # scripts/test makes .venv, and installs the package into it.
  add_test(NAME Python COMMAND "${PROJECT_SOURCE_DIR}/.venv/bin/python" -m pytest -q -p no:cacheprovider
    WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}")
  set_tests_properties(Python PROPERTIES ENVIRONMENT "FLUID2PHI_BUILD_DIR=${PROJECT_BINARY_DIR}")
endif()
