// As declarations_op.cc, for directives. CMakeLists.txt gives it SEVEN.
#undef NDEBUG
#include <cassert>

#include "probe.h"  // [#include]
#define WANTS_THREE
#include "steered.h"

namespace paddle {
namespace operators {

#define STEP 1  // [#define]
#pragma push_macro("STEP")  // [#pragma]
#undef STEP     // [#undef]
#define STEP 2
static int Second() { return STEP; }
#pragma pop_macro("STEP")

#pragma pack(push, outer, 2)
struct Loose { char tag; int value; };
#pragma pack(push, 1)
struct Tight { char tag; int value; };
#pragma pack(pop, outer)
struct Natural { char tag; int value; };

static int Later(int) { return 4; }

#pragma GCC push_options
#pragma GCC optimize("wrapv")
static int Nine() { return 9; }
#pragma GCC pop_options

struct DirectivesKernel : Kernel {
  void Compute(const Context& ctx) const override {
    int checked = 0;
    assert((checked = 10));
    List(ctx, {STEP, Second(), Steered(), Later(1.0), sizeof(Tight), sizeof(Loose), SEVEN, sizeof(Natural), Nine(),
         checked});
  }
};

// The kernel sees neither of these.
#undef STEP
#define STEP 0
inline int Later(double) { return STEP; }

}  // namespace operators
}  // namespace paddle

REGISTER_OPERATOR(directives, ops::ProbeOp, ops::ProbeMaker);
REGISTER_OP_CPU_KERNEL(directives, ops::DirectivesKernel);
