// The headers that generated code includes, apart from those that the table
// names.
#pragma once

#include <string>
#include <string_view>

namespace fluid2phi {

namespace header {
inline constexpr char kDenseTensor[] = "\"paddle/phi/core/dense_tensor.h\"";
inline constexpr char kMetaTensor[] = "\"paddle/phi/core/meta_tensor.h\"";
inline constexpr char kDeviceContext[] = "\"paddle/phi/core/device_context.h\"";
inline constexpr char kCpuContext[] =
    "\"paddle/phi/backends/cpu/cpu_context.h\"";
inline constexpr char kGpuContext[] =
    "\"paddle/phi/backends/gpu/gpu_context.h\"";
inline constexpr char kEnforce[] = "\"paddle/phi/core/enforce.h\"";
inline constexpr char kDataTypeUtils[] =
    "\"paddle/phi/core/utils/data_type.h\"";
inline constexpr char kContextPool[] = "\"paddle/phi/backends/context_pool.h\"";
inline constexpr char kEigen[] = "\"paddle/phi/kernels/funcs/eigen/common.h\"";
inline constexpr char kKernelRegistry[] =
    "\"paddle/phi/core/kernel_registry.h\"";
inline constexpr char kInferMetaUtils[] =
    "\"paddle/phi/core/infermeta_utils.h\"";
// Written into the port's own folder.
inline constexpr char kSupport[] = "\"kernels/funcs/port_support.h\"";
inline constexpr char kMetaSupport[] = "\"kernels/funcs/meta_support.h\"";
inline constexpr char kTensorKinds[] = "\"kernels/funcs/tensor_kinds.h\"";
inline constexpr char kElementSupport[] = "\"kernels/funcs/element_support.h\"";
inline constexpr char kGpuSupport[] = "\"kernels/funcs/gpu_support.h\"";
inline constexpr char kDeviceVectors[] = "\"kernels/funcs/device_vectors.h\"";
inline constexpr char kOldCub[] = "\"kernels/funcs/old_cub.h\"";
inline constexpr char kOldCuda[] = "\"kernels/funcs/old_cuda.h\"";
inline constexpr char kLodSupport[] = "\"kernels/funcs/lod_support.h\"";
inline constexpr char kTensorSupport[] = "\"kernels/funcs/tensor_support.h\"";
inline constexpr char kValueSupport[] = "\"kernels/funcs/value_support.h\"";
inline constexpr char kVariantSupport[] = "\"kernels/funcs/variant_support.h\"";
inline constexpr char kCheckSupport[] = "\"package/checks/check_support.h\"";
inline constexpr const char* kAllSupport[] = {
    kVariantSupport, kSupport, kMetaSupport,   kTensorKinds,  kElementSupport,
    kGpuSupport,     kOldCub,  kTensorSupport, kValueSupport, kCheckSupport,
    kDeviceVectors,  kOldCuda, kLodSupport};
inline constexpr char kSelectedRows[] = "\"paddle/phi/core/selected_rows.h\"";
}  // namespace header

// The #include for a name of the CUDA toolkit, such as "thrust::sort". Old code
// often reached it through another header. Empty if it is not known.
std::string ToolkitHeaderOf(std::string_view qualified_name);

}  // namespace fluid2phi
