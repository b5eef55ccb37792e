#pragma once
#include "paddle/phi/core/errors.h"

namespace paddle {
namespace platform {
namespace errors = ::phi::errors;
}  // namespace platform
}  // namespace paddle
