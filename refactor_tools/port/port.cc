#include "port/port.h"

#include "base/files.h"
#include "base/quoting.h"
#include "frontend/tree_options.h"
#include "port/emit/checker_facts.h"
#include "port/emit/paddle_package.h"
#include "port/emit/project_files.h"
#include "port/emit/registrations.h"
#include "port/originals.h"
#include "port/output_folder.h"
#include "port/plan/value_folds.h"
#include "port/port_check.h"
#include "port/port_report.h"

namespace fluid2phi {
namespace {

// The files that the checker must build: the operator's own, its forward
// operator's, and all that they call into.
std::vector<Source> OriginalSources(const Program& program,
                                    const OperatorPlan& plan, bool as_ported) {
  std::vector<const UnitFacts*> units;
  const auto add = [&units](const UnitFacts* unit) {
    if (!llvm::is_contained(units, unit)) units.push_back(unit);
  };
  for (const OperatorPlan* each = &plan; each != nullptr;
       each = each->forward) {
    add(each->unit);
    for (const auto& [backend, kernel] : each->kernels) {
      if (plan.kernels.count(backend) > 0 &&
          (plan.kernels.at(backend).function || !as_ported))
        add(kernel.unit);
    }
  }
  for (size_t next = 0; next < units.size(); ++next) {
    for (const auto& entity : units[next]->undefined)
      llvm::for_each(program.DefinersOf(entity.first, *units[next]), add);
  }
  std::vector<Source> sources;
  sources.reserve(units.size());
  for (const UnitFacts* unit : units)
    sources.push_back({unit->source, unit->backend});
  llvm::sort(sources);
  return sources;
}

// Does nothing if the operator lacks what a check needs: its class, or a
// kernel.
void AddRefused(const Program& program, const OperatorPlan& plan,
                const OperatorResult& result, Manifest* manifest) {
  for (const OperatorPlan* each = &plan; each != nullptr;
       each = each->forward) {
    if (each->facts == nullptr || each->kernels.empty()) return;
  }
  manifest->refused.push_back(
      {result, CheckerFacts(program, plan),
       OriginalSources(program, plan, /*as_ported=*/false)});
}

void MakePackage(const std::string& package,
                 const std::vector<PaddleFunction>& functions,
                 Manifest* manifest, Files* files) {
  manifest->package = package;
  for (ManifestOperator& op : manifest->operators) {
    const auto function =
        llvm::find_if(functions, [&op](const PaddleFunction& each) {
          return op.IsOrDerivesFrom(each.plan->name);
        });
    op.facts["python"] = PythonCallFacts(*function);
  }
  AddPaddlePackage(package, functions, manifest->settings.defines,
                   manifest->settings.libraries, files);
}

void WarnOfLostText(const Program& program,
                    const std::vector<PaddleFunction>& functions,
                    Report* report) {
  for (const PaddleFunction& function : functions) {
    if (json::isUTF8(DocstringText(function))) continue;
    report->Add(program.files().Locate(
        Severity::kWarning,
        {function.plan->facts->maker, Diag::kTextLost,
         "the OpMaker's text is not UTF-8, so the docstring "
         "lacks a part of it; save the file as UTF-8"},
        function.plan->name));
  }
}

// A misspelt name would leave the operator that was meant without its pairs.
void WarnOfStrayPairs(const TreeOptions& options,
                      const std::list<OperatorPlan>& plans, Report* report) {
  for (const auto& pairs : options.in_place_pairs) {
    if (llvm::any_of(plans, [&pairs](const OperatorPlan& plan) {
          return plan.name == pairs.first;
        }))
      continue;
    report->Add({Severity::kWarning, Diag::kUnknownInPlace,
                 fs::path(options.project) / kSettingsName, 0, 0,
                 "in_place names " + pairs.first +
                     ", which none of the given files registers"});
  }
}

}  // namespace

Manifest CompletePort(const Program& program,
                      const std::list<OperatorPlan>& plans,
                      const std::string& name, const CompileSettings& settings,
                      Files* files, Report* report) {
  Manifest manifest{name, settings};
  for (const OperatorPlan& plan : plans) {
    if (!plan.selected) continue;
    report->operators.push_back(ReportOperator(program, plan, report));
    if (plan.HasPortedKernel()) {
      manifest.operators.push_back(
          {report->operators.back(), CheckerFacts(program, plan),
           OriginalSources(program, plan, /*as_ported=*/true)});
      std::set<std::string> sources = plan.compiled;
      sources.insert(MappingPath(plan));
      manifest.operators.back().facts["port_sources"] = json::Array(sources);
    } else {
      AddRefused(program, plan, report->operators.back(), &manifest);
    }
  }
  if (files->empty()) return manifest;
  AddYamlFiles(plans, files);
  AddCMakeLists(name, settings.defines, settings.libraries, files);
  return manifest;
}

bool Port(const PortOptions& options, SourceTree* tree, Parser* parser,
          Report* report) {
  if (options.operators.empty()) ReportSkippedSources(*tree, report);
  fs::path folder = fs::weakly_canonical(fs::absolute(options.folder));
  if (!folder.has_filename()) folder = folder.parent_path();
  CheckOutputFolder(folder, options.reports);
  const std::string name = options.name.empty()
                               ? SnakeCase(folder.filename().string()) + "_port"
                               : options.name;
  const std::string package =
      options.for_paddle ? PackageName(folder.filename()) : "";

  const bool with_gpu = MayBuildFor(tree->options().devices, Device::kGpu);
  Program program = ParseOriginals(
      tree->OperatorSources(options.operators, with_gpu), name, tree, parser);
  FoldValueChoices(&program);
  HelperCollector collector(program);
  std::list<OperatorPlan> plans =
      PlanOperators(program, options.operators, &collector);
  RequireOperators(options.operators, *tree, program, plans);
  if (options.for_paddle) {
    RefuseWhatPaddleLacks(&plans);
    PlanForPackage(program, tree->options().in_place_pairs, &collector, &plans);
    RefuseWhatPaddleLacks(&plans);
  }
  Files files;
  // What does not compile can take a gradient or a kernel with it.
  do {
    files = EmitWhatCompiles(program, name, &collector, parser, &plans);
  } while (options.for_paddle && RefuseWhatPaddleLacks(&plans));
  const std::vector<PaddleFunction> functions =
      options.for_paddle ? PlanPaddleFunctions(&plans)
                         : std::vector<PaddleFunction>();
  Manifest manifest =
      CompletePort(program, plans, name, tree->settings(), &files, report);
  if (!functions.empty()) MakePackage(package, functions, &manifest, &files);
  WarnOfLostText(program, functions, report);
  if (options.for_paddle) WarnOfStrayPairs(tree->options(), plans, report);
  ReportUnits(program, options.operators, report);
  // A later `verify` must also know of a kernel whose file did not parse.
  for (ManifestOperator& op : manifest.operators)
    op.result.backends = report->Find(op.result.name)->backends;
  ReportFiles(program, *tree, report);
  if (files.empty()) return false;

  // Again, because parsing may have taken minutes.
  CheckOutputFolder(folder, options.reports);
  WritePort(folder, files, std::move(manifest));
  return true;
}

Manifest ManifestOfOriginals(const std::vector<std::string>& operators,
                             SourceTree* tree, Parser* parser, Report* report) {
  const Program program =
      ParseOriginals(tree->OperatorSources(operators, /*with_gpu=*/true),
                     "hand_written", tree, parser);
  HelperCollector collector(program);
  const std::list<OperatorPlan> plans = PlanOperators(program, {}, &collector);
  RequireOperators(operators, *tree, program, plans);
  ReportUnits(program, operators, report);

  Manifest manifest{"", tree->settings()};
  for (const OperatorPlan& plan : plans) {
    // What the porter would refuse does not matter here.
    Report ignored;
    AddRefused(program, plan, ReportOperator(program, plan, &ignored),
               &manifest);
  }
  return manifest;
}

}  // namespace fluid2phi
