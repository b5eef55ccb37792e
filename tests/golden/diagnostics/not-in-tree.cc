// The tree's phi has no make_ddim.
// RUN: rewrite paddle/fluid/operators
//--- paddle/phi/core/dense_tensor.h
//--- paddle/fluid/framework/op_registry.h
#pragma once
namespace paddle::framework {
int make_ddim(int size);
}
//--- paddle/fluid/operators/size_op.cc
#include "paddle/fluid/framework/op_registry.h"

int Size() { return paddle::framework::make_ddim(3); }
