# The parts of fluid that are not ported, with what to do without them. `headers` are shell patterns
# below paddle/fluid, and stand for all names that only they declare. `names` are below `paddle::`.
# A part that `stands_alone` needs nothing of fluid's library, so its headers work on the runtime.
# The test ApiNames demands that each entry of fluid_names.txt is either ported or here.
- part: "the small utilities of Paddle's own"
  advice: "it needs nothing else, so name your old Paddle's include folder with -I, or copy the header into your project, and it is ported as your own code"
  stands_alone: true
  headers: [framework/blocking_queue.h, framework/channel.h, framework/conv_search_cache.h,
    framework/inlined_vector.h, framework/operator_kernel_configs.h, framework/rw_lock.h,
    framework/scope_guard.h, framework/tuple.h, framework/unroll_array_ops.h,
    platform/aligned_vector.h, platform/cudnn_desc.h, platform/fast_divmod.h,
    platform/function_traits.h, platform/lock_guard_ptr.h, platform/resource_pool.h,
    string/pretty_log.h, string/tinyformat/*]

- part: "fluid's support for other devices and libraries than the CPU and CUDA"
  advice: "put that code under an #ifdef, or leave its file out"
  headers: ["platform/*npu*", "platform/xpu*", "platform/mkldnn_*", "platform/miopen_*",
    platform/ngraph_helper.h, platform/stream/npu_stream.h, "platform/dynload/hip*",
    platform/dynload/miopen.h, "platform/dynload/roc*", platform/dynload/tensorrt.h]
  names: >-
    DEFINE_NPU_STATUS_TYPE PADDLE_ENFORCE_NPU_SUCCESS framework::NPUAttribute
    framework::NPUAttributeMap framework::Tensor::format framework::Tensor::set_format
    platform::BlobMap platform::KeyBlob platform::ShapeBlob platform::MKLDNNDeviceContext
    platform::MKLDNNDeviceContextThreadLocals platform::NPUDeviceContext
    platform::NPUPinnedDeviceContext platform::XPUDeviceContext platform::get_cur_mkldnn_session_id
    platform::get_cur_paddle_data_layout platform::kMKLDNNSessionID_CacheClearing
    platform::kMKLDNNSessionID_Default platform::set_cur_input_shape_cache_capacity
    platform::set_cur_input_shape_str platform::set_cur_mkldnn_session_id
    platform::set_cur_paddle_data_layout platform::NPUPinnedPlace platform::NPUPlace
    platform::XPUPlace platform::is_npu_pinned_place

- part: "fluid's communication between devices and machines"
  advice: "split the operator there, and call paddle.distributed between the halves"
  headers: ["framework/fleet/*", "framework/heter_*", framework/process_mesh_desc.h,
    imperative/all_reduce.h, "imperative/*cl_context.h", imperative/gloo_context.h,
    imperative/parallel_context.h, imperative/reducer.h, "platform/*cl_helper.h",
    platform/collective_helper.h, platform/gen_comm_id_helper.h, platform/gloo_context.h,
    "platform/dynload/*ccl.h"]
  names: >-
    platform::CUDADeviceContext::nccl_comm platform::CUDADeviceContext::set_nccl_comm

- part: "fluid's loader of shared libraries"
  advice: "include the library's own header, call it without `platform::dynload::`, and link it with -l"
  headers: ["platform/dynload/*", platform/device_code.h]

- part: "fluid's profiler and counters"
  advice: "drop the call, and use paddle.profiler, which times each operator"
  headers: [imperative/profiler.h, platform/cuda_profiler.h, platform/device_tracer.h,
    platform/event.h, platform/monitor.h, platform/profiler_helper.h]
  names: >-
    platform::DisableProfiler platform::DummyKernelAndEvent platform::EnableProfiler
    platform::EventItem platform::EventList platform::EventSortingKey platform::GetAllEvents
    platform::GetTracerOption platform::IsProfileEnabled platform::ListenerId platform::Mark
    platform::MemEvenRecorder platform::MemoryProfierReport platform::NvprofDisableRecordEvent
    platform::NvprofEnableRecordEvent platform::OpName platform::OverHead platform::PopEvent
    platform::PopMemEvent platform::ProfilerState platform::PushEvent platform::PushMemEvent
    platform::RecordBlock platform::RecordRPCEvent platform::ResetProfiler
    platform::SetProfileListener platform::SetTracerOption platform::ShouldSendProfileState
    platform::TracerOption platform::kDisableProfiler platform::kEnableProfiler

- part: "fluid's reading and saving of data"
  advice: "load the data in Python, and pass it as an input"
  headers: [framework/archive.h, "framework/data_feed*", framework/data_set.h,
    framework/dataset_factory.h, framework/dlpack_tensor.h, "framework/feed_fetch_*",
    "framework/io/*", framework/reader.h, framework/save_load_util.h, framework/tensor_stream.h,
    imperative/data_loader.h]
  names: >-
    PADDLE_THROW_EOF framework::DeserializeFromStream framework::SerializeToStream
    framework::TensorFromDLPack framework::TensorFromStream framework::TensorToStream
    framework::InferShapeContext::GetReaderDims framework::InferShapeContext::GetRepeatedDims
    framework::InferShapeContext::SetReaderDims framework::InferShapeContext::SetRepeatedDims
    platform::EOFException string::LineFileReader

- part: "fluid's allocators"
  advice: "take memory from memory::Alloc, or from a temporary tensor"
  headers: ["memory/allocation/*_*", "memory/detail/*"]
  names: >-
    PADDLE_THROW_BAD_ALLOC framework::Tensor::ResetHolderWithType memory::Allocator memory::Release
    memory::allocation::AlignedPtrOffset memory::allocation::AlignedSize
    memory::allocation::AllocationDeleter memory::allocation::Allocator
    memory::allocation::BadAlloc platform::Alignment platform::CUDAPinnedMaxAllocSize
    platform::CUDAPinnedMaxChunkSize platform::CUDAPinnedMinChunkSize platform::CpuMaxAllocSize
    platform::CpuMaxChunkSize platform::CpuMinChunkSize platform::CpuTotalPhysicalMemory
    platform::NPUPinnedMaxAllocSize platform::NPUPinnedMaxChunkSize platform::NPUPinnedMinChunkSize
    platform::CudnnWorkspaceHandle::ReallocWorkspace platform::EmptyCache
    platform::GpuAvailableMemToAlloc platform::GpuInitAllocSize platform::GpuMaxAllocSize
    platform::GpuMaxChunkSize platform::GpuMinChunkSize platform::GpuReallocSize
    platform::IsCudaMallocRecorded platform::RecordedCudaMallocSize platform::RecordedCudaMemGetInfo

- part: "fluid's streams and events"
  advice: "use the device context's stream() with CUDA's own calls"
  headers: [platform/cuda_resource_pool.h, "platform/device_event*", "platform/stream/*",
    platform/stream_callback_manager.h, "platform/details/*"]
  names: >-
    platform::CUDAContext platform::CUDADeviceContext::RecordEvent
    platform::CUDADeviceContext::ResetDefaultContext
    platform::CUDADeviceContext::ResetThreadContext platform::CUDADeviceContext::context

- part: "fluid's conversions of a kernel's inputs"
  advice: "copy with TensorCopy, cast with TransDataType, and transpose with math::Transpose"
  headers: [framework/data_device_transform.h, framework/data_layout_transform.h,
    framework/data_transform.h]
  names: >-
    framework::KernelTypePair framework::NeedTransform
    framework::NeedTransformDataType framework::NeedTransformLayout
    framework::PromoteTypesIfComplexExists

- part: "the settings of fluid's process"
  advice: "drop the call, and use an attribute, or an environment variable that you read yourself"
  headers: [framework/version.h, imperative/flags.h, platform/cpu_helper.h,
    platform/denormal.h, platform/flags.h, platform/init.h]
  names: >-
    platform::AllowTF32Cublas platform::AllowTF32Cudnn platform::SetAllowTF32Cublas
    platform::SetAllowTF32Cudnn platform::allow_tf32_cudnn platform::DeviceContextPool::Init
    platform::DeviceContextPool::SetPool platform::DeviceContextPool::size
    platform::GetSelectedDevices

- part: "fluid's helpers for text and printing"
  advice: "use std::string, std::string_view or string::Sprintf"
  headers: [platform/lodtensor_printer.h, string/piece.h]
  names: >-
    framework::Dim::to_string framework::PrintOptions string::Fprintf string::HumanReadableSize
    string::Printf string::count_nonspaces string::count_spaces string::ends_with
    string::format_string_append string::str_to_float

- part: "fluid's programs, graphs and executors"
  advice: "a kernel gets only tensors and attributes, so do that work in Python around the operator"
  headers: ["framework/c/*", "framework/custom_*", "framework/details/*", "framework/device_worker*",
    "framework/*executor*", framework/garbage_collector.h, "framework/ir/*", framework/load_op_lib.h,
    framework/op_call_stack.h, framework/op_compatible_info.h, framework/op_def_api.h,
    framework/op_meta_info_helper.h, framework/op_version_proto.h, "framework/program_*",
    framework/proto_desc.h, framework/prune.h, framework/python_headers.h, "framework/scope*",
    "framework/trainer*", framework/transfer_scope_cache.h, framework/unused_var_check.h,
    framework/variable_helper.h, "imperative/*"]
  names: >-
    framework::ExecutionContext::Context framework::ExecutionContext::DebugString
    framework::ExecutionContext::InNameList framework::RuntimeContext
    framework::Tensor::InplaceVersionCounter framework::Tensor::ShareInplaceVersionCounterWith
    framework::TensorInplaceVersion framework::Variable::BumpInplaceVersion
    framework::Variable::CurrentInplaceVersion framework::Variable::InplaceVersionCounter

- part: "what describes and registers an operator"
  advice: "registrations, makers and GetExpectedKernelType may use what the runtime has of it; in a kernel or InferShape, use an attribute or a constant"
  headers: [framework/block_desc.h, framework/inplace_op_inference.h, framework/library_type.h,
    framework/no_need_buffer_vars_inference.h, framework/op_desc.h, framework/op_info.h,
    framework/op_registry.h, framework/op_version_registry.h, framework/var_desc.h,
    framework/var_type_inference.h]
  names: >-
    framework::Attribute framework::AttributeMap framework::AttrTypeID
    framework::DefaultValueSetter framework::EnumInContainer framework::EqualGreaterThanChecker
    framework::ExtractAttribute framework::GetAttrValue framework::GreaterThanChecker
    framework::OpAttrChecker framework::DefaultGradOpDescMaker framework::DefaultGradOpMaker
    framework::EmptyGradOpMaker framework::GradOpDescMakerBase::CreateOp framework::GradOpPtr
    framework::SingleGradOpMaker::GradOpBaseMakerBase framework::KernelTypeToString
    framework::OpKernelType::Hash framework::OpKernelType::customized_type_value_
    framework::OpKernelType::data_layout_ framework::OpKernelType::data_type_
    framework::OpKernelType::hash_key framework::OpKernelType::kCustomizeBits
    framework::OpKernelType::kDefaultCustomizedTypeValue framework::OpKernelType::kLayoutBits
    framework::OpKernelType::kLibBits framework::OpKernelType::kPlaceBits
    framework::OpKernelType::kPrimaryDTypeBits framework::OpKernelType::library_type_
    framework::OpKernelType::place_ framework::OpProtoAndCheckerMaker::OpCreationCallstackAttrName
    framework::OpProtoAndCheckerMaker::OpDeviceAttrName
    framework::OpProtoAndCheckerMaker::OpNamescopeAttrName
    framework::OpProtoAndCheckerMaker::OpWithQuantAttrName framework::OpRole
    framework::GradOriginalVarName framework::OpSupportGPU framework::OperatorBase
    framework::OperatorWithKernel framework::InferShapeVarPtr
    framework::kAllKernelsMustComputeRuntimeShape framework::kEmptyVarName
    framework::kEnableCacheRuntimeContext framework::kGradVarSuffix framework::kGradVarSuffixSize
    framework::kKernelPriority framework::kLoadedVarSuffix framework::kNewGradSuffix
    framework::kTempVarName framework::kZeroVarSuffix framework::DygraphGradOpMakerFN
    framework::GradOpMakerFN framework::InferInplaceOpFN
    framework::InferNoNeedBufferVarsFN framework::InferShapeFN
    framework::InferVarTypeFN framework::InplacePair framework::OpCreator
    framework::VariableNameMap framework::VariableValueMap operators::GradOpPtr

- part: "fluid's other kinds of variable than tensors and SelectedRows"
  advice: "use a list of tensors, and test a Variable with IsType"
  headers: [framework/lod_rank_table.h, framework/lod_tensor_array.h]
  names: >-
    framework::IsRegisteredVarType framework::IsType framework::ToVarType
    framework::TypeIndexToVarTraitId framework::VarTraitIdToTypeIndex framework::VarTypeRegistry

- part: "fluid's rarer functions of a LoD"
  advice: "a LoD is a vector of vectors of offsets, so write that loop in your own code"
  names: >-
    framework::CheckAbsLoD framework::LoDTensor::MergeLoDTensor
    framework::LoDTensor::SplitLoDTensor framework::LodExpand framework::SliceInLevel

- part: "the state of fluid's random generators"
  advice: "draw from GetCPURandomEngine, or seed an engine of your own with Random64"
  names: >-
    framework::Generator::GetState framework::Generator::SetCPUEngine
    framework::Generator::SetIsInitPy framework::Generator::SetState
    framework::Generator::get_device_id framework::GeneratorState framework::GetRandomSeed
    framework::OpDefaultCPUEngine

- part: "fluid's pools of threads"
  advice: "use framework::Async or std::async"
  names: >-
    framework::AsyncIO framework::ExceptionHandler framework::ThreadPool framework::ThreadPoolIO

- part: "fluid's wrappers of CUDA and its libraries"
  advice: "call the library itself, with the handle or the stream that the device context gives"
  names: >-
    framework::ExecutionContext::GetKernelConfig framework::KernelConfig
    framework::OpKernelConfigsMap platform::ActivationMode platform::CublasHandleHolder
    platform::GetCUDADriverVersion platform::GetCUDARuntimeVersion
    platform::GetGpuMaxGridDimSize platform::GpuMemcpyPeerAsync platform::GpuMemcpyPeerSync
    platform::GpuMemoryUsage platform::StringToActivationMode
    platform::TensorCoreAvailable platform::cublasGetErrorString platform::cudnnGetErrorString
    platform::curandGetErrorString platform::cusolverGetErrorString

- part: "fluid's dispatch on kinds of place"
  advice: "ask with is_cpu_place and is_gpu_place, and name the context's type"
  names: >-
    platform::CUDAPinnedDeviceContext platform::DefaultDeviceContextType platform::DeviceType
    platform::IsCPUPlace platform::IsCUDAPinnedPlace platform::IsCUDAPlace
    platform::IsNPUPinnedPlace platform::IsNPUPlace platform::IsXPUPlace platform::Place2DeviceType
    platform::PlaceList platform::PlaceVisitorWrapper platform::VisitPlace platform::kCPU
    platform::kCUDA platform::kNPU platform::kXPU

- part: "the machinery of fluid's errors"
  advice: "raise with PADDLE_ENFORCE or PADDLE_THROW, and read what() of what you catch"
  names: >-
    DEFINE_SAFE_BOOST_GET END_HANDLE_THE_ERROR HANDLE_THE_ERROR PADDLE_THROW_ERROR platform::Code
    platform::EnforceNotMet::error_str platform::EnforceNotMet::set_error_str
    platform::EnforceNotMet::simple_error_str platform::GetCudaErrorWebsite
    platform::GetCurrentTraceBackString platform::GetErrorMsgUrl platform::GetErrorSumaryString
    platform::GetExternalErrorMsg platform::GetTraceBackString platform::ReplaceComplexTypeStr
    platform::SimplifyDemangleStr platform::SimplifyErrorTypeFormat platform::build_ex_string
    platform::build_npu_error_msg platform::build_nvidia_error_msg platform::build_rocm_error_msg
    platform::demangle platform::hiprandGetErrorString platform::is_error platform::retry_sleep
    platform::rocblasGetErrorString platform::throw_on_error

- part: "the functions of fluid's half and complex types that only their argument finds here"
  advice: "call it without `platform::`"
  names: >-
    platform::abs platform::log platform::pow platform::sqrt platform::tanh

- part: "what fluid's headers define for their own use"
  advice: "copy its few lines from the header of your release into your code"
  names: >-
    CUDA_ATOMIC_WRAPPER USE_CUDA_ATOMIC PADDLE_CLANG_VER PADDLE_GNUC_VER PADDLE_CUDA_BF16
    PADDLE_WITH_CUDA_OR_HIP_COMPLEX PADDLE_WITH_CUDA_OR_HIP_COMPLEX128
    PADDLE_WITH_CUDA_OR_HIP_COMPLEX64 framework::Array::at framework::Dim::BaseClass framework::Tensor32BitIndex
    framework::TesnorToVector framework::To32BitDims framework::Vector::Handle
    framework::dynamic_dim_assign framework::static_dim_assign platform::ChangeThreadNum
    platform::ForRangeElemwiseOp platform::ForRangeElemwiseOpGridIsOne platform::Infinity
    platform::add_to_high_half platform::add_to_low_half platform::max platform::min
    platform::raw_uint16_to_complex128 platform::raw_uint16_to_complex64
