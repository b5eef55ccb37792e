// Paddle's own header only compiles with the cuDNN that it was built for. A
// port calls cuDNN directly, and Paddle's other headers need this one name.
#pragma once

#include <cudnn.h>

namespace phi::dynload {
using ::cudnnGetErrorString;
}  // namespace phi::dynload
