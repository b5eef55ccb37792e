add_library(fluid2phi_phi SHARED
  src/attribute_values.cc
  src/compat_registries.cc
  src/data_type.cc
  src/ddim.cc
  src/dense_tensor.cc
  src/device.cc
  src/device_context.cc
  src/device_plugin.cc
  src/enforce.cc
  src/generator.cc
  src/host_device.cc
  src/kernel_factory.cc
  src/kernel_record.cc
  src/layout.cc
  src/lod_utils.cc
  src/math_function.cc
  src/memory_utils.cc
  src/meta_tensor.cc
  src/phi_registries.cc
  src/place.cc
  src/printable.cc
  src/selected_rows.cc
  src/sparse_tensors.cc
  src/tensor_utils.cc)
target_compile_features(fluid2phi_phi PUBLIC cxx_std_17)
target_link_libraries(fluid2phi_phi
  PUBLIC Eigen3::Eigen glog::glog
  PRIVATE ${CMAKE_DL_LIBS})
fluid2phi_export(phi HEADERS include)

# A plug-in like any vendor's: it sees one header, and links nothing of ours.
add_library(fluid2phi_emulated_device SHARED emulated_device/emulated_device.cc)
target_include_directories(fluid2phi_emulated_device PRIVATE include)
fluid2phi_export(emulated_device)

if(FLUID2PHI_WITH_CUDA)
  add_library(fluid2phi_cuda SHARED src/cuda_device.cu)
  target_compile_definitions(fluid2phi_cuda PUBLIC
    "$<$<COMPILE_LANGUAGE:CUDA>:PADDLE_WITH_CUDA;EIGEN_USE_GPU>")
  target_compile_options(fluid2phi_cuda PUBLIC
    "$<$<COMPILE_LANGUAGE:CUDA>:--expt-relaxed-constexpr;--extended-lambda;-diag-suppress=20011,20012,20014,68>")
  target_link_libraries(fluid2phi_cuda PUBLIC fluid2phi::phi CUDA::cudart PRIVATE ${CMAKE_DL_LIBS})
  set_target_properties(fluid2phi_cuda PROPERTIES CUDA_RUNTIME_LIBRARY Shared)
  fluid2phi_export(cuda SELF_INSTALLING)
endif()

if(TARGET fluid2phi::emulator)
  # The same device, on the emulated GPU. Through this file, one source is of two languages.
  file(CONFIGURE OUTPUT emulated_cuda_device.cc CONTENT "#include \"${CMAKE_CURRENT_SOURCE_DIR}/src/cuda_device.cu\"\n")
  add_library(fluid2phi_emulated_cuda SHARED "${CMAKE_CURRENT_BINARY_DIR}/emulated_cuda_device.cc")
  target_compile_definitions(fluid2phi_emulated_cuda PRIVATE FLUID2PHI_EMULATED_CUDA)
  target_link_libraries(fluid2phi_emulated_cuda PUBLIC fluid2phi::phi PRIVATE fluid2phi::emulator)
  fluid2phi_export(emulated_cuda SELF_INSTALLING)
endif()

add_subdirectory(kernels)
add_subdirectory(api)
