#include "../refused/probes.h"
#include "gain.h"

namespace paddle {
namespace operators {

struct Right : Kernel {
  void Compute(const Context& ctx) const override { List(ctx, {SharedGain()}); }
};

}  // namespace operators
}  // namespace paddle

REGISTER(right, Right);
