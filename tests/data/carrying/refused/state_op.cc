// Operators whose state something else can see, and three whose state it cannot.
#include <random>

#include "gflags/gflags.h"
#include "probes.h"
#include "settings.h"

DECLARE_bool(cudnn_deterministic);
DEFINE_double(own_gain, 1, "A flag of the operator's own.");

static float& Stash() { static float value = 0; return value; }
static const unsigned kSeed = std::random_device()();
static int First(int size) { static const int first = size; return first; }
static auto* const kShared = new std::vector<int>;
static int Through() { auto& alias = *kShared; alias.push_back(1); return alias.size(); }
static int hits = 0;
static const std::function<int()> kHit = [] { return ++hits; };
static int Alone() { thread_local std::vector<int> scratch; scratch.resize(3); return scratch.size(); }
static int Sum() { static std::vector<int> table = {1, 2}; int sum = 0; for (int each : table) sum += each; return sum; }

namespace paddle {
namespace operators {

struct ReturnsReference : Kernel {
  void Compute(const Context& ctx) const override { List(ctx, {Gain()}); }
};
struct InlineVariable : Kernel {
  void Compute(const Context& ctx) const override { List(ctx, {offset}); }
};
struct ExternVariable : Kernel {
  void Compute(const Context& ctx) const override { List(ctx, {bias}); }
};
struct StaticMember : Kernel {
  void Compute(const Context& ctx) const override { List(ctx, {Limits::most}); }
};
struct TemplateMember : Kernel {
  void Compute(const Context& ctx) const override { List(ctx, {PerType<float>::value}); }
};
struct PerThread : Kernel {
  void Compute(const Context& ctx) const override { List(ctx, {depth}); }
};
struct UnparsedCaller : Kernel {
  void Compute(const Context& ctx) const override { List(ctx, {NextTicket()}); }
};
struct HasSetter : Kernel {
  void Compute(const Context& ctx) const override { List(ctx, {Scale()}); }
};
struct FrameworkFlag : Kernel {
  void Compute(const Context& ctx) const override { List(ctx, {FLAGS_cudnn_deterministic}); }
};
struct OwnFlag : Kernel {
  void Compute(const Context& ctx) const override { List(ctx, {FLAGS_own_gain}); }
};
struct PutsStash : Kernel {
  void Compute(const Context& ctx) const override { List(ctx, {Stash() = 1}); }
};
struct GetsStash : Kernel {
  void Compute(const Context& ctx) const override { List(ctx, {Stash()}); }
};
struct SeededOnce : Kernel {
  void Compute(const Context& ctx) const override { List(ctx, {kSeed}); }
};
struct SeededTwice : Kernel {
  void Compute(const Context& ctx) const override { List(ctx, {kSeed}); }
};
struct FirstCall : Kernel {
  void Compute(const Context& ctx) const override { List(ctx, {First(1)}); }
};
struct SecondCall : Kernel {
  void Compute(const Context& ctx) const override { List(ctx, {First(2)}); }
};
struct ByAlias : Kernel {
  void Compute(const Context& ctx) const override { List(ctx, {Through()}); }
};
struct ByPointer : Kernel {
  void Compute(const Context& ctx) const override { List(ctx, {kShared->size()}); }
};
struct CallsStored : Kernel {
  void Compute(const Context& ctx) const override { List(ctx, {kHit()}); }
};
struct CountsStored : Kernel {
  void Compute(const Context& ctx) const override { List(ctx, {hits}); }
};
struct OnlyCaller : Kernel {
  void Compute(const Context& ctx) const override { List(ctx, {NextSeat()}); }
};
struct OwnScratch : Kernel {
  void Compute(const Context& ctx) const override { List(ctx, {Alone(), Sum()}); }
};
struct ReadsTable : Kernel {
  void Compute(const Context& ctx) const override { List(ctx, {Sum()}); }
};

}  // namespace operators
}  // namespace paddle

REGISTER(returns_reference, ReturnsReference);
REGISTER(inline_variable, InlineVariable);
REGISTER(extern_variable, ExternVariable);
REGISTER(static_member, StaticMember);
REGISTER(template_member, TemplateMember);
REGISTER(per_thread, PerThread);
REGISTER(unparsed_caller, UnparsedCaller);
REGISTER(has_setter, HasSetter);
REGISTER(framework_flag, FrameworkFlag);
REGISTER(own_flag, OwnFlag);
REGISTER(puts_stash, PutsStash);
REGISTER(gets_stash, GetsStash);
REGISTER(seeded_once, SeededOnce);
REGISTER(seeded_twice, SeededTwice);
REGISTER(first_call, FirstCall);
REGISTER(second_call, SecondCall);
REGISTER(by_alias, ByAlias);
REGISTER(by_pointer, ByPointer);
REGISTER(calls_stored, CallsStored);
REGISTER(counts_stored, CountsStored);
REGISTER(only_caller, OnlyCaller);
REGISTER(own_scratch, OwnScratch);
REGISTER(reads_table, ReadsTable);
