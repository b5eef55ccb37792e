# Headers for users' extensions. They reach the module through a capsule, so they
# need not be built with its pybind11.
add_library(fluid2phi_extension INTERFACE)
target_link_libraries(fluid2phi_extension INTERFACE fluid2phi::api)
fluid2phi_export(extension HEADERS include)

if(NOT FLUID2PHI_BUILD_PYTHON)
  return()
endif()
find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(pybind11 3.0 REQUIRED CONFIG)

pybind11_add_module(_core NO_EXTRAS
  src/arrays.cc
  src/dlpack.cc
  src/functions.cc
  src/indexing.cc
  src/module.cc
  src/operator_runs.cc
  src/tensor_class.cc)
target_link_libraries(_core PRIVATE fluid2phi::builtin fluid2phi::extension ${CMAKE_DL_LIBS})
target_compile_definitions(_core PRIVATE
  FLUID2PHI_LEAN_HEADERS "FLUID2PHI_VERSION=\"${PROJECT_VERSION}\"")
set_target_properties(_core PROPERTIES INSTALL_RPATH "$ORIGIN/lib")
install(TARGETS _core LIBRARY DESTINATION .)

if(FLUID2PHI_BUILD_TESTS)
  # The tests build it against the installed package. Here it is for clang-tidy to see.
  pybind11_add_module(user_extension EXCLUDE_FROM_ALL NO_EXTRAS
    "${PROJECT_SOURCE_DIR}/tests/python/extension/user_extension.cc")
  target_link_libraries(user_extension PRIVATE fluid2phi::extension)
endif()
