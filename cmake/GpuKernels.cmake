# Builds the GPU side of fluid2phi::<name> as fluid2phi::cuda_<name>, if there is
# CUDA. The sources, .cc files too, are compiled as one CUDA file, with the
# backend.h of the gpu/ folder.
function(fluid2phi_add_gpu_kernels name)
  list(TRANSFORM ARGN PREPEND "${CMAKE_CURRENT_SOURCE_DIR}/" OUTPUT_VARIABLE sources)
  set(includes "${CMAKE_CURRENT_SOURCE_DIR}" "${CMAKE_CURRENT_SOURCE_DIR}/gpu")
  # The tests build the same sources for the emulated GPU.
  set_target_properties(fluid2phi_${name} PROPERTIES
    gpu_sources "${sources}" gpu_includes "${includes}")
  if(NOT FLUID2PHI_WITH_CUDA)
    return()
  endif()
  set(target fluid2phi_cuda_${name})
  list(JOIN ARGN "\"\n#include \"" text)
  file(CONFIGURE OUTPUT ${target}.cu CONTENT "#include \"${text}\"\n")
  add_library(${target} SHARED "${CMAKE_CURRENT_BINARY_DIR}/${target}.cu")
  target_include_directories(${target} PRIVATE ${includes})
  target_link_libraries(${target} PUBLIC fluid2phi::${name} fluid2phi::cuda PRIVATE CUDA::cublas)
  set_target_properties(${target} PROPERTIES CUDA_RUNTIME_LIBRARY Shared)
  fluid2phi_export(cuda_${name} SELF_INSTALLING)
endfunction()
