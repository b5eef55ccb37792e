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
fluid2phi_export(legacy_operators SELF_INSTALLING)

add_subdirectory(gpu)
