find_package(GTest REQUIRED)
include(GoogleTest)

add_subdirectory(runtime)
if(FLUID2PHI_BUILD_TOOL)
  add_subdirectory(tool)
endif()
