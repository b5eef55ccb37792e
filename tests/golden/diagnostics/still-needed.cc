// The branch that no parse takes may need the forward declaration.
// RUN: rewrite .
namespace paddle::framework {
class Tensor;
}

#ifdef VENDOR
void Run(paddle::framework::Tensor* x);
#endif
#include "paddle/fluid/framework/op_registry.h"
