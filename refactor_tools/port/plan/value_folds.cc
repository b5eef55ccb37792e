#include "port/plan/value_folds.h"

#include <optional>

#include "llvm/ADT/EquivalenceClasses.h"
#include "port/plan/needs.h"

namespace fluid2phi {
namespace {

using Kind = Site::Kind;

struct OperatorCode {
  std::set<Span> functions;
  std::vector<std::string> gradients;
  std::vector<DeclaredArgument> declared;
  // What the kernel's type or a functor's list names.
  std::set<std::string> named_elsewhere;
};

std::map<std::string, OperatorCode> CodeByOperator(const Program& program) {
  std::map<std::string, OperatorCode> operators;
  for (const UnitFacts& unit : program.units()) {
    if (!program.WasAskedFor(unit)) continue;
    for (const OperatorFacts& op : unit.operators) {
      OperatorCode& code = operators[op.name];
      code.declared = op.arguments;
      if (const ContextFunction* shape = program.FunctionAt(op.infer_shape))
        code.functions.merge(
            NeedsOf(program, op.infer_shape.file, *shape).functions);
      for (const GradientFacts& gradient : op.gradients)
        code.gradients.push_back(gradient.type);
      for (const KernelTypeFacts& choice : op.kernel_type.choices)
        code.named_elsewhere.insert(choice.name);
    }
    for (const KernelFacts& kernel : unit.kernels) {
      OperatorCode& code = operators[kernel.op];
      code.functions.merge(NeedsOf(program, kernel).functions);
      code.named_elsewhere.insert(kernel.listed_attributes.begin(),
                                  kernel.listed_attributes.end());
      for (const auto& slot : kernel.slot_types)
        code.named_elsewhere.insert(slot.second.names.begin(),
                                    slot.second.names.end());
    }
  }
  return operators;
}

bool IsPartOf(const ValueChoice& choice, const Argument& argument) {
  return argument == choice.attribute ||
         llvm::any_of(choice.sources, [&argument](const ValueSource& source) {
           return source.slot == argument.Declared();
         });
}

bool Concerns(const ValueChoice& choice, const Site& site) {
  return site.kind != Kind::kAliasDeclaration &&
         (IsPartOf(choice, site.argument) || IsPartOf(choice, site.source));
}

// Nothing if the site needs the tensor, or the attribute beside it.
std::optional<Site> FoldedSite(Site site, const ValueChoice& choice,
                               const std::set<Guard>& guards) {
  if (site.kind == Kind::kHasAttribute) return site;
  if ((site.kind == Kind::kPresent || site.kind == Kind::kAbsent) &&
      choice.sources.size() == 1) {
    site.negated = site.kind == Kind::kAbsent;
    site.kind = Kind::kFromTensor;
    site.argument = choice.attribute;
    return site;
  }
  const bool is_guarded =
      llvm::all_of(choice.sources, [&](const ValueSource& source) {
        return llvm::any_of(guards, [&](const Guard& guard) {
          return guard.slot == source.slot && guard.range.Contains(site.range);
        });
      });
  if (site.kind != Kind::kAttribute || site.type != choice.attribute_type ||
      !is_guarded)
    return std::nullopt;
  site.kind = Kind::kValue;
  return site;
}

std::optional<std::set<Site>> FoldedSites(const ContextFunction& function,
                                          const ValueChoice& choice) {
  std::set<Site> folded;
  for (const ValueChoice& own : function.values.choices) {
    if (own.attribute == choice.attribute && own.sources == choice.sources &&
        own.attribute_type == choice.attribute_type)
      folded.insert(own.sites.begin(), own.sites.end());
  }
  const std::set<Site> replacing = folded;
  for (const Site& site : function.sites) {
    if (llvm::any_of(replacing, [&site](const Site& each) {
          return each.range.Contains(site.range);
        })) {
      // Another value's alias may be declared among the dropped statements.
      if (site.kind == Kind::kAliasDeclaration &&
          !IsPartOf(choice, site.argument))
        folded.insert(site);
      continue;
    }
    const std::optional<Site> changed =
        Concerns(choice, site)
            ? FoldedSite(site, choice, function.values.guards)
            : site;
    if (!changed) return std::nullopt;
    folded.insert(*changed);
  }
  return folded;
}

bool AllowsFold(const OperatorCode& code, const ValueChoice& choice) {
  const std::string& name = choice.attribute.name;
  // op_compat.yaml has room for one tensor and one list.
  const auto& sources = choice.sources;
  if (sources.size() > 2 ||
      (sources.size() == 2 && sources[0].list == sources[1].list))
    return false;
  for (const DeclaredArgument& each : code.declared) {
    if (each.argument == choice.attribute
            ? each.type != choice.attribute_type
            : each.argument.name == name ||
                  (IsPartOf(choice, each.argument) && !each.dispensable))
      return false;
  }
  return code.named_elsewhere.count(name) == 0 &&
         llvm::none_of(choice.sources, [&code](const ValueSource& source) {
           return code.named_elsewhere.count(source.slot.name) > 0;
         });
}

void Fold(const ValueChoice& choice, const std::string& op,
          const std::map<std::string, OperatorCode>& operators,
          Program* program) {
  llvm::EquivalenceClasses<std::string> groups;
  std::map<Span, std::string> users;
  for (const auto& [name, code] : operators) {
    groups.insert(name);
    for (const std::string& gradient : code.gradients) {
      // A gradient that is an ordinary operator has its own signature.
      const auto found = operators.find(gradient);
      if (found != operators.end() && found->second.declared.empty())
        groups.unionSets(name, gradient);
    }
    for (const Span& function : code.functions) {
      if (llvm::any_of(
              program->FunctionAt(function)->sites,
              [&](const Site& site) { return Concerns(choice, site); }))
        groups.unionSets(name, users.try_emplace(function, name).first->second);
    }
  }
  for (const auto& [name, code] : operators) {
    if (groups.isEquivalent(name, op) && !AllowsFold(code, choice)) return;
  }
  std::map<Span, std::set<Site>> changes;
  for (const auto& [span, user] : users) {
    if (!groups.isEquivalent(user, op)) continue;
    const ContextFunction& function = *program->FunctionAt(span);
    const std::optional<std::set<Site>> sites = FoldedSites(function, choice);
    if (!sites || function.folded.count(choice.attribute) > 0) return;
    changes[span] = *sites;
  }
  for (auto& [span, sites] : changes) {
    ContextFunction& function = program->MutableFunctionAt(span);
    function.sites = std::move(sites);
    function.folded[choice.attribute] = choice;
  }
}

}  // namespace

void FoldValueChoices(Program* program) {
  const std::map<std::string, OperatorCode> operators =
      CodeByOperator(*program);
  for (const auto& [name, code] : operators) {
    for (const Span& span : code.functions) {
      const ContextFunction& function = *program->FunctionAt(span);
      // The longest first, since the tail of a chain is a choice too.
      std::vector<ValueChoice> choices(function.values.choices.begin(),
                                       function.values.choices.end());
      llvm::stable_sort(choices, [](const auto& a, const auto& b) {
        return a.sources.size() > b.sources.size();
      });
      for (const ValueChoice& choice : choices) {
        if (function.folded.count(choice.attribute) == 0)
          Fold(choice, name, operators, program);
      }
    }
  }
}

}  // namespace fluid2phi
