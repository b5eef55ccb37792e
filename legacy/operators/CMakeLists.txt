set(generic_sources
  generic/layout_kernels.cc
  generic/pointwise_kernels.cc
  generic/product_kernels.cc)

add_library(fluid2phi_legacy_operators SHARED
  ${generic_sources}
  layout_ops.cc
  pointwise_ops.cc
  product_ops.cc
  shapes.cc)
target_include_directories(fluid2phi_legacy_operators PRIVATE . cpu)
target_link_libraries(fluid2phi_legacy_operators PUBLIC fluid2phi::legacy PRIVATE openblas)
target_compile_options(fluid2phi_legacy_operators PRIVATE $<$<CONFIG:Release>:-O2>)
fluid2phi_export(legacy_operators SELF_INSTALLING)

fluid2phi_add_gpu_kernels(legacy_operators ${generic_sources})
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_GREATER_EQUAL 13)
  # It takes the result of GET_DATA_SAFELY for a reference to one of that macro's strings.
  target_compile_options(fluid2phi_legacy_operators PRIVATE -Wno-dangling-reference)
endif()
