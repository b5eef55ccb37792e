add_library(fluid2phi_legacy SHARED
  src/attribute.cc
  src/block_desc.cc
  src/data_type.cc
  src/device_context.cc
  src/device_copies.cc
  src/enforce.cc
  src/execution_context.cc
  src/flags.cc
  src/generator.cc
  src/grad_op_desc_maker.cc
  src/half_rounding.cc
  src/kernel_operator.cc
  src/kernel_run.cc
  src/lod_rank_table.cc
  src/lod_tensor.cc
  src/op_desc.cc
  src/op_registry.cc
  src/operator.cc
  src/port.cc
  src/runtime_infer_shape.cc
  src/scope.cc
  src/shape_inference.cc
  src/tensor_checks.cc
  src/tensor_stream.cc
  src/tensor_util.cc
  src/value_infer_meta.cc
  src/var_type_inference.cc
  src/variable.cc)
target_link_libraries(fluid2phi_legacy PUBLIC fluid2phi::phi)
target_compile_definitions(fluid2phi_legacy PRIVATE FLUID2PHI_LEAN_HEADERS)
fluid2phi_export(legacy HEADERS include)

# The common operators/ helpers, for trees that lack them. Link it after the
# tree's own include folder is set, so that the tree's version wins.
add_library(fluid2phi_legacy_helpers INTERFACE)
fluid2phi_export(legacy_helpers HEADERS helpers INSTALLED_HEADERS include/fluid2phi/legacy_helpers)

# In place of fluid2phi::legacy, for the operators of another dialect than 2.2.
foreach(dialect 1_6 1_7 1_8 2_4 HYBRID)
  string(TOLOWER legacy_${dialect} name)
  add_library(fluid2phi_${name} INTERFACE)
  target_compile_definitions(fluid2phi_${name} INTERFACE FLUID2PHI_DIALECT_${dialect})
  target_link_libraries(fluid2phi_${name} INTERFACE fluid2phi::legacy)
  fluid2phi_export(${name})
endforeach()

add_subdirectory(operators)
