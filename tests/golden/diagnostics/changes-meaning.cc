// phi numbers the types differently.
// RUN: rewrite .
#include "paddle/fluid/framework/op_registry.h"

namespace fw = paddle::framework;
namespace plat = paddle::platform;

int Number(fw::proto::VarType::Type type) { return type; }
