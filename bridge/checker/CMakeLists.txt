add_library(fluid2phi_checker SHARED
  check.cc
  inputs/constraints.cc
  inputs/feedback.cc
  inputs/given_values.cc
  inputs/gradient_case.cc
  inputs/npy.cc
  inputs/op_tests.cc
  inputs/recipe.cc
  inputs/repair.cc
  inputs/search.cc
  inputs/user_inputs.cc
  inputs/values.cc
  inputs/vary.cc
  judge/blame.cc
  judge/cpu_original.cc
  judge/evidence.cc
  judge/expectations.cc
  judge/in_paddle.cc
  judge/numeric_gradient.cc
  judge/original_faults.cc
  judge/output_starts.cc
  judge/registration.cc
  judge/schedules.cc
  judge/shrink.cc
  judge/test_judge.cc
  judge/two_paths.cc
  judge/variants.cc
  operator_facts.cc
  run/execute.cc
  run/faults.cc
  run/fenced_memory.cc
  run/paddle_process.cc
  run/poisoned_memory.cc
  run/redzones.cc
  run/stand_in.cc
  run/trace.cc
  run/watched_devices.cc
  run/worker.cc
  stored/stored_suite.cc)
target_include_directories(fluid2phi_checker PRIVATE ..)
target_compile_definitions(fluid2phi_checker PRIVATE FLUID2PHI_LEAN_HEADERS)
target_compile_options(fluid2phi_checker PRIVATE $<$<CONFIG:Release>:-O2>)
target_link_libraries(fluid2phi_checker PUBLIC fluid2phi::bridge
  PRIVATE fluid2phi::emulated_device nlohmann_json::nlohmann_json absl::str_format absl::strings ${CMAKE_DL_LIBS})
fluid2phi_export(checker HEADERS include)

# For code that includes the checker's own headers.
add_library(fluid2phi_checker_internals INTERFACE)
target_include_directories(fluid2phi_checker_internals INTERFACE ..)
target_link_libraries(fluid2phi_checker_internals INTERFACE fluid2phi_checker nlohmann_json::nlohmann_json)

add_executable(fluid2phi-check main.cc)
target_compile_definitions(fluid2phi-check PRIVATE FLUID2PHI_LEAN_HEADERS)
target_compile_options(fluid2phi-check PRIVATE $<$<CONFIG:Release>:-O1>)
target_link_libraries(fluid2phi-check PRIVATE fluid2phi_checker_internals)
