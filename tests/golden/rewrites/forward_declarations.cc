// A forward declaration goes with the last use of its type, and a namespace
// with its last declaration.
// RUN: rewrite .
#include "paddle/fluid/framework/op_registry.h"

namespace paddle {
namespace platform {
class CPUDeviceContext;
struct float16;
template <typename T>
struct complex;
}  // namespace platform
}  // namespace paddle

namespace paddle::platform {
struct CPUPlace;
}

namespace paddle {
namespace framework {
class OpDesc;
class LoDTensor;
class SelectedRows;
}  // namespace framework
}  // namespace paddle

void Wait(const paddle::platform::CPUDeviceContext& context) { context.Wait(); }
int Count(const paddle::framework::LoDTensor& x) { return x.numel(); }
int Height(const paddle::framework::SelectedRows& x);  // fluid2phi: keep
