// A branch that no parse took calls the function.
// RUN: rewrite .
#include "paddle/fluid/framework/op_registry.h"

namespace fw = paddle::framework;
namespace plat = paddle::platform;

int Rank(fw::DDim* shape) { return shape->size(); }
#ifdef TRACE
int Trace(Shape shape) { return Rank(&shape); }
#endif
