// State that a port may have a copy of. Two kernels share what is only written
// at the start, and one of them has a counter to itself.
#include <map>

#include "probe.h"

namespace paddle {
namespace operators {

using Rule = int (*)();
static std::map<std::string, Rule>& Rules() {
  static std::map<std::string, Rule> rules;
  return rules;
}
struct Registrar {
  Registrar(const char* name, Rule rule) { Rules()[name] = rule; }
};
#define REGISTER_RULE(name, value) static Registrar name##_registrar(#name, [] { return value; })
REGISTER_RULE(one, 1);
REGISTER_RULE(two, 2);

static int filled[1];
__attribute__((constructor)) static void Fill() { filled[0] = 3; }

static int Lookup(const std::string& name) {
  VLOG(3) << "The variable that glog keeps here is not the operator's.";
  static std::map<std::string, int> never_written = {{"four", 4}};
  const auto rule = Rules().find(name);
  return rule != Rules().end() ? rule->second() : never_written.at(name);
}

static int runs = 4;

struct CountsKernel : Kernel {
  void Compute(const Context& ctx) const override {
    List(ctx, {Lookup("one"), Lookup("two"), filled[0], Lookup("four"), ++runs});
  }
};
struct ReadsKernel : Kernel {
  void Compute(const Context& ctx) const override { List(ctx, {Lookup("one"), Lookup("two"), filled[0]}); }
};

}  // namespace operators
}  // namespace paddle

REGISTER_OPERATOR(counts, ops::ProbeOp, ops::ProbeMaker);
REGISTER_OP_CPU_KERNEL(counts, ops::CountsKernel);
REGISTER_OPERATOR(reads, ops::ProbeOp, ops::ProbeMaker);
REGISTER_OP_CPU_KERNEL(reads, ops::ReadsKernel);
