// It compiles only with its own flags.
#include "../refused/probes.h"
#include "config.h"

static int Checked() {
  static_assert(GAIN == 3 && kFolder == 'b');
  return GAIN;
}

namespace paddle {
namespace operators {

struct Second : Kernel {
  void Compute(const Context& ctx) const override { List(ctx, {Checked()}); }
};

}  // namespace operators
}  // namespace paddle

REGISTER(second, Second);
