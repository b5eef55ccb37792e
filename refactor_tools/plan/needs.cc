#include "plan/needs.h"

#include <set>

namespace fluid2phi {
namespace {

using Kind = Site::Kind;

class Gatherer {
 public:
  explicit Gatherer(const Program& program) : program_(program) {}

  void AddHelper(const std::string& key) {
    if (!visited_.insert(key).second) return;
    for (const auto& [file, function] : program_.FunctionsWithKey(key))
      AddFunction(file, *function, false);
  }

  void AddFunction(const std::string& file, const ContextFunction& function,
                   bool always_runs) {
    for (const Site& site : function.sites) {
      Need need{{file, site.range}};
      need.as_list = site.kind == Kind::kList || site.kind == Kind::kListSize ||
                     site.kind == Kind::kListDims ||
                     site.kind == Kind::kSetListDims;
      need.tested =
          (site.kind == Kind::kPresent || site.kind == Kind::kAbsent) &&
          !site.in_check;
      need.enforced = site.kind == Kind::kPresenceCheck && site.unconditional &&
                      always_runs;
      if (site.kind == Kind::kAttribute) need.type = site.text;
      if (site.kind == Kind::kCall) AddHelper(site.text);
      needs.meta_config |= site.kind == Kind::kIsRuntime;
      if (site.kind == Kind::kOpType)
        needs.Add({Argument::Kind::kAttribute, kOpTypeAttribute},
                  {need.where, false, "std::string"});
      if (site.kind != Kind::kAliasDeclaration && !site.argument.name.empty())
        needs.Add(site.argument, need);
      if (!site.source.name.empty()) needs.Add(site.source, need);
    }
  }

  Needs needs;

 private:
  const Program& program_;
  std::set<std::string> visited_;
};

}  // namespace

void Needs::Add(const Argument& argument, const Need& need) {
  Need& known = arguments.try_emplace(argument, need).first->second;
  known.as_list |= need.as_list;
  known.tested |= need.tested;
  known.enforced |= need.enforced;
  if (known.type.empty()) known.type = need.type;
}

Needs NeedsOf(const Program& program, const std::string& file,
              const ContextFunction& function) {
  Gatherer gatherer(program);
  gatherer.AddFunction(file, function, true);
  return std::move(gatherer.needs);
}

Needs NeedsOfHelper(const Program& program, const std::string& key) {
  Gatherer gatherer(program);
  gatherer.AddHelper(key);
  return std::move(gatherer.needs);
}

}  // namespace fluid2phi
