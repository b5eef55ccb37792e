// The built-in fluid operators are the old side of the reference migrations.
// They are written for clarity, and share no code with the phi kernels, so that
// the two cannot agree by sharing a fault.
#pragma once

#define FLUID2PHI_LEAN_HEADERS
#include "paddle/fluid/framework/op_registry.h"

namespace fluid2phi::operators {

namespace framework = ::paddle::framework;
namespace platform = ::paddle::platform;
namespace errors = ::common::errors;
using framework::ExecutionContext;
using framework::GradVarName;
using framework::InferShapeContext;
using framework::LoDTensor;
using Shape = std::vector<int64_t>;

}  // namespace fluid2phi::operators
