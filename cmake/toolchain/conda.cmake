# For `cmake --toolchain`, after scripts/toolchain.
cmake_path(SET toolchain NORMALIZE "${CMAKE_CURRENT_LIST_DIR}/../../build-toolchain")
set(CMAKE_C_COMPILER "${toolchain}/bin/cc")
set(CMAKE_CXX_COMPILER "${toolchain}/bin/c++")
set(CMAKE_PREFIX_PATH "${toolchain}/env" ${CMAKE_PREFIX_PATH})
set(CMAKE_IGNORE_PREFIX_PATH /usr /usr/local /)
set(BOOST_INCLUDE_DIR "${toolchain}/old/include" CACHE PATH "")
set(FLUID2PHI_BUNDLED_FROM "${toolchain}" CACHE PATH "")
set(FLUID2PHI_WITH_CUDA OFF CACHE BOOL "")
