// The declaration is in a file that was not given.
// RUN: rewrite demo_op.cc
#include "paddle/fluid/framework/op_registry.h"

namespace fw = paddle::framework;
namespace plat = paddle::platform;
#include "rank.h"

int Rank(const fw::DDim& shape) { return shape.size(); }

//--- rank.h
int Rank(const fw::DDim& shape);
