#include "api/headers.h"
#include "base/vocabulary.h"
#include "llvm/ADT/StringExtras.h"

namespace fluid2phi {
namespace {

// A header under thrust/, and names that it declares.
constexpr std::pair<const char*, const char*> kThrustHeaders[] = {
    {"adjacent_difference", "adjacent_difference"},
    {"binary_search", "lower_bound upper_bound"},
    {"complex", "complex"},
    {"copy", "copy copy_if copy_n"},
    {"count", "count count_if"},
    {"device_ptr", "device_pointer_cast device_ptr raw_pointer_cast"},
    {"device_vector", "device_vector"},
    {"distance", "distance"},
    {"execution_policy", "cuda device host seq"},
    {"extrema", "max_element min_element"},
    {"fill", "fill fill_n"},
    {"find", "find"},
    {"for_each", "for_each"},
    {"functional",
     "divides equal_to greater less logical_and logical_or maximum "
     "minimum minus multiplies negate not_equal_to plus"},
    {"gather", "gather"},
    {"host_vector", "host_vector"},
    {"iterator/constant_iterator", "constant_iterator make_constant_iterator"},
    {"iterator/counting_iterator", "counting_iterator make_counting_iterator"},
    {"iterator/iterator_adaptor", "iterator_adaptor iterator_core_access"},
    {"iterator/reverse_iterator", "make_reverse_iterator reverse_iterator"},
    {"iterator/transform_iterator",
     "make_transform_iterator transform_iterator"},
    {"iterator/zip_iterator", "make_zip_iterator zip_iterator"},
    {"pair", "make_pair pair"},
    {"random", "random"},
    {"reduce", "reduce"},
    {"remove", "remove remove_if"},
    {"reverse", "reverse reverse_copy"},
    {"scan", "exclusive_scan inclusive_scan"},
    {"scatter", "scatter"},
    {"sequence", "sequence"},
    {"shuffle", "shuffle shuffle_copy"},
    {"sort", "sort sort_by_key stable_sort stable_sort_by_key"},
    {"transform", "transform"},
    {"tuple", "get make_tuple tuple"},
    {"unique", "unique unique_by_key"}};

constexpr char kDroppedFromCub[] =
    "ConstantInputIterator CountingInputIterator Equality LaneId Max Min Sum "
    "TransformInputIterator";

constexpr char kDroppedFromCuda[] =
    "cudaThreadSynchronize thrust::binary_function thrust::identity "
    "thrust::unary_function";

bool IsAmong(StringRef name, const char* names) {
  return llvm::is_contained(llvm::split(names, ' '), name);
}

}  // namespace

std::string ToolkitHeaderOf(std::string_view qualified_name) {
  const auto [library, rest] = StringRef(qualified_name).split("::");
  const StringRef name = rest.split("::").first;
  if (IsAmong(qualified_name, kDroppedFromCuda)) return header::kOldCuda;
  if (library == "cub")
    return IsAmong(name, kDroppedFromCub) ? header::kOldCub : "<cub/cub.cuh>";
  if (library == "CUDA_VERSION") return "<cuda.h>";
  if (library.starts_with("curand") || library.starts_with("CURAND_"))
    return "<curand_kernel.h>";
  if (library.starts_with("cudnn") || library.starts_with("CUDNN_"))
    return "<cudnn.h>";
  if (library.starts_with("cublas") || library.starts_with("CUBLAS_"))
    return "<cublas_v2.h>";
  if (library.starts_with("cusolverDn")) return "<cusolverDn.h>";
  if (library == "half" || library == "half2") return "<cuda_fp16.h>";
  if (library != "thrust") return "";
  for (const auto& [file, names] : kThrustHeaders) {
    if (IsAmong(name, names)) return StrCat("<thrust/", file, ".h>");
  }
  return "";
}

}  // namespace fluid2phi
