#include "probes.h"

asm(".set answer, 42");  // [FileScopeAsm]

namespace paddle {
namespace operators {

struct Assembly : Kernel {
  void Compute(const Context& ctx) const override { List(ctx, {1}); }
};

}  // namespace operators
}  // namespace paddle

REGISTER(assembly, Assembly);
