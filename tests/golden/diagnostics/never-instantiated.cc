// No file uses the macro.
// RUN: rewrite .
#include "paddle/fluid/framework/op_registry.h"

namespace fw = paddle::framework;
namespace plat = paddle::platform;

#define RANK(x) fw::make_ddim(x).size()
