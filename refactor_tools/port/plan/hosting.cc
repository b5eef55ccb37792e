#include "port/plan/hosting.h"

#include "base/files.h"
#include "base/runtime_paths.h"
#include "port/plan/clashes.h"
#include "port/plan/host_branches.h"

namespace fluid2phi {
namespace {

// Each of these says why not, or nothing.
std::string WhyNotCallable(const OperatorPlan& plan) {
  if (llvm::any_of(plan.problems, [](const Problem& each) {
        return each.id == Diag::kDuplicateOperator;
      }))
    return "it is registered twice";
  if (!plan.facts->is_schema_known)
    return "its OpMaker does not show all its slots and attributes";
  for (const DeclaredArgument& each : plan.facts->arguments) {
    if (each.argument.kind == Argument::Kind::kAttribute &&
        !each.type.is_known() && !each.has_default)
      return "Python cannot pass its attribute " + each.argument.name;
  }
  return "";
}

std::vector<const UnitFacts*> UnitsDefining(const Program& program,
                                            const Entity& entity,
                                            const UnitFacts& user) {
  std::vector<const UnitFacts*> definers = program.DefinersOf(entity, user);
  if (!definers.empty()) return definers;
  const UnitFacts* owner = program.OwnerOfVariable(entity, user);
  if (owner != nullptr) definers.push_back(owner);
  return definers;
}

std::string WhyNotBuilt(const Program& program, const UnitFacts& unit,
                        bool links_libraries) {
  for (const auto& [entity, declaration] : unit.undefined) {
    if (!links_libraries && !declaration.file.empty() &&
        UnitsDefining(program, entity, unit).empty())
      return StrCat(FileNameOf(unit.source), " needs ", entity.name,
                    ", which no source file that parses defines");
  }
  for (const std::string& path : llvm::make_first_range(unit.inputs)) {
    for (const IncludeLine& line : IncludeLines(program.files().Bytes(path))) {
      const std::string header = program.files().Resolve(path, line);
      if (IsInside(header, kKernelsIncludeDir) ||
          IsInside(header, kBuiltinIncludeDir))
        return StrCat(FileNameOf(path), " includes ", line.name,
                      ", and a package has none of the built-in kernels");
    }
  }
  return "";
}

class HostabilityFinder {
 public:
  HostabilityFinder(const Program& program, bool links_libraries)
      : program_(program), links_libraries_(links_libraries) {}

  void Judge(OperatorPlan* plan) {
    HostingPlan& hosting = plan->hosting;
    hosting.obstacle = WhyNotCallable(*plan);
    if (hosting.obstacle.empty()) hosting.obstacle = WhyNotLinked(*plan, {});
    if (!hosting.obstacle.empty()) return;
    hosting.can_host_maker = true;
    if (plan->facts->runs_itself) hosting.possible = {Backend::kCpu};
    for (const auto& [backend, kernel] : plan->kernels) {
      const std::optional<Problem> branch =
          ReachesHostBranch(program_, *kernel.unit, *kernel.facts);
      const std::string obstacle =
          branch ? branch->message : WhyNotLinked(*plan, {backend});
      if (obstacle.empty()) hosting.possible.insert(backend);
      if (hosting.obstacle.empty()) hosting.obstacle = obstacle;
    }
    const auto cpu = plan->kernels.find(Backend::kCpu);
    if (cpu != plan->kernels.end() && cpu->second.facts->only_throws &&
        hosting.possible.count(Backend::kGpu) == 0)
      hosting.possible.clear();
  }

 private:
  std::string WhyNotLinked(const OperatorPlan& plan, const Backends& backends) {
    for (const UnitFacts* unit : UnitsOfOriginal(program_, plan, backends)) {
      const auto [known, is_new] = obstacles_.try_emplace(unit);
      if (is_new)
        known->second = WhyNotBuilt(program_, *unit, links_libraries_);
      if (!known->second.empty()) return known->second;
    }
    return "";
  }

  const Program& program_;
  bool links_libraries_;
  std::map<const UnitFacts*, std::string> obstacles_;
};

}  // namespace

std::vector<const UnitFacts*> UnitsOfOriginal(const Program& program,
                                              const OperatorPlan& plan,
                                              const Backends& backends) {
  std::vector<const UnitFacts*> units;
  const auto add = [&units](const UnitFacts* unit) {
    if (!llvm::is_contained(units, unit)) units.push_back(unit);
  };
  for (const OperatorPlan* each = &plan; each != nullptr;
       each = each->forward) {
    add(each->unit);
    for (const auto& [backend, kernel] : each->kernels) {
      if (backends.count(backend) > 0) add(kernel.unit);
    }
  }
  for (size_t next = 0; next < units.size(); ++next) {
    for (const auto& entity : units[next]->undefined)
      llvm::for_each(UnitsDefining(program, entity.first, *units[next]), add);
  }
  return units;
}

void FindWhatCanBeHosted(const Program& program, bool links_libraries,
                         std::list<OperatorPlan>* plans) {
  HostabilityFinder finder(program, links_libraries);
  for (OperatorPlan& plan : *plans) {
    if (plan.selected && plan.facts != nullptr) finder.Judge(&plan);
  }
}

void AssignHostedLibraries(const Program& program,
                           std::list<OperatorPlan>* plans) {
  std::vector<HostingPlan*> hosted;
  std::vector<std::vector<const UnitFacts*>> groups;
  for (OperatorPlan& plan : *plans) {
    if (!plan.hosting.is_hosted()) continue;
    plan.hosting.units = UnitsOfOriginal(program, plan, plan.hosting.backends);
    hosted.push_back(&plan.hosting);
    groups.push_back(plan.hosting.units);
  }
  for (const auto [hosting, number] :
       llvm::zip(hosted, SpreadOverLibraries(program, groups)))
    hosting->library = number;
}

}  // namespace fluid2phi
