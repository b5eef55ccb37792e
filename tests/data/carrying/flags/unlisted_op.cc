#include "../refused/probes.h"
#ifndef GAIN
#define GAIN 1
#endif

namespace paddle {
namespace operators {

struct Unlisted : Kernel {
  void Compute(const Context& ctx) const override { List(ctx, {GAIN}); }
};

}  // namespace operators
}  // namespace paddle

REGISTER(unlisted, Unlisted);
