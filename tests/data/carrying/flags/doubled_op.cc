#include "../refused/probes.h"

namespace paddle {
namespace operators {

struct Doubled : Kernel {
  void Compute(const Context& ctx) const override { List(ctx, {GAIN}); }
};

}  // namespace operators
}  // namespace paddle

REGISTER(doubled, Doubled);
