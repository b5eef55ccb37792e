find_package(GTest REQUIRED)
include(GoogleTest)

add_subdirectory(runtime)
add_subdirectory(emulator)
add_subdirectory(reference)
if(FLUID2PHI_BUILD_TOOL)
  add_subdirectory(outputs)
  add_subdirectory(tool)
  add_test(NAME Golden COMMAND python3 "${CMAKE_CURRENT_SOURCE_DIR}/golden/run.py" --build "${PROJECT_BINARY_DIR}")
  # scripts/test makes .venv, and installs the package into it.
  add_test(NAME Table COMMAND "${PROJECT_SOURCE_DIR}/.venv/bin/python" "${CMAKE_CURRENT_SOURCE_DIR}/table/check_rows.py"
    --build "${PROJECT_BINARY_DIR}")
  # It compiles the rows with Debian's Clang and headers.
  if(FLUID2PHI_BUNDLED_FROM)
    set_tests_properties(Table PROPERTIES DISABLED ON)
  endif()
  add_test(NAME Python COMMAND "${PROJECT_SOURCE_DIR}/.venv/bin/python" -m pytest -q -p no:cacheprovider
    WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}")
  foreach(suite as_in_fluid differences drift hosting installing manual old_models paddle_target)
    add_test(NAME packages.${suite}
      COMMAND "${PROJECT_SOURCE_DIR}/.venv/bin/python" -m pytest -q -p no:cacheprovider tests/packages/test_${suite}.py
      WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}")
    list(APPEND package_tests packages.${suite})
  endforeach()
  set_tests_properties(Python ${package_tests} PROPERTIES ENVIRONMENT "FLUID2PHI_BUILD_DIR=${PROJECT_BINARY_DIR}")
  set_tests_properties(packages.as_in_fluid packages.hosting packages.paddle_target PROPERTIES COST 1000)
  # The test builds it. Here it is for clang-tidy to see.
  add_library(drift_probe OBJECT EXCLUDE_FROM_ALL packages/drift/probe.cc)
  target_link_libraries(drift_probe PRIVATE fluid2phi::phi)
endif()
