#include "probes.h"

#ifdef WIRE_FORMAT
#pragma pack(push, 1)
#endif
struct Maybe { char tag; int value; };
#ifdef WIRE_FORMAT
#pragma pack(pop)
#endif
#ifdef TUNED
#include "tuned.h"
#endif
template <typename T>
int Pace(T) { return 1; }

namespace paddle {
namespace operators {

struct MayPack : Kernel {
  void Compute(const Context& ctx) const override { List(ctx, {sizeof(Maybe), Pace(1)}); }
};

}  // namespace operators
}  // namespace paddle

REGISTER(may_pack, MayPack);
