# What each of fluid's names becomes, for `port` and for `rewrite`. docs/rules.md describes the keys,
# and docs/architecture.md how to add a row.
version: 1
renames:
  # Types that differ from their phi names.
  - {from: "paddle::framework::Tensor", to: "phi::DenseTensor", include: paddle/phi/core/dense_tensor.h, family: tensor, converts: both-ways, members: [dims, place, layout, set_layout, Resize, ShareDataWith, ShareBufferWith, set_type], bare: true}
  - {from: "paddle::framework::LoDTensor", to: "phi::DenseTensor", include: paddle/phi/core/dense_tensor.h, family: tensor, converts: to-phi, members: [set_lod, lod], bare: true}
  - {from: "paddle::framework::SelectedRows", to: "phi::SelectedRows", include: paddle/phi/core/selected_rows.h, family: rows, converts: to-phi, members: [value, mutable_value, rows, mutable_rows, place, GetCompleteDims], bare: true}
  - {from: "paddle::framework::DDim", to: "common::DDim", include: paddle/common/ddim.h, family: shape, converts: both-ways, differs: [reshape, transpose], bare: true}
  - {from: "paddle::framework::Generator", to: "phi::Generator", include: paddle/phi/core/generator.h, family: generator, members: [GetCPUEngine, Random64, GetCurrentSeed, SetCurrentSeed, Seed, IncrementOffset]}
  - {from: "paddle::framework::Vector", to: "phi::Vector", include: paddle/phi/core/mixed_vector.h, port: {to: "std::vector", include: "<vector>"}, family: vector, converts: both-ways}
  - {from: "paddle::platform::Place", to: "phi::Place", include: paddle/phi/common/place.h, family: place, converts: both-ways}
  - {from: "paddle::platform::CPUPlace", to: "phi::CPUPlace", include: paddle/phi/common/place.h, family: place, bare: true}
  - {from: "paddle::platform::CUDAPlace", to: "phi::GPUPlace", include: paddle/phi/common/place.h, family: place, members: [GetDeviceId], bare: true}
  - {from: "paddle::platform::CUDAPinnedPlace", to: "phi::GPUPinnedPlace", include: paddle/phi/common/place.h, family: place, bare: true}
  - {from: "paddle::platform::DeviceContext", to: "phi::DeviceContext", include: paddle/phi/core/device_context.h, family: context, converts: reference-to-phi, selects: true, members: [GetPlace, Wait, Alloc, HostAlloc]}
  - {from: "paddle::platform::CPUDeviceContext", to: "phi::CPUContext", include: paddle/phi/backends/cpu/cpu_context.h, family: context, converts: reference-to-phi, selects: true, members: [eigen_device], bare: true}
  - {from: "paddle::platform::CUDADeviceContext", to: "phi::GPUContext", include: paddle/phi/backends/gpu/gpu_context.h, family: context, converts: reference-to-phi, selects: true, members: [eigen_device, stream, GetComputeCapability, GetSMCount, GetMaxThreadsPerBlock, GetMaxPhysicalThreadCount, tensor_core_available, cublas_handle, cudnn_handle, cudnn_workspace_handle, cusolver_dn_handle, CublasCall, TensorCoreCublasCallIfAvailable, AddStreamCallback, WaitStreamCallback], bare: true}
  - {from: "paddle::platform::DeviceContextPool", to: "phi::DeviceContextPool", include: paddle/phi/backends/context_pool.h, family: context, selects: true, names: [Instance, Get], members: [Instance, Get, GetByPlace], bare: true}
  - {from: "paddle::platform::float16", to: "phi::dtype::float16", include: paddle/phi/common/float16.h, family: float16, selects: true, bare: true}
  - {from: "paddle::platform::bfloat16", to: "phi::dtype::bfloat16", include: paddle/phi/common/bfloat16.h, family: bfloat16, selects: true, bare: true}
  - {from: "paddle::platform::complex", to: "phi::dtype::complex", include: paddle/phi/common/complex.h, family: complex, selects: true}
  - {from: "paddle::framework::proto::VarType::Type", to: "phi::DataType", include: paddle/phi/common/data_type.h, family: data-type}
  - {from: "paddle::framework::DataLayout", to: "common::DataLayout", include: paddle/common/layout.h, family: layout, bare: true}

  # Enumerators. Their numbers differ.
  - {from: "paddle::framework::proto::VarType::BOOL", to: "phi::DataType::BOOL", include: paddle/phi/common/data_type.h}
  - {from: "paddle::framework::proto::VarType::INT8", to: "phi::DataType::INT8", include: paddle/phi/common/data_type.h}
  - {from: "paddle::framework::proto::VarType::UINT8", to: "phi::DataType::UINT8", include: paddle/phi/common/data_type.h}
  - {from: "paddle::framework::proto::VarType::INT16", to: "phi::DataType::INT16", include: paddle/phi/common/data_type.h}
  - {from: "paddle::framework::proto::VarType::INT32", to: "phi::DataType::INT32", include: paddle/phi/common/data_type.h}
  - {from: "paddle::framework::proto::VarType::INT64", to: "phi::DataType::INT64", include: paddle/phi/common/data_type.h}
  - {from: "paddle::framework::proto::VarType::FP16", to: "phi::DataType::FLOAT16", include: paddle/phi/common/data_type.h}
  - {from: "paddle::framework::proto::VarType::BF16", to: "phi::DataType::BFLOAT16", include: paddle/phi/common/data_type.h}
  - {from: "paddle::framework::proto::VarType::FP32", to: "phi::DataType::FLOAT32", include: paddle/phi/common/data_type.h}
  - {from: "paddle::framework::proto::VarType::FP64", to: "phi::DataType::FLOAT64", include: paddle/phi/common/data_type.h}
  - {from: "paddle::framework::proto::VarType::COMPLEX64", to: "phi::DataType::COMPLEX64", include: paddle/phi/common/data_type.h}
  - {from: "paddle::framework::proto::VarType::COMPLEX128", to: "phi::DataType::COMPLEX128", include: paddle/phi/common/data_type.h}
  - {from: "paddle::framework::DataLayout::kNCHW", to: "common::DataLayout::kNCHW", include: paddle/common/layout.h}
  - {from: "paddle::framework::DataLayout::kNHWC", to: "common::DataLayout::kNHWC", include: paddle/common/layout.h}
  - {from: "paddle::framework::DataLayout::kAnyLayout", to: "common::DataLayout::kAnyLayout", include: paddle/common/layout.h}
  - {from: "paddle::framework::DataLayout::kMKLDNN", to: "common::DataLayout::ONEDNN", include: paddle/common/layout.h}

  # Functions, templates and aliases.
  - {from: "paddle::platform::errors::InvalidArgument", to: "common::errors::InvalidArgument", include: paddle/common/errors.h}
  - {from: "paddle::framework::make_ddim", to: "common::make_ddim", include: paddle/common/ddim.h, bare: true}
  - {from: "paddle::framework::EigenVector", to: "phi::EigenVector", include: paddle/phi/kernels/funcs/eigen/common.h}
  - {from: "paddle::platform::errors::NotFound", to: "common::errors::NotFound", include: paddle/common/errors.h}
  - {from: "paddle::framework::product", to: "common::product", include: paddle/common/ddim.h}
  - {from: "paddle::framework::vectorize", to: "common::vectorize", include: paddle/common/ddim.h, bare: true}
  - {from: "paddle::framework::EigenTensor", to: "phi::EigenTensor", include: paddle/phi/kernels/funcs/eigen/common.h}
  - {from: "paddle::platform::ForRange", to: "phi::funcs::ForRange", include: paddle/phi/kernels/funcs/for_range.h}
  - {from: "paddle::framework::slice_ddim", to: "common::slice_ddim", include: paddle/common/ddim.h, port: {to: "compat::slice_ddim", include: kernels/funcs/value_support.h}, bare: true}
  - {from: "paddle::framework::LoD", to: "phi::LoD", include: paddle/phi/core/tensor_meta.h, bare: true}
  - {from: "paddle::platform::errors::Unimplemented", to: "common::errors::Unimplemented", include: paddle/common/errors.h}
  - {from: "paddle::platform::errors::PreconditionNotMet", to: "common::errors::PreconditionNotMet", include: paddle/common/errors.h}
  - {from: "paddle::framework::EigenMatrix", to: "phi::EigenMatrix", include: paddle/phi/kernels/funcs/eigen/common.h}
  - {from: "paddle::platform::errors::OutOfRange", to: "common::errors::OutOfRange", include: paddle/common/errors.h}
  - {from: "paddle::framework::StringToDataLayout", to: "common::StringToDataLayout", include: paddle/common/layout.h, port: {to: "compat::StringToDataLayout", include: kernels/funcs/value_support.h}, by: layout-name}
  - {from: "paddle::framework::flatten_to_2d", to: "common::flatten_to_2d", include: paddle/common/ddim.h}
  - {from: "paddle::framework::DataTypeToString", to: "phi::DataTypeToString", include: paddle/phi/common/data_type.h, port: {to: "compat::DataTypeToString", include: kernels/funcs/value_support.h}}
  - {from: "paddle::framework::stride", to: "common::stride", include: paddle/common/ddim.h}
  - {from: "paddle::framework::GetCPURandomEngine", to: "phi::GetCPURandomEngine", include: paddle/phi/core/generator.h}
  - {from: "paddle::framework::IsComplexType", to: "phi::IsComplexType", include: paddle/phi/core/utils/data_type.h}
  - {from: "paddle::platform::Transform", to: "phi::Transform", include: paddle/phi/common/transform.h}
  - {from: "paddle::platform::errors::PermissionDenied", to: "common::errors::PermissionDenied", include: paddle/common/errors.h}
  - {from: "paddle::framework::EigenScalar", to: "phi::EigenScalar", include: paddle/phi/kernels/funcs/eigen/common.h}
  - {from: "paddle::platform::errors::Unavailable", to: "common::errors::Unavailable", include: paddle/common/errors.h}
  - {from: "paddle::framework::To32BitIndex", to: "phi::To32BitIndex", include: paddle/phi/kernels/funcs/eigen/common.h}
  - {from: "paddle::platform::avx", to: "phi::backends::cpu::avx", include: paddle/phi/backends/cpu/cpu_info.h}
  - {from: "paddle::platform::isa_any", to: "phi::backends::cpu::isa_any", include: paddle/phi/backends/cpu/cpu_info.h}
  - {from: "paddle::framework::contain_unknown_dim", to: "common::contain_unknown_dim", include: paddle/common/ddim.h}
  - {from: "paddle::framework::ToComplexType", to: "phi::ToComplexType", include: paddle/phi/core/utils/data_type.h}
  - {from: "paddle::framework::ReshapeToMatrix", to: "phi::ReshapeToMatrix", include: paddle/phi/core/tensor_utils.h}
  - {from: "paddle::memory::Copy", to: "phi::memory_utils::Copy", include: paddle/phi/common/memory_utils.h}
  - {from: "paddle::platform::errors::Fatal", to: "common::errors::Fatal", include: paddle/common/errors.h}
  - {from: "paddle::platform::MayIUse", to: "phi::backends::cpu::MayIUse", include: paddle/phi/backends/cpu/cpu_info.h}
  - {from: "paddle::framework::arity", to: "common::arity", include: paddle/common/ddim.h}
  - {from: "paddle::framework::stride_numel", to: "common::stride_numel", include: paddle/common/ddim.h}
  - {from: "paddle::memory::Alloc", to: "phi::memory_utils::Alloc", include: paddle/phi/common/memory_utils.h}
  - {from: "paddle::framework::Dim", to: "common::Dim", include: paddle/common/dim.h}
  - {from: "paddle::framework::SizeOfType", to: "phi::SizeOf", include: paddle/phi/common/data_type.h, port: {to: "compat::SizeOfType", include: kernels/funcs/value_support.h}}
  - {from: "paddle::framework::ToAbsOffset", to: "phi::ToAbsOffset", include: paddle/phi/core/lod_utils.h, port: {to: ToAbsOffset, include: kernels/funcs/port_support.h}}
  - {from: "paddle::framework::DefaultCPUGenerator", to: "phi::DefaultCPUGenerator", include: paddle/phi/core/generator.h}
  - {from: "paddle::framework::EigenDim", to: "phi::EigenDim", include: paddle/phi/kernels/funcs/eigen/common.h}
  - {from: "paddle::platform::cpu_isa_t", to: "phi::backends::cpu::cpu_isa_t", include: paddle/phi/backends/cpu/cpu_info.h}
  - {from: "paddle::platform::avx2", to: "phi::backends::cpu::avx2", include: paddle/phi/backends/cpu/cpu_info.h}
  - {from: "paddle::platform::avx512f", to: "phi::backends::cpu::avx512f", include: paddle/phi/backends/cpu/cpu_info.h}
  - {from: "paddle::framework::ToRealType", to: "phi::ToRealType", include: paddle/phi/core/utils/data_type.h}
  - {from: "paddle::framework::TensorFromArray", to: "phi::TensorFromArray", include: paddle/phi/core/tensor_utils.h}
  - {from: "paddle::framework::flatten_to_1d", to: "common::flatten_to_1d", include: paddle/common/ddim.h}
  - {from: "paddle::framework::make_dim", to: "common::make_dim", include: paddle/common/dim.h}
  - {from: "paddle::platform::errors::AlreadyExists", to: "common::errors::AlreadyExists", include: paddle/common/errors.h}
  - {from: "paddle::platform::errors::ResourceExhausted", to: "common::errors::ResourceExhausted", include: paddle/common/errors.h}
  - {from: "paddle::platform::errors::ExecutionTimeout", to: "common::errors::ExecutionTimeout", include: paddle/common/errors.h}
  - {from: "paddle::platform::errors::External", to: "common::errors::External", include: paddle/common/errors.h}
  - {from: "paddle::framework::DataLayoutToString", to: "common::DataLayoutToString", include: paddle/common/layout.h, port: {to: "compat::DataLayoutToString", include: kernels/funcs/value_support.h}}
  - {from: "paddle::framework::GetValue", to: "phi::GetValue", include: paddle/phi/core/tensor_utils.h, by: get-value, bare: true}
  - {from: "paddle::framework::ExecutionContext::cuda_device_context", to: "device_context<phi::GPUContext>", include: paddle/phi/backends/gpu/gpu_context.h, only: rewrite, by: on-demand}
  - {from: "paddle::framework::ExecutionContext::device_context", to: "device_context<phi::DeviceContext>", include: paddle/phi/core/device_context.h, only: rewrite, by: on-demand}
  - {from: BOOST_GET, to: PADDLE_GET, include: paddle/phi/core/enforce.h, only: rewrite, bare: true}
  - {from: BOOST_GET_CONST, to: PADDLE_GET_CONST, include: paddle/phi/core/enforce.h, only: rewrite, bare: true}

  # The common helpers. Where a tree defines them itself, they are its own code.
  - {from: "paddle::operators::math::SetConstant", to: "phi::funcs::SetConstant", include: paddle/phi/kernels/funcs/math_function.h, only: rewrite}
  - {from: "paddle::operators::math::GetBlas", to: "phi::funcs::GetBlas", include: paddle/phi/kernels/funcs/blas/blas.h, only: rewrite}
  - {from: "paddle::operators::math::Transpose", to: "phi::funcs::Transpose", include: paddle/phi/kernels/funcs/math_function.h, only: rewrite}
  - {from: "paddle::operators::jit::KernelFuncs", to: "phi::jit::KernelFuncs", include: paddle/phi/kernels/funcs/jit/helper.h, only: rewrite}
  - {from: "paddle::operators::math::scatter::MergeAdd", to: "phi::funcs::scatter::MergeAdd", include: paddle/phi/kernels/funcs/selected_rows_functor.h, only: rewrite}
  - {from: "paddle::operators::math::CreateMatrixDescriptor", to: "phi::funcs::CreateMatrixDescriptor", include: paddle/phi/kernels/funcs/blas/blas.h, only: rewrite}
  - {from: "paddle::operators::math::set_constant", to: "phi::funcs::set_constant", include: paddle/phi/kernels/funcs/math_function.h, only: rewrite}
  - {from: "paddle::operators::EigenBroadcast", to: "phi::funcs::EigenBroadcast", include: paddle/phi/kernels/funcs/eigen/eigen_function.h, only: rewrite}
  - {from: "paddle::operators::math::Batch2LoDTensorFunctor", to: "phi::funcs::Batch2DenseTensorFunctor", include: paddle/phi/kernels/funcs/sequence2batch.h, only: rewrite}
  - {from: "paddle::operators::math::LoDTensor2BatchFunctor", to: "phi::funcs::DenseTensor2BatchFunctor", include: paddle/phi/kernels/funcs/sequence2batch.h, only: rewrite}
  - {from: "paddle::operators::math::ConcatFunctor", to: "phi::funcs::ConcatFunctor", include: paddle/phi/kernels/funcs/concat_and_split_functor.h, only: rewrite}
  - {from: "paddle::operators::math::FCFunctor", to: "phi::funcs::FCFunctor", include: paddle/phi/kernels/funcs/fc_functor.h, only: rewrite}
  - {from: "paddle::operators::math::ColwiseSum", to: "phi::funcs::ColwiseSum", include: paddle/phi/kernels/funcs/math_function.h, only: rewrite}
  - {from: "paddle::operators::EigenBroadcastGrad", to: "phi::funcs::EigenBroadcastGrad", include: paddle/phi/kernels/funcs/eigen/eigen_function.h, only: rewrite}
  - {from: "paddle::operators::math::detail::GetActivationType", to: "phi::funcs::detail::GetActivationType", include: paddle/phi/kernels/funcs/detail/activation_functions.h, only: rewrite}
  - {from: "paddle::operators::math::Real", to: "phi::funcs::Real", include: paddle/phi/kernels/funcs/activation_functor.h, only: rewrite}
  - {from: "paddle::operators::math::Im2ColFunctor", to: "phi::funcs::Im2ColFunctor", include: paddle/phi/kernels/funcs/im2col.h, only: rewrite}
  - {from: "paddle::operators::math::BinarySearch", to: "phi::funcs::BinarySearch", include: paddle/phi/kernels/funcs/algorithm.h, only: rewrite}
  - {from: "paddle::operators::math::Col2ImFunctor", to: "phi::funcs::Col2ImFunctor", include: paddle/phi/kernels/funcs/im2col.h, only: rewrite}
  - {from: "paddle::operators::EigenSlice", to: "phi::funcs::EigenSlice", include: paddle/phi/kernels/funcs/eigen/eigen_function.h, only: rewrite}
  - {from: "paddle::operators::math::SplitFunctor", to: "phi::funcs::SplitFunctor", include: paddle/phi/kernels/funcs/concat_and_split_functor.h, only: rewrite}
  - {from: "paddle::operators::math::MatDescriptor", to: "phi::funcs::MatDescriptor", include: paddle/phi/kernels/funcs/blas/blas.h, only: rewrite}
  - {from: "paddle::operators::math::ConjFunctor", to: "phi::funcs::ConjFunctor", include: paddle/phi/kernels/funcs/complex_functors.h, only: rewrite}
  - {from: "paddle::operators::EigenPad", to: "phi::funcs::EigenPad", include: paddle/phi/kernels/funcs/eigen/eigen_function.h, only: rewrite}
  - {from: "paddle::operators::math::ColFormat::kCFO", to: "phi::funcs::ColFormat::kCFO", include: paddle/phi/kernels/funcs/im2col.h, only: rewrite}
  - {from: "paddle::operators::math::LstmMetaValue", to: "phi::funcs::LstmMetaValue", include: paddle/phi/kernels/funcs/lstm_compute.h, only: rewrite}
  - {from: "paddle::operators::math::VecActivations", to: "phi::funcs::VecActivations", include: paddle/phi/kernels/funcs/cpu_vec.h, only: rewrite}
  - {from: "paddle::operators::math::UnpaddingLoDTensorFunctor", to: "phi::funcs::UnpaddingDenseTensorFunctor", include: paddle/phi/kernels/funcs/sequence_padding.h, only: rewrite}
  - {from: "paddle::operators::math::GRUMetaValue", to: "phi::funcs::GRUMetaValue", include: paddle/phi/kernels/funcs/gru_compute.h, only: rewrite}
  - {from: "paddle::operators::math::LstmMetaGrad", to: "phi::funcs::LstmMetaGrad", include: paddle/phi/kernels/funcs/lstm_compute.h, only: rewrite}
  - {from: "paddle::operators::math::CopyMatrixRowsFunctor", to: "phi::funcs::CopyMatrixRowsFunctor", include: paddle/phi/kernels/funcs/sequence2batch.h, only: rewrite}
  - {from: "paddle::operators::math::LstmUnitFunctor", to: "phi::funcs::LstmUnitFunctor", include: paddle/phi/kernels/funcs/lstm_compute.h, only: rewrite}
  - {from: "paddle::operators::math::LstmUnitGradFunctor", to: "phi::funcs::LstmUnitGradFunctor", include: paddle/phi/kernels/funcs/lstm_compute.h, only: rewrite}
  - {from: "paddle::operators::math::PaddingFunctor", to: "phi::funcs::PaddingFunctor", include: paddle/phi/kernels/funcs/padding.h, only: rewrite}
  - {from: "paddle::operators::math::PaddingLoDTensorFunctor", to: "phi::funcs::PaddingDenseTensorFunctor", include: paddle/phi/kernels/funcs/sequence_padding.h, only: rewrite}
  - {from: "paddle::operators::math::RowwiseAdd", to: "phi::funcs::RowwiseAdd", include: paddle/phi/kernels/funcs/math_function.h, only: rewrite}
  - {from: "paddle::operators::math::SoftmaxFunctor", to: "phi::funcs::SoftmaxFunctor", include: paddle/phi/kernels/funcs/softmax.h, only: rewrite}

  # What only a port of the operator can replace.
  - {from: "paddle::framework::OpKernelType", to: "phi::KernelKey", port: {to: TypeOnPlace, include: kernels/funcs/element_support.h}, by: port, bare: true}
  - {from: "paddle::framework::OpKernel", to: "a function template", only: rewrite, by: port}
  - {from: "paddle::framework::ExecutionContext", to: parameters, only: rewrite, by: port, bare: true}
  - {from: "paddle::framework::InferShapeContext", to: "phi::MetaTensor", only: rewrite, by: port, bare: true}
  - {from: "paddle::framework::LoDTensorArray", to: "phi::TensorArray", only: rewrite, by: port, bare: true}
  - {from: "paddle::framework::TransDataType", to: "phi::funcs::TransDataType", only: rewrite, by: port, bare: true}
  - {from: REGISTER_OP_CPU_KERNEL, to: PD_REGISTER_KERNEL, only: rewrite, by: port, bare: true}
  - {from: "paddle::framework::InferShapeContext::SetOutputDim", to: "phi::MetaTensor::set_dims", only: rewrite, by: port, member: true}
  - {from: "paddle::framework::InferShapeContext::GetInputDim", to: "phi::MetaTensor::dims", only: rewrite, by: port, member: true}
  - {from: "paddle::framework::InferShapeContext::ShareLoD", to: "phi::MetaTensor::share_lod", only: rewrite, by: port, member: true}
  - {from: "paddle::framework::InferShapeContext::IsRuntime", to: "phi::MetaConfig::is_runtime", only: rewrite, by: port, member: true}
  - {from: "paddle::framework::InferShapeContext::ShareDim", to: "phi::MetaTensor::share_dims", only: rewrite, by: port, member: true}
  - {from: "paddle::framework::InferShapeContext::GetInputsDim", to: "phi::MetaTensor::dims", only: rewrite, by: port, member: true}
  - {from: "paddle::framework::InferShapeContext::SetOutputsDim", to: "phi::MetaTensor::set_dims", only: rewrite, by: port, member: true}
  - {from: REGISTER_OP_CUDA_KERNEL, to: PD_REGISTER_KERNEL, only: rewrite, by: port, bare: true}
  - {from: REGISTER_OP_CPU_KERNEL_FUNCTOR, to: PD_REGISTER_KERNEL_FOR_ALL_DTYPE, only: rewrite, by: port, bare: true}

  # From here on, names that only a port replaces. First, a Variable and the kinds of tensor that it holds.
  - {from: "paddle::framework::Variable", to: "phi::TensorBase", include: paddle/phi/core/dense_tensor.h, only: port}
  - {from: "paddle::framework::VisitVarType", to: VisitByKind, include: kernels/funcs/tensor_kinds.h, only: port}
  - {from: "boost::variant", to: "compat::variant", include: kernels/funcs/variant_support.h, members: [which, apply_visitor], only: port, example: [int]}
  - {from: "paddle::framework::ToTypeName", to: KindName, include: kernels/funcs/tensor_kinds.h, only: port}
  - {from: "paddle::framework::VarTypeTrait", to: KindTrait, include: kernels/funcs/tensor_kinds.h, only: port, members: [kId], example: ["phi::SelectedRows"]}
  - {from: "paddle::framework::proto::VarType::LOD_TENSOR", to: kDenseKind, include: kernels/funcs/tensor_kinds.h, only: port}
  - {from: "paddle::framework::proto::VarType::SELECTED_ROWS", to: kRowsKind, include: kernels/funcs/tensor_kinds.h, only: port}

  # Protobuf's other spellings of the element types.
  - {from: "paddle::framework::proto::VarType_Type", to: "phi::DataType", include: paddle/phi/common/data_type.h, only: port}
  - {from: "paddle::framework::proto::VarType_Type_BOOL", to: "phi::DataType::BOOL", include: paddle/phi/common/data_type.h, only: port}
  - {from: "paddle::framework::proto::VarType_Type_INT8", to: "phi::DataType::INT8", include: paddle/phi/common/data_type.h, only: port}
  - {from: "paddle::framework::proto::VarType_Type_UINT8", to: "phi::DataType::UINT8", include: paddle/phi/common/data_type.h, only: port}
  - {from: "paddle::framework::proto::VarType_Type_INT16", to: "phi::DataType::INT16", include: paddle/phi/common/data_type.h, only: port}
  - {from: "paddle::framework::proto::VarType_Type_INT32", to: "phi::DataType::INT32", include: paddle/phi/common/data_type.h, only: port}
  - {from: "paddle::framework::proto::VarType_Type_INT64", to: "phi::DataType::INT64", include: paddle/phi/common/data_type.h, only: port}
  - {from: "paddle::framework::proto::VarType_Type_FP16", to: "phi::DataType::FLOAT16", include: paddle/phi/common/data_type.h, only: port}
  - {from: "paddle::framework::proto::VarType_Type_BF16", to: "phi::DataType::BFLOAT16", include: paddle/phi/common/data_type.h, only: port}
  - {from: "paddle::framework::proto::VarType_Type_FP32", to: "phi::DataType::FLOAT32", include: paddle/phi/common/data_type.h, only: port}
  - {from: "paddle::framework::proto::VarType_Type_FP64", to: "phi::DataType::FLOAT64", include: paddle/phi/common/data_type.h, only: port}
  - {from: "paddle::framework::proto::VarType_Type_COMPLEX64", to: "phi::DataType::COMPLEX64", include: paddle/phi/common/data_type.h, only: port}
  - {from: "paddle::framework::proto::VarType_Type_COMPLEX128", to: "phi::DataType::COMPLEX128", include: paddle/phi/common/data_type.h, only: port}

  # Element types.
  - {from: "paddle::platform::complex64", to: "compat::complex64", include: kernels/funcs/value_support.h, only: port}
  - {from: "paddle::platform::complex128", to: "compat::complex128", include: kernels/funcs/value_support.h, only: port}
  - {from: "paddle::framework::VisitDataType", to: VisitElementType, include: kernels/funcs/element_support.h, only: port}
  - {from: "paddle::framework::v1_8::VisitDataType", to: VisitRealType, include: kernels/funcs/element_support.h, only: port}
  - {from: "paddle::framework::VisitDataTypeSmall", to: VisitWideType, include: kernels/funcs/element_support.h, only: port}
  - {from: "paddle::framework::VisitDataTypeTiny", to: "phi::VisitDataTypeTiny", include: paddle/phi/core/utils/data_type.h, only: port}
  - {from: "paddle::framework::DataTypeTrait", to: "compat::DataTypeTrait", include: kernels/funcs/value_support.h, only: port, members: [DataType], example: [float]}
  - {from: "paddle::framework::ToDataType", to: "ToDataType", include: kernels/funcs/element_support.h, only: port}
  - {from: "paddle::framework::ToTypeIndex", to: "ToTypeIndex", include: kernels/funcs/element_support.h, only: port}
  - {from: "paddle::framework::IsComplex", to: IsComplex, include: kernels/funcs/port_support.h, only: port}
  - {from: "paddle::platform::raw_uint16_to_float16", to: "phi::dtype::raw_uint16_to_float16", include: paddle/phi/common/float16.h, only: port}
  - {from: "paddle::platform::raw_uint16_to_bfloat16", to: "phi::dtype::raw_uint16_to_bfloat16", include: paddle/phi/common/bfloat16.h, only: port}
  - {from: "paddle::platform::isfinite", to: "phi::dtype::isfinite", include: paddle/phi/common/data_type.h, only: port}
  - {from: "paddle::platform::isinf", to: "phi::dtype::isinf", include: paddle/phi/common/data_type.h, only: port}
  - {from: "paddle::platform::isnan", to: "phi::dtype::isnan", include: paddle/phi/common/data_type.h, only: port}

  # The framework's flags, as their defaults.
  - {from: "paddle::FLAGS_inner_op_parallelism", to: "0", only: port, by: flag}
  - {from: "fLB::FLAGS_cudnn_deterministic", to: "false", only: port, by: flag}
  - {from: "fLB::FLAGS_cudnn_batchnorm_spatial_persistent", to: "false", only: port, by: flag}
  - {from: "fLB::FLAGS_cudnn_exhaustive_search", to: "false", only: port, by: flag}
  - {from: "fLB::FLAGS_enable_cublas_tensor_op_math", to: "false", only: port, by: flag}

  # CUDA.
  - {from: PADDLE_ENFORCE, to: PADDLE_ENFORCE, include: paddle/phi/core/enforce.h, only: port}
  - {from: "paddle::framework::LoDOfVectors", to: "phi::LoD", include: paddle/phi/core/tensor_meta.h, only: port, members: [at, back]}
  - {from: "paddle::platform::CudnnWorkspaceHandle", to: "phi::DnnWorkspaceHandle", include: paddle/phi/backends/gpu/gpu_context.h, only: port}
  - {from: "paddle::framework::GetDefaultCUDAGenerator", to: "phi::DefaultCUDAGenerator", include: paddle/phi/core/generator.h, only: port}
  - {from: "paddle::platform::GetCUDADeviceCount", to: "phi::backends::gpu::GetGPUDeviceCount", include: paddle/phi/backends/gpu/gpu_info.h, only: port}
  - {from: "paddle::platform::GetCUDAComputeCapability", to: "phi::backends::gpu::GetGPUComputeCapability", include: paddle/phi/backends/gpu/gpu_info.h, only: port}
  - {from: "paddle::platform::GetCUDAMultiProcessors", to: "phi::backends::gpu::GetGPUMultiProcessors", include: paddle/phi/backends/gpu/gpu_info.h, only: port}
  - {from: "paddle::platform::GetCUDAMaxThreadsPerBlock", to: "phi::backends::gpu::GetGPUMaxThreadsPerBlock", include: paddle/phi/backends/gpu/gpu_info.h, only: port}
  - {from: "paddle::platform::GetCUDAMaxThreadsPerMultiProcessor", to: "phi::backends::gpu::GetGPUMaxThreadsPerMultiProcessor", include: paddle/phi/backends/gpu/gpu_info.h, only: port}
  - {from: "paddle::platform::DivUp", to: "compat::DivUp", include: kernels/funcs/gpu_support.h, only: port}
  - {from: "paddle::platform::GpuLaunchConfig", to: "compat::GpuLaunchConfig", include: kernels/funcs/gpu_support.h, only: port, members: [theory_thread_count]}
  - {from: "paddle::platform::GetGpuLaunchConfig1D", to: "compat::GetGpuLaunchConfig1D", include: kernels/funcs/gpu_support.h, only: port}
  - {from: "paddle::platform::RecordedCudaMalloc", to: "compat::CudaMallocOn", include: kernels/funcs/gpu_support.h, only: port}
  - {from: "paddle::platform::RecordedCudaFree", to: "compat::CudaFreeOn", include: kernels/funcs/gpu_support.h, only: port}
  - {from: "paddle::platform::GetGpuLaunchConfig2D", to: "compat::GetGpuLaunchConfig2D", include: kernels/funcs/gpu_support.h, only: port}
  - {from: "paddle::gpuError_t", to: cudaError_t, include: "<cuda_runtime.h>", only: port}
  - {from: "paddle::gpuEvent_t", to: "cudaEvent_t", include: "<cuda_runtime.h>", only: port}
  - {from: "paddle::gpuSuccess", to: "cudaSuccess", include: "<cuda_runtime.h>", only: port}

  # Memory and random numbers.
  - {from: "paddle::memory::AllocShared", to: "phi::memory_utils::AllocShared", include: paddle/phi/common/memory_utils.h, only: port}
  - {from: "paddle::memory::AllocationPtr", to: "phi::Allocator::AllocationPtr", include: paddle/phi/common/memory_utils.h, only: port}

  # Tensors, shapes and LoD.
  - {from: "paddle::framework::CPUVector", to: "std::vector", include: "<vector>", only: port}
  - {from: "paddle::framework::Tensor::type", to: dtype, only: port}
  - {from: "paddle::framework::ConvertToPhiContext", to: "compat::PhiContextOf", include: kernels/funcs/value_support.h, only: port, members: [TYPE], example: [float]}
  - {from: "paddle::framework::Tensor::saved_type", to: dtype, only: port}
  - {from: "paddle::framework::SliceRows", to: "compat::Slice", include: kernels/funcs/tensor_support.h, only: port}
  - {from: "paddle::framework::TensorCopy", to: "compat::TensorCopy", include: kernels/funcs/tensor_support.h, only: port}
  - {from: "paddle::framework::TensorCopySync", to: "compat::TensorCopySync", include: kernels/funcs/tensor_support.h, only: port}
  - {from: "paddle::framework::TensorToVector", to: "compat::TensorToVector", include: kernels/funcs/tensor_support.h, only: port}
  - {from: "paddle::framework::TensorFromVector", to: "compat::TensorFromVector", include: kernels/funcs/tensor_support.h, only: port}
  - {from: "paddle::framework::ConvertToLengthBasedLoD", to: "phi::ConvertToLengthBasedLoD", include: paddle/phi/core/lod_utils.h, only: port}
  - {from: "paddle::framework::CheckLoD", to: "compat::CheckLoD", include: kernels/funcs/lod_support.h, only: port}
  - {from: "paddle::framework::ConvertToOffsetBasedLoD", to: "compat::ConvertToOffsetBasedLoD", include: kernels/funcs/lod_support.h, only: port}
  - {from: "paddle::framework::GetSubLoDAndAbsoluteOffset", to: "compat::GetSubLoDAndAbsoluteOffset", include: kernels/funcs/lod_support.h, only: port}
  - {from: "paddle::framework::LoDToString", to: "compat::LoDToString", include: kernels/funcs/lod_support.h, only: port}
  - {from: "paddle::framework::AppendLoD", to: "phi::AppendLoD", include: paddle/phi/core/lod_utils.h, only: port}
  - {from: "paddle::framework::flatten_to_3d", to: "common::flatten_to_3d", include: paddle/common/ddim.h, only: port}

