// Operators that rely on something that a port cannot hold.
#include "probes.h"

__attribute__((weak)) int Overridable() { return 1; }
static const int kRows[] = {
#include "rows.inc"
};
#define ELEMENT float
#include "twice.inc"
#undef ELEMENT
#define ELEMENT int
#include "twice.inc"
static std::vector<int>& Members() { static std::vector<int> all; return all; }
struct Member { static inline const bool kJoined = (Members().push_back(1), true); };

namespace paddle {
namespace operators {

struct WeakHelper : Kernel {
  void Compute(const Context& ctx) const override { List(ctx, {Overridable()}); }
};
struct IncludedRows : Kernel {
  void Compute(const Context& ctx) const override { List(ctx, {kRows[0]}); }
};
struct IncludedTwice : Kernel {
  void Compute(const Context& ctx) const override { List(ctx, {Halved(1)}); }
};
struct MemberJoins : Kernel {
  void Compute(const Context& ctx) const override { List(ctx, {Members().size()}); }
};
#pragma scalar_storage_order big-endian
struct Wire { int value; };
struct ByteOrder : Kernel {
  void Compute(const Context& ctx) const override { List(ctx, {Wire{1}.value}); }
};

}  // namespace operators
}  // namespace paddle

REGISTER(weak_helper, WeakHelper);
REGISTER(included_rows, IncludedRows);
REGISTER(included_twice, IncludedTwice);
REGISTER(member_joins, MemberJoins);
REGISTER(byte_order, ByteOrder);
