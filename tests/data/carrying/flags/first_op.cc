// It compiles only with its own flags.
#include "../refused/probes.h"
#include "config.h"
#include "library.h"

static int Checked() {
  static_assert(GAIN == 2 && kFolder == 'a' && LIBRARY == 1 && FORCED == 1 && char(-1) > 0);
  static_assert(sizeof(TEXT) == sizeof("a;b $<c> \"d\""));
#if defined(UNDONE) || !defined(PADDLE_WITH_GAINS) || defined(PADDLE_WITH_MKLDNN)
  static_assert(false);
#endif
  return GAIN;
}

namespace paddle {
namespace operators {

struct First : Kernel {
  void Compute(const Context& ctx) const override {
    *ctx.Output<framework::Tensor>("Out")->mutable_data<float>({1}, ctx.GetPlace()) = Checked();
  }
};

}  // namespace operators
}  // namespace paddle

REGISTER(first, First);
