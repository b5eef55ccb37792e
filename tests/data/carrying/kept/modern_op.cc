// The declarations that only C++20 has.
#include "probe.h"

namespace paddle {
namespace operators {

template <typename T>
concept Small = sizeof(T) == 1;  // [Concept]
template <typename T>
int Graded(T) { return 0; }
template <Small T>
int Graded(T) { return 1; }

enum class Count { kTwo = 2 };
using enum Count;  // [UsingEnum]

struct ModernKernel : Kernel {
  void Compute(const Context& ctx) const override { List(ctx, {Graded('c'), kTwo, Small<char> ? 3 : 0}); }
};

}  // namespace operators
}  // namespace paddle

REGISTER_OPERATOR(modern, ops::ProbeOp, ops::ProbeMaker);
REGISTER_OP_CPU_KERNEL(modern, ops::ModernKernel);