calls:
  - {from: "paddle::framework::Tensor::mutable_data", to: "phi::DeviceContext::Alloc", by: allocation, member: true}
  - {from: "paddle::framework::Tensor::type", arguments: 0, to: "$this.dtype()", only: rewrite, by: data-type, member: true, example: [x]}
  - {from: "paddle::framework::TensorCopy", arguments: 4, to: "phi::Copy($2, $0, $1, false, $3)", include: paddle/phi/core/tensor_utils.h, bare: true, example: [x, place, cpu, "&out"]}
  - {from: "paddle::framework::TensorCopy", arguments: 3, to: "phi::Copy($copy_context, $0, $1, false, $2)", include: paddle/phi/core/tensor_utils.h, only: rewrite, bare: true, example: [x, place, "&out"]}
  - {from: "paddle::framework::TensorCopySync", arguments: 3, to: "phi::Copy($copy_context, $0, $1, true, $2)", include: paddle/phi/core/tensor_utils.h, only: rewrite, bare: true, example: [x, place, "&out"]}
  - {from: "paddle::framework::TensorFromVector", arguments: 3, to: "phi::TensorFromVector$types($0, $1, $2)", include: paddle/phi/core/tensor_utils.h, bare: true, example: [values, cpu, "&out"]}
  - {from: "paddle::framework::TensorFromVector", arguments: 2, to: "phi::TensorFromVector$types($0, phi::CPUContext(), $1)", include: paddle/phi/core/tensor_utils.h, more_includes: [paddle/phi/backends/cpu/cpu_context.h], only: rewrite, bare: true, example: [values, "&out"]}
  - {from: "paddle::framework::TensorToVector", arguments: 3, to: "phi::TensorToVector$types($0, $1, $2)", include: paddle/phi/core/tensor_utils.h, bare: true, example: [x, cpu, "&values"]}
  - {from: "paddle::framework::TensorToVector", arguments: 2, to: "phi::TensorToVector$types($0, $copy_context, $1)", include: paddle/phi/core/tensor_utils.h, only: rewrite, bare: true, example: [x, "&values"]}
  - {from: "paddle::memory::Alloc", arguments: 2, when: takes-context, to: "phi::memory_utils::Alloc($0.GetPlace(), $1)", include: paddle/phi/common/memory_utils.h, example: [cpu, 8]}
  - {from: "paddle::framework::VisitDataType", arguments: 2, to: "phi::VisitDataType($0, $1)", include: paddle/phi/core/utils/data_type.h, only: rewrite, by: visit, bare: true, example: [type, Visitor()]}
  - {from: "paddle::framework::VisitDataTypeTiny", arguments: 2, to: "phi::VisitDataTypeTiny($0, $1)", include: paddle/phi/core/utils/data_type.h, only: rewrite, by: visit, bare: true, example: [type, Visitor()]}
  - {from: "paddle::platform::is_cpu_place", arguments: 1, to: "$0.GetType() == phi::AllocationType::CPU", negated: "$0.GetType() != phi::AllocationType::CPU", include: paddle/phi/common/place.h, bare: true, example: [place]}
  - {from: "paddle::platform::is_gpu_place", arguments: 1, to: "$0.GetType() == phi::AllocationType::GPU", negated: "$0.GetType() != phi::AllocationType::GPU", include: paddle/phi/common/place.h, bare: true, example: [place]}
  - {from: "paddle::platform::is_xpu_place", arguments: 1, to: "$0.GetType() == phi::AllocationType::XPU", negated: "$0.GetType() != phi::AllocationType::XPU", include: paddle/phi/common/place.h, bare: true, example: [place]}
  - {from: "paddle::platform::is_cuda_pinned_place", arguments: 1, to: "$0.GetType() == phi::AllocationType::GPUPINNED", negated: "$0.GetType() != phi::AllocationType::GPUPINNED", include: paddle/phi/common/place.h, bare: true, example: [place]}

  # Functions that return a DenseTensorMeta. The first row stands for your own.
  - {from: InferMeta, to: "phi::MetaTensor", only: rewrite, by: infer-meta}
  - {from: "pten::CreateInferMeta", to: "phi::CreateInferMeta", include: paddle/phi/infermeta/nullary.h, only: rewrite, by: infer-meta}
  - {from: "pten::UnchangedInferMeta", to: "phi::UnchangedInferMeta", include: paddle/phi/infermeta/unary.h, only: rewrite, by: infer-meta}
  - {from: "pten::CastInferMeta", to: "phi::CastInferMeta", include: paddle/phi/infermeta/unary.h, only: rewrite, by: infer-meta}
  - {from: "pten::ReshapeInferMeta", to: "phi::ReshapeInferMeta", include: paddle/phi/infermeta/unary.h, only: rewrite, by: infer-meta}
  - {from: "pten::FlattenInferMeta", to: "phi::FlattenInferMeta", include: paddle/phi/infermeta/unary.h, only: rewrite, by: infer-meta}
  - {from: "pten::ElementwiseInferMeta", to: "phi::ElementwiseRawInferMeta", include: paddle/phi/infermeta/binary.h, only: rewrite, by: infer-meta}
  - {from: "pten::DotInferMeta", to: "phi::DotInferMeta", include: paddle/phi/infermeta/binary.h, only: rewrite, by: infer-meta}
  - {from: "pten::MatmulInferMeta", to: "phi::MatmulInferMeta", include: paddle/phi/infermeta/binary.h, only: rewrite, by: infer-meta}
  - {from: "pten::ConcatInferMeta", to: "phi::ConcatInferMeta", include: paddle/phi/infermeta/multiary.h, only: rewrite, by: infer-meta}

  # Calls that only a port replaces.
  - {from: "phi::DenseTensor::mutable_data", to: "phi::DeviceContext::Alloc", only: port, by: allocation}
  - {from: "phi::DenseTensor::type", arguments: 0, to: "$this.dtype()", only: port, example: [x]}
  - {from: "paddle::framework::TensorCopy", arguments: 4, when: layout-is-set, to: "compat::TensorCopy($0, $1, $2, $3)", include: kernels/funcs/tensor_support.h, only: port, example: [x, place, cpu, "&out"]}
  - {from: "paddle::framework::Vector::Data", arguments: 1, to: "DataOn($object, $0)", include: kernels/funcs/device_vectors.h, only: port, example: [offsets, place]}
  - {from: "paddle::framework::Vector::CUDAData", arguments: 1, to: "DataOn($object, $0)", include: kernels/funcs/device_vectors.h, only: port, example: [offsets, place]}
  - {from: "paddle::framework::Vector::MutableData", arguments: 1, to: "HostData($object, $0)", include: kernels/funcs/port_support.h, only: port, example: [offsets, place]}
  - {from: "paddle::framework::Vector::MutableData", arguments: 1, when: launch-argument, to: "WrittenOnDevice($object, $0).data()", include: kernels/funcs/device_vectors.h, only: port, example: [offsets, place]}
  - {from: "paddle::framework::Vector::CUDAMutableData", arguments: 1, refusal: "what a device writes to a Vector is copied back after its launch, so make this call an argument of that launch; if nothing writes there, call CUDAData", only: port, example: [offsets, place]}
  - {from: "paddle::framework::Vector::CUDAMutableData", arguments: 1, when: launch-argument, to: "WrittenOnDevice($object, $0).data()", include: kernels/funcs/device_vectors.h, only: port, example: [offsets, place]}
  - {from: "paddle::framework::Vector::CUDAMutableData", arguments: 1, when: result-is-read, to: "UnwrittenDataOn($object, $0)", include: kernels/funcs/device_vectors.h, only: port, example: [offsets, place]}
  - {from: "paddle::framework::Vector::MutableData", arguments: 1, when: result-is-read, to: "UnwrittenDataOn($object, $0)", include: kernels/funcs/device_vectors.h, only: port, example: [offsets, place]}
  - {from: "paddle::framework::Tensor::Slice", arguments: 2, to: "compat::Slice($self, $0, $1)", include: kernels/funcs/tensor_support.h, only: port, example: [x, 0, 1]}
  - {from: "paddle::framework::Tensor::Split", arguments: 2, to: "compat::Split($self, $0, $1)", include: kernels/funcs/tensor_support.h, only: port, example: [x, 1, 0]}
  - {from: "paddle::framework::Tensor::Chunk", arguments: 2, to: "compat::Chunk($self, $0, $1)", include: kernels/funcs/tensor_support.h, only: port, example: [x, 2, 0]}
  - {from: "paddle::framework::GetLoDTensorOrSelectedRowsValueFromVar", arguments: 1, to: "ValuesIn(&($0))", include: kernels/funcs/tensor_kinds.h, only: port, example: [variable]}
  - {from: "paddle::framework::GetMutableLoDTensorOrSelectedRowsValueFromVar", arguments: 1, to: "ValuesIn($0)", include: kernels/funcs/tensor_kinds.h, only: port, example: ["&variable"]}
  - {from: "paddle::framework::TransDataType", arguments: 4, to: "CastElements($2, $1, $3)", include: kernels/funcs/element_support.h, only: port, example: [key, key, x, "&out"]}
  - {from: "paddle::framework::TensorContainsNAN", arguments: 2, to: "TestAllElements<NumberTest::kNan>($0, $1)", include: kernels/funcs/element_support.h, only: port, example: [x, "&out"]}
  - {from: "paddle::framework::TensorContainsInf", arguments: 2, to: "TestAllElements<NumberTest::kInf>($0, $1)", include: kernels/funcs/element_support.h, only: port, example: [x, "&out"]}
  - {from: "paddle::framework::TensorIsfinite", arguments: 2, to: "TestAllElements<NumberTest::kFinite>($0, $1)", include: kernels/funcs/element_support.h, only: port, example: [x, "&out"]}
  - {from: "paddle::framework::TransComplexToReal", arguments: 4, to: "CastElements($2, TypeOnPlace{$0, $2.place()}, $3)", include: kernels/funcs/element_support.h, only: port, example: [type, type, x, "&out"]}
  - {from: "paddle::framework::TensorContainsNANV2", arguments: 2, to: "TestEachElement<NumberTest::kNan>($0, $1)", include: kernels/funcs/element_support.h, only: port, example: [x, "&out"]}
  - {from: "paddle::framework::TensorContainsInfV2", arguments: 2, to: "TestEachElement<NumberTest::kInf>($0, $1)", include: kernels/funcs/element_support.h, only: port, example: [x, "&out"]}
  - {from: "paddle::framework::TensorIsfiniteV2", arguments: 2, to: "TestEachElement<NumberTest::kFinite>($0, $1)", include: kernels/funcs/element_support.h, only: port, example: [x, "&out"]}
  - {from: "paddle::framework::Async", arguments: 1, to: "std::async(std::launch::async, $0)", include: "<future>", only: port, example: [Task]}
  - {from: "paddle::framework::Generator::GetIsInitPy", arguments: 0, to: "true", only: port, example: [generator]}
  - {from: "paddle::framework::DDim::reshape", arguments: 1, to: "compat::Reshape($object, $0)", include: kernels/funcs/value_support.h, only: port, example: [shape, values]}
  - {from: "paddle::framework::DDim::transpose", arguments: 1, to: "compat::Transpose($object, $0)", include: kernels/funcs/value_support.h, only: port, example: [shape, values]}
  - {from: BOOST_GET, arguments: 2, when: takes-place-type, to: "PlaceAs<$0>($1)", include: kernels/funcs/port_support.h, only: port, example: [CpuPlace, place]}
  - {from: BOOST_GET_CONST, arguments: 2, when: takes-place-type, to: "PlaceAs<$0>($1)", include: kernels/funcs/port_support.h, only: port, example: [CpuPlace, place]}
  - {from: BOOST_GET_MUTABLE, arguments: 2, when: takes-place-type, to: "PlaceAs<$0>($1)", include: kernels/funcs/port_support.h, only: port, example: [CpuPlace, place]}
  - {from: "paddle::platform::places_are_same_class", arguments: 2, to: "$0.GetType() == $1.GetType()", negated: "$0.GetType() != $1.GetType()", include: paddle/phi/common/place.h, only: port, example: [place, place]}
  - {from: "paddle::framework::Vector::Extend", arguments: 2, to: "Extend($object, $0, $1)", include: kernels/funcs/port_support.h, only: port, example: [offsets, "values.begin()", "values.end()"]}
  - {from: "paddle::platform::is_custom_place", arguments: 1, to: "$0.GetType() == phi::AllocationType::CUSTOM", negated: "$0.GetType() != phi::AllocationType::CUSTOM", include: paddle/phi/common/place.h, only: port, example: [place]}
  - {from: "paddle::platform::is_npu_place", arguments: 1, to: "$0.GetType() == phi::AllocationType::CUSTOM", negated: "$0.GetType() != phi::AllocationType::CUSTOM", include: paddle/phi/common/place.h, only: port, example: [place]}
  - {from: "paddle::platform::is_same_place", arguments: 2, to: "$0 == $1", negated: "$0 != $1", include: paddle/phi/common/place.h, only: port, example: [place, place]}
  - {from: "paddle::framework::TransToProtoVarType", arguments: 1, to: "$0", only: port, example: [phi_type]}
  - {from: "paddle::framework::TransToPhiDataType", arguments: 1, to: "$0", only: port, example: [type]}
  - {from: "paddle::framework::ToPhiLayout", arguments: 1, to: "$0", only: port, example: [layout]}
  - {from: "paddle::platform::CUDADeviceContext::GetCUDAMaxGridDimSize", arguments: 0, to: "MaxGridSize($object)", include: kernels/funcs/gpu_support.h, only: port, example: [gpu]}
  - {from: "paddle::platform::RoundToPowerOfTwo", arguments: 1, to: "static_cast<int>(phi::backends::gpu::RoundToPowerOfTwo($0))", include: paddle/phi/backends/gpu/gpu_launch_config.h, only: port, example: [3]}
  - {from: "paddle::framework::GradVarName", arguments: 1, to: 'std::string($0) + "@GRAD"', include: "<string>", only: port, example: [text]}
  - {from: OP_INOUT_CHECK, arguments: 4, to: 'PADDLE_ENFORCE_EQ($0, true, common::errors::NotFound("%s %s of operator %s is missing.", $1, $2, $3))', include: paddle/phi/core/enforce.h, only: port, example: [true, text, text, text]}
  - {from: PADDLE_ENFORCE_CUDA_SUCCESS, arguments: 1, drops_rest: true, to: "PADDLE_ENFORCE_GPU_SUCCESS($0)", include: paddle/phi/core/enforce.h, only: port, example: [cudaSuccess]}
  - {from: PADDLE_RETRY_CUDA_SUCCESS, arguments: 1, to: "PADDLE_ENFORCE_GPU_SUCCESS($0)", include: paddle/phi/core/enforce.h, only: port, example: [cudaSuccess]}
  - {from: CUDNN_ENFORCE, arguments: 1, to: "PADDLE_ENFORCE_GPU_SUCCESS($0)", include: paddle/phi/core/enforce.h, only: port, example: [cudaSuccess]}
  - {from: PADDLE_ENFORCE_CUDA_LAUNCH_SUCCESS, arguments: 1, to: "PADDLE_ENFORCE_GPU_SUCCESS(cudaGetLastError())", include: paddle/phi/core/enforce.h, only: port, example: ['"cuda"']}
  - {from: "paddle::string::to_string", arguments: 1, to: 'paddle::string::Sprintf("%s", $0)', include: paddle/utils/string/printf.h, only: port, example: [shape]}
  - {from: PADDLE_MAY_THROW, arguments: 0, to: "noexcept(false)", only: port}
  - {from: "boost::get", arguments: 1, when: takes-place, to: "PlaceAs$types($0)", include: kernels/funcs/port_support.h, only: port, example: ["<CpuPlace>", place]}

