add_library(fluid2phi_builtin SHARED fluid_infer_meta.cc mappings.cc)
target_link_libraries(fluid2phi_builtin
  PUBLIC fluid2phi::bridge fluid2phi::kernels fluid2phi::legacy_operators)
fluid2phi_export(builtin HEADERS include SELF_INSTALLING)
