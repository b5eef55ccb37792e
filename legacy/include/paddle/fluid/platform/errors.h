#pragma once

#include "paddle/common/errors.h"

namespace paddle::platform {
using ::common::ErrorSummary;
namespace errors = ::common::errors;
}  // namespace paddle::platform
