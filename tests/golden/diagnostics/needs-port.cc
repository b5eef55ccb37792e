// Only a port can replace the context.
// RUN: rewrite .
#include "paddle/fluid/framework/op_registry.h"

namespace fw = paddle::framework;
namespace plat = paddle::platform;

void Run(const fw::ExecutionContext& ctx);
