#include <cfenv>

#include "probes.h"

static const int kRoundsUp = std::fesetround(FE_UPWARD);

namespace paddle {
namespace operators {

struct RoundsUp : Kernel {
  void Compute(const Context& ctx) const override { List(ctx, {std::nearbyint(0.5f)}); }
};

}  // namespace operators
}  // namespace paddle

REGISTER(rounds_up, RoundsUp);
