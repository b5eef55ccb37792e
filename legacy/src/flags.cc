// Paddle's own flags that operators declare, with values that suit this
// runtime. They are not registered with gflags, so a program may define one
// itself.
#include <cstdint>

// NOLINTBEGIN(readability-identifier-naming)
namespace fLB {
bool FLAGS_use_mkldnn = false;
bool FLAGS_cudnn_deterministic = false;
bool FLAGS_cudnn_batchnorm_spatial_persistent = false;
bool FLAGS_cudnn_exhaustive_search = false;
bool FLAGS_enable_cublas_tensor_op_math = false;
}  // namespace fLB

namespace fLI {
int32_t FLAGS_paddle_num_threads = 1;
}  // namespace fLI
// NOLINTEND(readability-identifier-naming)
