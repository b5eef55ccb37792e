// No parse takes the branch.
// RUN: rewrite .
#include "paddle/fluid/framework/op_registry.h"

namespace fw = paddle::framework;
namespace plat = paddle::platform;

#ifdef TRACE
int Rank(fw::DDim shape);
#endif
