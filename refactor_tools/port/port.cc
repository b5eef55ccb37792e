#include "port/port.h"

#include "base/files.h"
#include "base/package_name.h"
#include "base/quoting.h"
#include "frontend/compile_flags.h"
#include "frontend/tree_options.h"
#include "port/emit/checker_facts.h"
#include "port/emit/hosted_sources.h"
#include "port/emit/project_files.h"
#include "port/emit/registrations.h"
#include "port/originals.h"
#include "port/output_folder.h"
#include "port/package_port.h"
#include "port/plan/value_folds.h"
#include "port/port_check.h"
#include "port/port_report.h"
#include "port/python_replacements.h"

namespace fluid2phi {
namespace {

// The files that the checker must build: the operator's own, its forward
// operator's, and all that they call into.
std::vector<Source> OriginalSources(const Program& program,
                                    const OperatorPlan& plan, bool as_ported) {
  Backends backends;
  for (const auto& [backend, kernel] : plan.kernels) {
    if (kernel.function || plan.hosting.backends.count(backend) > 0 ||
        !as_ported)
      backends.insert(backend);
  }
  const std::vector<const UnitFacts*> units =
      UnitsOfOriginal(program, plan, backends);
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

void MakePackage(const Program& program, const std::string& name,
                 const Package& package, Manifest* manifest, Files* files) {
  manifest->package = name;
  for (const auto& [listed, op] :
       llvm::zip_equal(manifest->operators, package)) {
    listed.facts["python"] = PythonCallFacts(op, package);
    if (op.plan->IsCudaOnly()) listed.facts[kIsCudaOnly] = true;
  }
  AddPaddlePackage(program, name, package, manifest->settings, files);
}

void WarnOfLostText(const Program& program, const Package& package,
                    Report* report) {
  for (const PackagedOperator& op : package) {
    if (!op.function || json::isUTF8(DocstringText(op))) continue;
    report->Add(program.files().Locate(
        Severity::kWarning,
        {op.plan->facts->maker, Diag::kTextLost,
         "the OpMaker's text is not UTF-8, so the docstring "
         "lacks a part of it; save the file as UTF-8"},
        op.plan->name));
  }
}

// A package also gets the operators that the gradients of the chosen ones are
// made of. `chosen` grows by those.
Program ParseChosen(bool for_paddle, const std::string& port_namespace,
                    std::vector<std::string>* chosen, SourceTree* tree,
                    Parser* parser) {
  const bool with_gpu = MayBuildFor(tree->options().devices, Device::kGpu);
  std::vector<Source> sources = tree->OperatorSources(*chosen, with_gpu);
  for (;;) {
    Program program = ParseOriginals(sources, port_namespace, tree, parser);
    if (!for_paddle) return program;
    *chosen = WithMadeOperators(program, *chosen);
    std::vector<Source> more = tree->OperatorSources(*chosen, with_gpu);
    if (more.size() == sources.size()) return program;
    sources = std::move(more);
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

// `verify` builds the originals with them, whatever becomes of the cache.
void CopyForkAdditions(const fs::path& folder, Manifest* manifest,
                       Files* files) {
  std::set<std::string> originals;
  for (const ManifestOperator& op :
       llvm::concat<ManifestOperator>(manifest->operators, manifest->refused)) {
    for (const Source& source : op.sources) originals.insert(source.path);
  }
  for (auto& [file, flags] : manifest->settings.file_flags) {
    if (originals.count(file) == 0) continue;
    for (std::string& flag : flags) {
      const std::string option = PathOptionOf(flag).str();
      const std::string path = flag.substr(option.size());
      if (PathInAdditions(path).empty()) continue;
      const auto copy = [files](const fs::path& each) {
        (*files)[PathInAdditions(each.string())] = ReadFile(each);
      };
      fs::is_directory(path) ? ForEachFile(path, copy) : copy(path);
      flag = option + (folder / PathInAdditions(path)).string();
    }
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
    if (plan.IsInPackage()) {
      manifest.operators.push_back(
          {report->operators.back(), CheckerFacts(program, plan),
           OriginalSources(program, plan, /*as_ported=*/true)});
      std::set<std::string> sources = plan.compiled;
      if (plan.HasPortedKernel()) sources.insert(MappingPath(plan));
      sources.merge(HostedSourcesOf(plan));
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
  const std::string package_name =
      options.for_paddle ? NewPackageName(folder.filename()) : "";

  std::vector<std::string> chosen = options.operators;
  Program program =
      ParseChosen(options.for_paddle, name, &chosen, tree, parser);
  FoldValueChoices(&program);
  HelperCollector collector(program);
  std::list<OperatorPlan> plans = PlanOperators(program, chosen, &collector);
  if (options.requires_operators)
    RequireOperators(options.operators, *tree, program, plans);
  Files files;
  Package package;
  if (options.for_paddle) {
    package = PlanPackagePort(program, *tree, options.host, name, &collector,
                              parser, &plans, &files);
  } else {
    files = EmitWhatCompiles(program, name, &collector, parser, &plans);
  }
  Manifest manifest =
      CompletePort(program, plans, name, tree->settings(), &files, report);
  const bool shows_code = HasPageAmong(options.reports);
  for (const OperatorPlan& plan : plans) {
    if (plan.selected && shows_code)
      AddCode(program, plan, report->Find(plan.name));
  }
  if (!package.empty()) {
    MakePackage(program, package_name, package, &manifest, &files);
    WarnOfLostText(program, package, report);
    ReportPythonCallers(package_name, plans,
                        std::mem_fn(&OperatorPlan::IsInPackage), tree, report);
  }
  if (options.for_paddle) WarnOfStrayPairs(tree->options(), plans, report);
  ReportUnits(program, chosen, report);
  // A later `verify` must also know of a kernel whose file did not parse.
  for (ManifestOperator& op : manifest.operators)
    op.result.backends = report->Find(op.result.name)->backends;
  ReportFiles(program, *tree, report);
  if (files.empty()) return false;
  CopyForkAdditions(folder, &manifest, &files);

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
