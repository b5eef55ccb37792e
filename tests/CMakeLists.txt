find_package(GTest REQUIRED)
include(GoogleTest)

add_subdirectory(runtime)
add_subdirectory(simulated_cuda)
add_subdirectory(reference)
if(FLUID2PHI_BUILD_TOOL)
  add_subdirectory(tool)
endif()
