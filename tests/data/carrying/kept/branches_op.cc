// The kernel lists zeros as it is parsed, and 1, 2, 3 and so on with OTHERWISE.
#include "probe.h"
#if defined(OTHERWISE)  // [#if] [#defined]
#include <climits>
#define HAS_THREE
#endif

namespace paddle {
namespace operators {

template <typename T>
int Overloaded(T) { return 0; }
template <typename T>
struct Special { static constexpr int kValue = 0; };
inline int OnlyForOtherwise() { return 4; }

#ifndef OTHERWISE  // [#ifndef]
constexpr int kEither = 0;
#elif OTHERWISE > 0  // [#elif]
constexpr int kEither = CHAR_BIT - 3;
inline int Overloaded(float) { return 1; }
template <>
struct Special<float> { static constexpr int kValue = 2; };
#endif

#ifdef NEVER
#elifdef OTHERWISE  // [#elifdef]
inline int Overloaded(char) { return 6; }
#elifndef OTHERWISE  // [#elifndef]
#endif

#ifdef NEEDS_FLUID
inline int Overloaded(const framework::Tensor& tensor) { return tensor.numel(); }
#endif

struct BranchesKernel : Kernel {
  void Compute(const Context& ctx) const override {
    int third = 0;
    int fourth = 0;
#ifdef HAS_THREE
    third = 3;
    fourth = OnlyForOtherwise();
#endif
    List(ctx, {Overloaded(1.0f), Special<float>::kValue, third, fourth, kEither, Overloaded('c')});
  }
};

}  // namespace operators
}  // namespace paddle

REGISTER_OPERATOR(branches, ops::ProbeOp, ops::ProbeMaker);
REGISTER_OP_CPU_KERNEL(branches, ops::BranchesKernel);
