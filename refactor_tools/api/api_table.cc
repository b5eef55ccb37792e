#include "api/api_table.h"

#include "api/api_rows.h"

namespace fluid2phi {
namespace {

using header::kDataTypeUtils;
using header::kDenseTensor;
using header::kElementSupport;
using header::kEnforce;
using header::kGpuSupport;
using header::kTensorSupport;
using header::kValueSupport;
constexpr char kLodUtils[] = "\"paddle/phi/core/lod_utils.h\"";
constexpr char kDDim[] = "\"paddle/common/ddim.h\"";
constexpr char kLayout[] = "\"paddle/common/layout.h\"";
constexpr char kDataType[] = "\"paddle/phi/common/data_type.h\"";
constexpr char kPlace[] = "\"paddle/phi/common/place.h\"";
constexpr char kGenerator[] = "\"paddle/phi/core/generator.h\"";
constexpr char kMemoryUtils[] = "\"paddle/phi/common/memory_utils.h\"";
constexpr char kGpuInfo[] = "\"paddle/phi/backends/gpu/gpu_info.h\"";
constexpr char kLaunchConfig[] =
    "\"paddle/phi/backends/gpu/gpu_launch_config.h\"";
constexpr char kTensorUtils[] = "\"paddle/phi/core/tensor_utils.h\"";

#define DATA_TYPE(legacy, phi_name)                                         \
  {"framework::proto::VarType::" #legacy, "phi::DataType::" #phi_name,      \
   kDataType},                                                              \
  {                                                                         \
    "framework::proto::VarType_Type_" #legacy, "phi::DataType::" #phi_name, \
        kDataType                                                           \
  }

constexpr ApiRow kRows[] = {
    {"framework::Tensor", "phi::DenseTensor", kDenseTensor},
    {"framework::LoDTensor", "phi::DenseTensor", kDenseTensor},
    {"framework::LoD", "phi::LoD", kDenseTensor},
    {"framework::Vector", "std::vector", "<vector>"},
    {"framework::CPUVector", "std::vector", "<vector>"},
    {"framework::Vector::Data", "HostData($T, $0)", header::kSupport, 1},
    {"framework::Vector::MutableData", "HostData($T, $0)", header::kSupport, 1},
    {"framework::Vector::CUDAData", "DeviceCopy($T, $0).data()", kGpuSupport,
     1},
    {"framework::Vector::CUDAMutableData", "DeviceCopy($T, $0).data()",
     kGpuSupport, 1},
    {"framework::Tensor::dims", "dims"},
    {"framework::Tensor::place", "place"},
    {"framework::Tensor::type", "dtype"},
    {"framework::Tensor::saved_type", "dtype"},
    {"framework::Tensor::layout", "layout"},
    {"framework::Tensor::set_layout", "set_layout"},
    {"framework::Tensor::Resize", "Resize"},
    {"framework::Tensor::ShareDataWith", "ShareDataWith"},
    {"framework::Tensor::ShareBufferWith", "ShareBufferWith"},
    {"framework::Tensor::Slice", "compat::Slice($O, $0, $1)", kTensorSupport,
     2},
    {"framework::SliceRows", "compat::Slice", kTensorSupport},
    {"framework::Tensor::Split", "compat::Split($O, $0, $1)", kTensorSupport,
     2},
    {"framework::Tensor::Chunk", "compat::Chunk($O, $0, $1)", kTensorSupport,
     2},
    {"framework::Tensor::set_type", "set_type"},
    {"framework::LoDTensor::set_lod", "set_lod"},
    {"framework::ReshapeToMatrix", "phi::ReshapeToMatrix", kTensorUtils},
    // Right for CPU and GPU kernels, which is all that a port has.
    {"framework::GetValue", "phi::GetValue", kTensorUtils},
    {"framework::ToAbsOffset", "ToAbsOffset", header::kSupport},
    {"framework::TensorCopy", "phi::Copy($2, $0, $1, false, $3)", kTensorUtils,
     4},
    {"framework::TensorCopy", "compat::TensorCopy", kTensorSupport},
    {"framework::TensorCopySync", "compat::TensorCopySync", kTensorSupport},
    {"framework::TensorFromVector", "phi::TensorFromVector($0, $1, $2)",
     kTensorUtils, 3},
    {"framework::TensorToVector", "phi::TensorToVector($0, $1, $2)",
     kTensorUtils, 3},
    {"framework::TensorToVector", "compat::TensorToVector", kTensorSupport},
    {"framework::TensorFromVector", "compat::TensorFromVector", kTensorSupport},
    {"framework::TensorFromArray", "phi::TensorFromArray($0, $1, $2, $3)",
     kTensorUtils, 4},

    {"framework::SelectedRows", "phi::SelectedRows", header::kSelectedRows},
    {"framework::SelectedRows::value", "value"},
    {"framework::SelectedRows::mutable_value", "mutable_value"},
    {"framework::SelectedRows::rows", "rows"},
    {"framework::SelectedRows::mutable_rows", "mutable_rows"},
    {"framework::SelectedRows::place", "place"},
    {"framework::SelectedRows::GetCompleteDims", "GetCompleteDims"},
    {"framework::Variable", "phi::TensorBase", kDenseTensor},
    {"framework::GetLoDTensorOrSelectedRowsValueFromVar", "ValuesIn(&($0))",
     header::kTensorKinds, 1},
    {"framework::GetMutableLoDTensorOrSelectedRowsValueFromVar", "ValuesIn($0)",
     header::kTensorKinds, 1},
    {"framework::ToTypeName", "KindName", header::kTensorKinds},
    {"framework::VarTypeTrait", "KindTrait", header::kTensorKinds},
    {"framework::VarTypeTrait::kId", "kId"},
    {"framework::proto::VarType::LOD_TENSOR", "kDenseKind",
     header::kTensorKinds},
    {"framework::proto::VarType::SELECTED_ROWS", "kRowsKind",
     header::kTensorKinds},

    {"framework::ConvertToLengthBasedLoD", "phi::ConvertToLengthBasedLoD",
     kLodUtils},
    {"framework::AppendLoD", "phi::AppendLoD", kLodUtils},
    {"framework::OpKernelType", "TypeOnPlace", kElementSupport},
    {"framework::TransDataType", "CastElements($2, $1, $3)", kElementSupport,
     4},
    {"framework::TensorContainsNAN",
     "TestAllElements<NumberTest::kNan>($0, $1)", kElementSupport, 2},
    {"framework::TensorContainsInf",
     "TestAllElements<NumberTest::kInf>($0, $1)", kElementSupport, 2},
    {"framework::TensorIsfinite",
     "TestAllElements<NumberTest::kFinite>($0, $1)", kElementSupport, 2},
    {"framework::TensorContainsNANV2",
     "TestEachElement<NumberTest::kNan>($0, $1)", kElementSupport, 2},
    {"framework::TensorContainsInfV2",
     "TestEachElement<NumberTest::kInf>($0, $1)", kElementSupport, 2},
    {"framework::TensorIsfiniteV2",
     "TestEachElement<NumberTest::kFinite>($0, $1)", kElementSupport, 2},
    // Their defaults.
    {"FLAGS_inner_op_parallelism", "0", ""},
    {"fLB::FLAGS_cudnn_deterministic", "false", ""},
    {"fLB::FLAGS_enable_cublas_tensor_op_math", "false", ""},
    {"framework::Async", "std::async(std::launch::async, $0)", "<future>", 1},

    {"memory::Copy", "phi::memory_utils::Copy", kMemoryUtils},
    {"memory::Alloc", "phi::memory_utils::Alloc($0, $1)", kMemoryUtils, 2},
    {"memory::AllocShared", "phi::memory_utils::AllocShared", kMemoryUtils},
    {"memory::AllocationPtr", "phi::Allocator::AllocationPtr", kMemoryUtils},
    {"framework::Generator", "phi::Generator", kGenerator},
    {"framework::Generator::GetCPUEngine", "GetCPUEngine"},
    {"framework::Generator::Random64", "Random64"},
    {"framework::DefaultCPUGenerator", "phi::DefaultCPUGenerator", kGenerator},
    {"framework::GetDefaultCUDAGenerator", "phi::DefaultCUDAGenerator",
     kGenerator},
    {"framework::Generator::GetCurrentSeed", "GetCurrentSeed"},
    {"framework::Generator::IncrementOffset", "IncrementOffset"},
    // A generator of phi always has a seed, if only a random one.
    {"framework::Generator::GetIsInitPy", "true", "", 0},

    {"framework::DDim", "phi::DDim", kDDim},
    {"framework::flatten_to_3d", "common::flatten_to_3d", kDDim},
    {"framework::make_ddim", "common::make_ddim", kDDim},
    {"framework::slice_ddim", "compat::slice_ddim", kValueSupport},
    {"framework::DDim::reshape", "compat::Reshape($T, $0)", kValueSupport, 1},
    {"framework::DDim::transpose", "compat::Transpose($T, $0)", kValueSupport,
     1},
    {"framework::flatten_to_1d", "common::flatten_to_1d", kDDim},
    {"framework::flatten_to_2d", "common::flatten_to_2d", kDDim},
    {"framework::stride", "common::stride", kDDim},
    {"framework::stride_numel", "common::stride_numel", kDDim},

    {"framework::DataLayout", "phi::DataLayout", kLayout},
    {"framework::DataLayout::kNHWC", "phi::DataLayout::kNHWC", kLayout},
    {"framework::DataLayout::kNCHW", "phi::DataLayout::kNCHW", kLayout},
    {"framework::DataLayout::kAnyLayout", "phi::DataLayout::kAnyLayout",
     kLayout},
    {"framework::DataLayout::kMKLDNN", "phi::DataLayout::kMKLDNN", kLayout},
    {"framework::StringToDataLayout", "compat::StringToDataLayout",
     kValueSupport},
    {"framework::DataLayoutToString", "compat::DataLayoutToString",
     kValueSupport},

    {"framework::proto::VarType::Type", "phi::DataType", kDataType},
    {"framework::proto::VarType_Type", "phi::DataType", kDataType},
    DATA_TYPE(BOOL, BOOL),
    DATA_TYPE(INT8, INT8),
    DATA_TYPE(UINT8, UINT8),
    DATA_TYPE(INT16, INT16),
    DATA_TYPE(INT32, INT32),
    DATA_TYPE(INT64, INT64),
    DATA_TYPE(FP16, FLOAT16),
    DATA_TYPE(BF16, BFLOAT16),
    DATA_TYPE(FP32, FLOAT32),
    DATA_TYPE(FP64, FLOAT64),
    DATA_TYPE(COMPLEX64, COMPLEX64),
    DATA_TYPE(COMPLEX128, COMPLEX128),
    {"framework::DataTypeToString", "compat::DataTypeToString", kValueSupport},
    {"framework::SizeOfType", "compat::SizeOfType", kValueSupport},
    {"framework::IsComplexType", "phi::IsComplexType", kDataTypeUtils},
    {"framework::ToComplexType", "phi::ToComplexType", kDataTypeUtils},
    {"framework::ToRealType", "phi::ToRealType", kDataTypeUtils},
    {"framework::VisitDataType", "VisitElementType", kElementSupport},
    {"framework::v1_8::VisitDataType", "VisitRealType", kElementSupport},
    {"framework::VisitDataTypeSmall", "VisitWideType", kElementSupport},
    {"framework::VisitDataTypeTiny", "phi::VisitDataTypeTiny", kDataTypeUtils},
    {"framework::IsComplex", "IsComplex", header::kSupport},
    {"platform::isfinite", "phi::dtype::isfinite", kDataType},
    {"platform::isinf", "phi::dtype::isinf", kDataType},
    {"platform::isnan", "phi::dtype::isnan", kDataType},
    {"platform::float16", "phi::dtype::float16", kDataType},
    {"platform::bfloat16", "phi::dtype::bfloat16", kDataType},
    {"platform::complex", "phi::dtype::complex", kDataType},

    {"platform::Place", "phi::Place", kPlace},
    {"platform::CPUPlace", "phi::CPUPlace", kPlace},
    {"platform::CUDAPlace", "phi::GPUPlace", kPlace},
    {"platform::CUDAPlace::GetDeviceId", "GetDeviceId"},
    {"platform::CUDAPinnedPlace", "phi::GPUPinnedPlace", kPlace},
    // Of an attribute or a variable, they are judged where the context is.
    {"BOOST_GET", "PlaceAs<$0>($1)", header::kSupport, 2},
    {"BOOST_GET_CONST", "PlaceAs<$0>($1)", header::kSupport, 2},
    {"platform::is_cpu_place", "(($0).GetType() == phi::AllocationType::CPU)",
     kPlace, 1},
    {"platform::is_gpu_place", "(($0).GetType() == phi::AllocationType::GPU)",
     kPlace, 1},
    {"platform::is_xpu_place", "(($0).GetType() == phi::AllocationType::XPU)",
     kPlace, 1},
    {"platform::is_npu_place",
     "(($0).GetType() == phi::AllocationType::CUSTOM)", kPlace, 1},
    {"platform::is_cuda_pinned_place",
     "(($0).GetType() == phi::AllocationType::GPUPINNED)", kPlace, 1},
    {"platform::is_same_place", "($0 == $1)", kPlace, 2},

    {"platform::DeviceContext", "phi::DeviceContext", header::kDeviceContext},
    {"platform::CPUDeviceContext", "phi::CPUContext", header::kCpuContext},
    {"platform::CUDADeviceContext", "phi::GPUContext", header::kGpuContext},
    {"platform::DeviceContextPool", "phi::DeviceContextPool",
     header::kContextPool},
    {"platform::DeviceContextPool::Instance", "Instance"},
    {"platform::DeviceContextPool::Get", "Get"},
    {"platform::DeviceContext::GetPlace", "GetPlace"},
    {"platform::DeviceContext::Wait", "Wait"},
    {"platform::DeviceContext::Alloc", "Alloc"},
    {"platform::DeviceContext::HostAlloc", "HostAlloc"},
    // What rewrite leaves where a value must stay fluid's. In a port, none
    // does.
    {"framework::TransToProtoVarType", "($0)", "", 1},
    {"framework::TransToPhiDataType", "($0)", "", 1},
    {"framework::ToPhiLayout", "($0)", "", 1},
    {"platform::CPUDeviceContext::eigen_device", "eigen_device"},
    {"platform::CUDADeviceContext::eigen_device", "eigen_device"},
    {"platform::CUDADeviceContext::stream", "stream"},
    {"platform::CUDADeviceContext::GetComputeCapability",
     "GetComputeCapability"},
    {"platform::CUDADeviceContext::GetSMCount", "GetSMCount"},
    {"platform::CUDADeviceContext::GetMaxThreadsPerBlock",
     "GetMaxThreadsPerBlock"},
    {"platform::CUDADeviceContext::GetMaxPhysicalThreadCount",
     "GetMaxPhysicalThreadCount"},
    {"platform::CUDADeviceContext::GetCUDAMaxGridDimSize", "MaxGridSize($T)",
     kGpuSupport, 0},
    {"platform::CUDADeviceContext::tensor_core_available",
     "tensor_core_available"},
    {"platform::CUDADeviceContext::cublas_handle", "cublas_handle"},
    {"platform::CUDADeviceContext::cusolver_dn_handle", "cusolver_dn_handle"},
    {"platform::CUDADeviceContext::CublasCall", "CublasCall"},
    {"platform::CUDADeviceContext::TensorCoreCublasCallIfAvailable",
     "TensorCoreCublasCallIfAvailable"},
    {"platform::CUDADeviceContext::AddStreamCallback", "AddStreamCallback"},
    {"platform::CUDADeviceContext::WaitStreamCallback", "WaitStreamCallback"},
    {"platform::GetCUDADeviceCount", "phi::backends::gpu::GetGPUDeviceCount",
     kGpuInfo},
    {"platform::GetCUDAComputeCapability",
     "phi::backends::gpu::GetGPUComputeCapability", kGpuInfo},
    {"platform::GetCUDAMultiProcessors",
     "phi::backends::gpu::GetGPUMultiProcessors", kGpuInfo},
    {"platform::GetCUDAMaxThreadsPerBlock",
     "phi::backends::gpu::GetGPUMaxThreadsPerBlock", kGpuInfo},
    {"platform::GetCUDAMaxThreadsPerMultiProcessor",
     "phi::backends::gpu::GetGPUMaxThreadsPerMultiProcessor", kGpuInfo},
    {"platform::RoundToPowerOfTwo",
     "static_cast<int>(phi::backends::gpu::RoundToPowerOfTwo($0))",
     kLaunchConfig, 1},
    {"platform::DivUp", "compat::DivUp", kGpuSupport},
    {"platform::GpuLaunchConfig", "compat::GpuLaunchConfig", kGpuSupport},
    {"platform::GpuLaunchConfig::theory_thread_count", "theory_thread_count"},
    {"platform::GetGpuLaunchConfig1D", "compat::GetGpuLaunchConfig1D",
     kGpuSupport},
    {"platform::GetGpuLaunchConfig2D", "compat::GetGpuLaunchConfig2D",
     kGpuSupport},
    {"platform::CudnnDataType", "AccumulatorTypes", kGpuSupport},
    {"platform::CudnnDataType::BatchNormParamType", "BatchNormParamType"},
    {"platform::CudnnDataType::ScalingParamType", "ScalingParamType"},
    {"gpuError_t", "cudaError_t", "<cuda_runtime.h>"},

    {"framework::GradVarName", "(std::string($0) + \"@GRAD\")", "<string>", 1},
    {"OP_INOUT_CHECK",
     "PADDLE_ENFORCE_EQ($0, true, common::errors::NotFound("
     "\"%s %s of operator %s is missing.\", $1, $2, $3))",
     kEnforce, 4},
    {"PADDLE_ENFORCE_CUDA_SUCCESS", "PADDLE_ENFORCE_GPU_SUCCESS($0)", kEnforce,
     1},
};

#undef DATA_TYPE

}  // namespace

llvm::ArrayRef<ApiRow> ApiRows() { return kRows; }

const ApiRow* FindApi(std::string_view qualified_name, int arguments) {
  constexpr std::string_view kRoot = "paddle::";
  if (qualified_name.substr(0, kRoot.size()) == kRoot)
    qualified_name.remove_prefix(kRoot.size());
  for (const ApiRow& row : kRows) {
    if (row.legacy == qualified_name && row.arguments == arguments) return &row;
  }
  return nullptr;
}

bool RivalsPhiFunction(std::string_view name) { return name == "GetValue"; }

}  // namespace fluid2phi
