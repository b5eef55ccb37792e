add_library(fluid2phi_api SHARED
  src/api.cc
  src/autograd.cc
  src/operants.cc
  src/operants_mode.cc
  src/operations.cc
  src/program.cc
  src/run_kernel.cc
  src/tensor.cc
  src/tensor_index.cc)
target_link_libraries(fluid2phi_api PUBLIC fluid2phi::kernels)
fluid2phi_export(api HEADERS include)
