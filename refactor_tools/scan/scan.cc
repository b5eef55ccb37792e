#include "scan/scan.h"

#include "base/processes.h"
#include "base/serialize.h"
#include "port/in_place/moved_halves.h"
#include "port/originals.h"
#include "port/package_port.h"
#include "port/plan/value_folds.h"
#include "port/port_report.h"
#include "port/python_replacements.h"
#include "report/obstacles.h"
#include "rewrite/plan/fork_uses.h"
#include "rewrite/rewrite_report.h"

namespace fluid2phi {
namespace {

constexpr char kScanNamespace[] = "port";
// A package has no name yet.
constexpr char kScanPackage[] = "ops";

struct ScanResult {
  Report report;
  // The files outside the given paths that it rests on, with their hashes.
  std::map<std::string, uint64_t> other_inputs;
  FLUID2PHI_FIELDS(ScanResult, report, other_inputs)
};

OperatorResult ScanOperator(const Program& program, const OperatorPlan& plan,
                            const MovedHalves& moved, Report* report) {
  const bool has_infer_meta = moved.infer_metas.count(plan.name) > 0;
  const auto kernels = moved.kernels.find(plan.name);
  const bool is_kernel_gone =
      plan.kernels.empty() && kernels != moved.kernels.end();
  Report unwanted;
  OperatorResult result = ReportOperator(
      program, plan, is_kernel_gone || has_infer_meta ? &unwanted : report);
  for (auto& [backend, entry] : result.backends) {
    if (has_infer_meta && entry.status != Status::kRefused)
      entry = {Status::kPartial, "its InferMeta has moved"};
    if (entry.status == Status::kPorted) entry.status = Status::kPortable;
  }
  if (kernels == moved.kernels.end()) return result;
  for (const Backend backend : kernels->second) {
    result.backends[backend] =
        plan.kernels.count(backend) > 0
            ? BackendResult{Status::kPartial, "it has both kernels"}
        : has_infer_meta
            ? BackendResult{Status::kMigrated}
            : BackendResult{Status::kPartial, "its kernel has moved"};
  }
  return result;
}

void ScanOperators(const ScanOptions& options, const Program& program,
                   SourceTree* tree, Parser* parser, Report* report) {
  HelperCollector collector(program);
  const std::vector<std::string> chosen =
      options.package ? WithMadeOperators(program, options.operators)
                      : options.operators;
  std::list<OperatorPlan> plans = PlanOperators(program, chosen, &collector);
  if (!options.operators.empty() && options.requires_operators)
    RequireOperators(options.operators, *tree, program, plans);
  if (Files unused; options.package)
    PlanPackagePort(program, *tree, *options.package, kScanNamespace,
                    &collector, parser, &plans, &unused);
  ReportPythonCallers(
      kScanPackage, plans,
      [&options](const OperatorPlan& plan) {
        return !options.package || plan.IsInPackage();
      },
      tree, report);
  const MovedHalves moved =
      options.package ? MovedHalves() : FindMovedHalves(tree);
  Obstacles obstacles;
  for (const OperatorPlan& plan : plans) {
    if (!plan.selected) continue;
    OperatorResult& result = report->operators.emplace_back(
        options.package ? ReportOperator(program, plan, report)
                        : ScanOperator(program, plan, moved, report));
    if (options.with_code) AddCode(program, plan, &result);
    const bool has_moved =
        moved.kernels.count(plan.name) > 0 ||
        (moved.infer_metas.count(plan.name) > 0 && plan.HasPortedKernel());
    for (const Problem& problem : plan.problems) {
      if (!has_moved)
        obstacles.Add(
            program.files().Locate(Severity::kError, problem, plan.name),
            problem.message, &result);
    }
  }
  ReportUnits(program, chosen, report);
  for (const UnitFacts& unit : program.units()) {
    if (unit.errors.empty()) continue;
    const ParseError& error = unit.errors.front();
    const std::vector<OperatorResult> named = OperatorsInText(program, unit);
    for (OperatorResult& op : report->operators) {
      const bool has_kernel_there =
          unit.backend == Backend::kGpu && op.HasRefusedCudaKernel() &&
          llvm::any_of(named, [&op](const OperatorResult& each) {
            return each.name == op.name;
          });
      if (has_kernel_there || (op.file == unit.source && op.obstacles.empty()))
        obstacles.Add(
            {Severity::kError, Diag::kParseError, error.file, error.line},
            error.message, &op);
    }
  }
  for (OperatorResult& op : report->operators) {
    if (op.cpu_only_throws && op.backends.count(Backend::kGpu) == 0 &&
        op.obstacles.count(Diag::kCpuStub) == 0)
      obstacles.Add({Severity::kError, Diag::kCpuStub, op.file, op.line},
                    "the only kernel is one for the CPU that only throws", &op);
  }
  report->obstacles = obstacles.Ranked();
}

void ListPythonFiles(SourceTree* tree, Report* report) {
  for (const std::string& path : tree->python_files()) {
    const std::string& why_unread = tree->files().WhyUnread(path);
    report->files.push_back(
        {path, why_unread.empty() ? Outcome::kRead : Outcome::kSkipped,
         why_unread});
  }
}

// Returns whether a parse gave up, which may go better next time.
bool ReportUses(const TreeUses& all_uses, SourceTree* tree, Report* report) {
  const Rules rules(tree->rules(), ReadBy::kRewrite);
  const Devices& devices = tree->options().devices;
  const UnparsedCode unparsed(all_uses, rules, tree);
  const Decisions decisions(all_uses, unparsed, devices, tree);
  CountUses(decisions, unparsed,
            RewriteFiles(all_uses, decisions, rules, {}, tree), rules,
            /*explain=*/false, &tree->files(), report);
  ReportBranches(unparsed, &tree->files(), report);
  return llvm::any_of(all_uses.units, [](const ParsedUnit& unit) {
    return unit.error && unit.error->gave_up();
  });
}

// As `rewrite` would find them, with the fork's own headers.
bool ReportUsesInFork(TreeOptions options, ParseLimits limits, Report* report) {
  options.prefers_own_headers = true;
  SourceTree tree(std::move(options));
  Parser parser(limits, &tree);
  TreeUses all_uses;
  try {
    all_uses = FindForkUses(&tree, &parser);
  } catch (const CannotRun& error) {
    // The operators' statuses do not rest on those headers.
    report->Add({Severity::kWarning, Diag::kParseError,
                 tree.fork().PathOf(kOpRegistryHeader), 0, 0,
                 StrCat("no uses are counted, as ", error.what())});
    return true;
  }
  ReportOutcomes(all_uses, Outcome::kRead, tree, report);
  return ReportUses(all_uses, &tree, report);
}

bool WantsGpu(const ScanOptions& options, const SourceTree& tree) {
  return !options.package || MayBuildFor(tree.options().devices, Device::kGpu);
}

// Outside a fork, one parse of each file gives its operators and its uses.
Program ParseWithUses(const ScanOptions& options, SourceTree* tree,
                      Parser* parser, TreeUses* all_uses) {
  Program program(tree);
  const auto add_to_program = [&](UnitFacts unit) {
    const auto input = tree->inputs().find(unit.source);
    const bool is_ported =
        input != tree->inputs().end() &&
        (input->second.skipped.empty() || input->second.is_linked);
    const bool has_kernels = unit.backend == Backend::kCpu ||
                             IsCuda(unit.source) ||
                             tree->files().MayRegisterGpuKernel(unit.source);
    if (is_ported && IsSource(unit.source) && has_kernels &&
        (unit.backend == Backend::kCpu || WantsGpu(options, *tree)))
      program.Add(std::move(unit), true);
  };
  WantedFacts wanted{kScanNamespace, /*uses=*/true};
  // For a package, the statuses must be exactly those of its port.
  wanted.samples_instances = !options.package;
  *all_uses = FindTreeUses(wanted, tree, parser, add_to_program);
  WantedFacts of_helpers{kScanNamespace};
  of_helpers.samples_instances = true;
  AddDefiners(of_helpers, tree, parser, &program);
  return program;
}

ScanResult ScanAnew(const ScanOptions& options, SourceTree* tree,
                    Parser* parser) {
  ScanResult result;
  const bool is_fork = static_cast<bool>(FindFork(tree->options().paths));
  TreeUses all_uses;
  Program program =
      is_fork
          ? ParseOriginals(tree->OperatorSources({}, WantsGpu(options, *tree)),
                           kScanNamespace, tree, parser)
          : ParseWithUses(options, tree, parser, &all_uses);
  if (!is_fork) ReportOutcomes(all_uses, Outcome::kRead, *tree, &result.report);
  if (options.package) FoldValueChoices(&program);
  ScanOperators(options, program, tree, parser, &result.report);

  bool gave_up = is_fork ? ReportUsesInFork(tree->options(), parser->limits(),
                                            &result.report)
                         : ReportUses(all_uses, tree, &result.report);
  ListPythonFiles(tree, &result.report);
  for (const UnitFacts& unit : program.units()) {
    result.other_inputs.insert(unit.inputs.begin(), unit.inputs.end());
    gave_up |= !unit.errors.empty() && unit.errors.front().gave_up();
  }
  if (gave_up) result.other_inputs[""] = 0;
  return result;
}

std::string KeyOfScan(const ScanOptions& options, SourceTree* tree) {
  std::string key = StampOf(OwnExecutable()) + fs::current_path().string() +
                    Serialize(options.with_code) + Serialize(tree->rules()) +
                    Serialize(tree->settings()) + Serialize(options.operators) +
                    Serialize(tree->options().devices);
  if (options.package)
    key += NameOf(*options.package) + Serialize(tree->options().in_place_pairs);
  if (const Fork fork = FindFork(tree->options().paths))
    key += StampOf(fork.PathOf("paddle"));
  const auto add = [&](const std::string& path) {
    key += path + Serialize(tree->files().Hash(path));
  };
  for (const auto& [path, input] : tree->inputs()) {
    key += path + input.skipped;
    if (input.is_ignored) continue;
    // What the #includes stand for now, as a missing header may have turned up.
    for (const IncludeLine& include : IncludeLines(tree->files().Bytes(path))) {
      if (const std::string real = tree->files().Resolve(path, include);
          !real.empty())
        add(real);
    }
    add(path);
  }
  llvm::for_each(tree->python_files(), add);
  llvm::for_each(tree->Neighbours(), add);
  return key;
}

}  // namespace

int Scan(const ScanOptions& options, SourceTree* tree, Parser* parser,
         Report* report) {
  if (tree->inputs().empty() && tree->python_files().empty())
    throw CannotRun("there is no C++, CUDA or Python file in " +
                    StrJoin(tree->options().paths, ", "));

  const std::string key = KeyOfScan(options, tree);

  ScanResult result;
  const std::optional<std::string> cached = parser->cache().Get(key);
  if (!cached || !Deserialize(*cached, &result) ||
      llvm::any_of(result.other_inputs, [tree](const auto& input) {
        return tree->files().Hash(input.first) != input.second;
      })) {
    result = ScanAnew(options, tree, parser);
    parser->cache().Put(key, Serialize(result));
  }
  result.report.dialect = report->dialect;
  *report = std::move(result.report);

  const bool has_failure = llvm::any_of(
      report->files,
      [](const FileResult& file) { return file.outcome == Outcome::kFailed; });
  return has_failure || llvm::any_of(report->operators,
                                     [](const OperatorResult& op) {
                                       return op.status() == Status::kRefused ||
                                              op.HasRefusedCudaKernel();
                                     })
             ? 1
             : 0;
}

}  // namespace fluid2phi
