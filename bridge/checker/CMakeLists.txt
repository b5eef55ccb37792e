add_library(fluid2phi_checker STATIC
  case.cc
  check.cc
  compare.cc
  execute.cc
  gradient_case.cc
  operator_facts.cc
  poisoned_memory.cc
  recipe.cc
  repair.cc
  search.cc
  values.cc
  worker.cc)
target_include_directories(fluid2phi_checker PUBLIC ..)
target_compile_definitions(fluid2phi_checker PUBLIC FLUID2PHI_LEAN_HEADERS)
target_link_libraries(fluid2phi_checker
  PUBLIC fluid2phi::bridge nlohmann_json::nlohmann_json absl::strings ${CMAKE_DL_LIBS})

add_executable(fluid2phi-check main.cc)
target_link_libraries(fluid2phi-check PRIVATE fluid2phi_checker)
