# Makes the build self-contained: it gets copies of the headers and libraries that the command, the
# runtime and ports need, from the toolchain in FLUID2PHI_BUNDLED_FROM.
set(from "${FLUID2PHI_BUNDLED_FROM}/env")
set(bundle "${PROJECT_BINARY_DIR}/lib/fluid2phi")

file(COPY "${from}/include/eigen3/" DESTINATION "${bundle}/eigen")
file(COPY "${from}/include/glog" "${from}/include/gflags" "${from}/include/cblas.h"
  "${from}/include/openblas_config.h" DESTINATION "${bundle}/include")
file(COPY "${from}/lib/clang/19/include" DESTINATION "${bundle}/clang")
file(COPY "${FLUID2PHI_BUNDLED_FROM}/licenses" DESTINATION "${bundle}")
# A fork's headers need these. They suit only the toolchain's protoc, which is not installed.
foreach(folder dlpack google)
  file(CREATE_LINK "${from}/include/${folder}" "${bundle}/include/${folder}" SYMBOLIC)
endforeach()
install(DIRECTORY "${bundle}/eigen" "${bundle}/include" "${bundle}/clang" "${bundle}/licenses"
  DESTINATION lib/fluid2phi REGEX "/include/(dlpack|google)$" EXCLUDE)

# By the names that the loader asks for, since a wheel cannot hold links.
foreach(library libgflags.so.2.2 libgfortran.so.5 libglog.so.0 libopenblas.so.0 libquadmath.so.0)
  file(REAL_PATH "${from}/lib/${library}" file)
  file(COPY_FILE "${file}" "${PROJECT_BINARY_DIR}/lib/${library}" ONLY_IF_DIFFERENT)
  install(PROGRAMS "${PROJECT_BINARY_DIR}/lib/${library}" DESTINATION lib)
endforeach()

set(FLUID2PHI_LIBRARY_DIR "${PROJECT_BINARY_DIR}/lib")
include("${CMAKE_CURRENT_LIST_DIR}/BundledTargets.cmake")
configure_file("${CMAKE_CURRENT_LIST_DIR}/BundledTargets.cmake" "${PROJECT_BINARY_DIR}" COPYONLY)
install(FILES "${CMAKE_CURRENT_LIST_DIR}/BundledTargets.cmake" DESTINATION lib/cmake/fluid2phi)
# The tests link the toolchain's GoogleTest.
set(CMAKE_BUILD_RPATH "${FLUID2PHI_LIBRARY_DIR}" "${from}/lib")