# Only `rewrite` reads these. A port includes what its rows need.
headers:
  - {from: paddle/fluid/framework/tensor.h, to: paddle/phi/core/dense_tensor.h, names: [Tensor, ReshapeToMatrix]}
  - {from: paddle/fluid/framework/lod_tensor.h, to: paddle/phi/core/dense_tensor.h, names: [LoDTensor, LoD, ToAbsOffset]}
  - {from: paddle/fluid/framework/ddim.h, to: paddle/common/ddim.h, names: [DDim, make_ddim, slice_ddim, product, vectorize, stride, stride_numel, flatten_to_2d]}
  - {from: paddle/fluid/framework/eigen.h, to: paddle/phi/kernels/funcs/eigen/common.h, names: [EigenTensor, EigenMatrix, EigenVector, EigenScalar, EigenDim, To32BitIndex]}
  - {from: paddle/fluid/framework/tensor_util.h, to: paddle/phi/core/tensor_utils.h, names: [TensorCopy, TensorCopySync, TensorFromVector, TensorToVector, GetValue]}
  - {from: paddle/fluid/framework/data_type.h, to: paddle/phi/core/utils/data_type.h, names: [Type, VisitDataType, DataTypeToString, SizeOfType]}
  - {from: paddle/fluid/framework/selected_rows.h, to: paddle/phi/core/selected_rows.h, names: [SelectedRows]}
  - {from: paddle/fluid/framework/data_layout.h, to: paddle/common/layout.h, names: [DataLayout, StringToDataLayout]}
  - {from: paddle/fluid/framework/generator.h, to: paddle/phi/core/generator.h, names: [Generator, GetCPURandomEngine, DefaultCPUGenerator, GetDefaultCUDAGenerator]}
  - {from: paddle/fluid/framework/mixed_vector.h, to: paddle/phi/core/mixed_vector.h, names: [Vector]}
  - {from: paddle/fluid/platform/device_context.h, to: paddle/phi/backends/cpu/cpu_context.h, names: [DeviceContext, CPUDeviceContext, CUDADeviceContext, DeviceContextPool]}
  - {from: paddle/fluid/platform/enforce.h, to: paddle/phi/core/enforce.h, names: [BOOST_GET, BOOST_GET_CONST]}
  - {from: paddle/fluid/platform/errors.h, to: paddle/common/errors.h, names: [InvalidArgument, NotFound]}
  - {from: paddle/fluid/platform/complex.h, to: paddle/phi/common/complex.h, names: [complex]}
  - {from: paddle/fluid/platform/float16.h, to: paddle/phi/common/float16.h, names: [float16]}
  - {from: paddle/fluid/platform/bfloat16.h, to: paddle/phi/common/bfloat16.h, names: [bfloat16]}
  - {from: paddle/fluid/platform/hostdevice.h, to: paddle/common/hostdevice.h}
  - {from: paddle/fluid/platform/for_range.h, to: paddle/phi/kernels/funcs/for_range.h, names: [ForRange]}
  - {from: paddle/fluid/platform/transform.h, to: paddle/phi/common/transform.h, names: [Transform]}
  - {from: paddle/fluid/platform/place.h, to: paddle/phi/common/place.h, names: [Place, CPUPlace, CUDAPlace, is_cpu_place, is_gpu_place]}
  - {from: paddle/fluid/platform/macros.h, to: paddle/common/macros.h}
  - {from: paddle/fluid/platform/cpu_info.h, to: paddle/phi/backends/cpu/cpu_info.h, names: [MayIUse, cpu_isa_t, isa_any, avx, avx2, avx512f]}
  - {from: paddle/fluid/memory/malloc.h, to: paddle/phi/common/memory_utils.h, names: [Alloc]}
  - {from: paddle/fluid/memory/memcpy.h, to: paddle/phi/common/memory_utils.h, names: [Copy]}
  - {from: paddle/fluid/string/printf.h, to: paddle/utils/string/printf.h}
