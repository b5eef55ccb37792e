set(generic_sources
  generic/elementwise_kernels.cc
  generic/indexing_kernels.cc
  generic/logical_kernels.cc
  generic/reduction_kernels.cc
  generic/shape_kernels.cc
  generic/unary_kernels.cc)

add_library(fluid2phi_kernels SHARED
  ${generic_sources}
  cpu/assign.cc
  cpu/gemm.cc
  cpu/move_picks.cc
  cpu/parallel.cc
  cpu/sum.cc
  funcs/concat.cc
  funcs/engine.cc
  funcs/indexing.cc
  funcs/matmul.cc
  funcs/picks.cc
  funcs/rows.cc
  funcs/shapes.cc
  funcs/slices.cc
  funcs/view.cc
  funcs/walk.cc
  infermeta/backward.cc
  infermeta/binary.cc
  infermeta/multiary.cc
  infermeta/nullary.cc
  infermeta/unary.cc)
target_include_directories(fluid2phi_kernels PRIVATE . cpu)
target_link_libraries(fluid2phi_kernels PUBLIC fluid2phi::phi PRIVATE absl::strings openblas)
# In a folder of their own, so that a fork's headers of the same names can come first.
fluid2phi_export(kernels HEADERS include INSTALLED_HEADERS include/fluid2phi/kernels SELF_INSTALLING)

fluid2phi_add_gpu_kernels(kernels
  ${generic_sources} gpu/assign.cu gpu/gemm.cu gpu/move_picks.cu gpu/sum.cu)
