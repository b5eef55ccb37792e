#include "port/port_report.h"

#include "base/files.h"
#include "base/quoting.h"
#include "frontend/parse_advice.h"
#include "port/emit/cpp_file.h"
#include "port/emit/registrations.h"

namespace fluid2phi {
namespace {

// The first few tell the cause; the rest follow from it.
constexpr size_t kProblemsPerOperator = 5;

}  // namespace

std::vector<OperatorResult> OperatorsInText(const Program& program,
                                            const UnitFacts& unit) {
  const SourceText& text = program.Text(unit.source);
  const bool is_gpu = unit.backend == Backend::kGpu;
  constexpr char kStruct[] = "PD_REGISTER_STRUCT_KERNEL";
  std::vector<OperatorResult> found;
  for (const auto& [macro, whole, arguments] :
       is_gpu ? text.CallsOf({kStruct, "REGISTER_OP_CUDA_KERNEL",
                              "REGISTER_OP_CUDA_KERNEL_FUNCTOR"})
              : text.CallsOf({kStruct, "REGISTER_OP_CPU_KERNEL",
                              "REGISTER_OPERATOR",
                              "REGISTER_OP_WITHOUT_GRADIENT"})) {
    if (macro != kStruct ||
        (arguments.size() > 1 &&
         text.Text(arguments[1]) == (is_gpu ? "GPU" : "CPU")))
      found.push_back({ValidUtf8(text.Text(arguments[0])), unit.source,
                       text.LineAndColumn(whole.begin).first});
  }
  return found;
}

void ReportUnits(const Program& program, const std::vector<std::string>& only,
                 Report* report) {
  for (const UnitFacts& unit : program.units()) {
    const bool was_asked_for = program.WasAskedFor(unit);
    if (unit.errors.empty()) {
      for (const Problem& note : unit.notes)
        report->Add(program.files().Locate(Severity::kNote, note, ""));
      continue;
    }
    const ParseError& error = unit.errors.front();
    const std::string file = error.file.empty() ? unit.source : error.file;
    report->Add({was_asked_for ? Severity::kError : Severity::kNote,
                 Diag::kParseError, file, error.line, error.column,
                 StrCat(DisplayPath(unit.source), " does not parse",
                        unit.backend == Backend::kGpu ? " as CUDA: " : ": ",
                        error.message),
                 "", AdviceOn(error, unit.backend)});
    if (!was_asked_for) continue;
    for (const OperatorResult& named : OperatorsInText(program, unit)) {
      OperatorResult* op = report->Find(named.name);
      if (op == nullptr) {
        if (!only.empty() && !llvm::is_contained(only, named.name)) continue;
        op = &report->operators.emplace_back(named);
      }
      const bool is_new =
          op->backends
              .try_emplace(
                  unit.backend,
                  BackendResult{Status::kRefused, NameOf(Diag::kParseError)})
              .second;
      // The operator's row would otherwise have no word of why.
      if (is_new && unit.backend == Backend::kGpu && op->file != unit.source) {
        report->Add({Severity::kError, Diag::kParseError, unit.source,
                     named.line, 1,
                     "its CUDA kernel is refused, as this file does not parse",
                     named.name});
      }
    }
  }
}

OperatorResult ReportOperator(const Program& program, const OperatorPlan& plan,
                              Report* report) {
  OperatorResult result{
      plan.name, plan.where.file,
      program.files().Locate(Severity::kNote, {plan.where}, "").line};
  const std::string cause =
      plan.problems.empty() ? "" : NameOf(plan.problems.front().id);
  std::vector<Problem> notes =
      plan.IsInPackage() ? plan.notes : std::vector<Problem>();
  // The others are about the port.
  llvm::erase_if(notes, [&plan](const Problem& note) {
    return !plan.HasPortedKernel() && note.id != Diag::kRunsInPlace &&
           note.id != Diag::kNoPaddleGradient;
  });
  std::optional<std::set<Problem>> unported_everywhere;
  for (const auto& [backend, kernel] : plan.kernels) {
    const bool is_hosted = plan.hosting.backends.count(backend) > 0;
    const Status status = !kernel.function
                              ? (is_hosted ? Status::kHosted : Status::kRefused)
                          : plan.infer_meta ? Status::kPorted
                                            : Status::kPartial;
    result.backends[backend] = {
        status, kernel.function && plan.infer_meta ? "" : cause};
    if (backend == Backend::kCpu && kernel.facts->only_throws) {
      result.cpu_only_throws = true;
      result.backends[backend].remark = NameOf(Diag::kCpuStub);
    }
    if (!kernel.function) continue;
    // A branch that one backend passes over may be the other's.
    std::set<Problem> unported;
    for (const Problem& note : llvm::concat<const Problem>(
             kernel.function->code.notes, kernel.function->carried.notes)) {
      if (!unported_everywhere || unported_everywhere->count(note) > 0)
        unported.insert(note);
    }
    unported_everywhere = unported;
  }
  if (plan.kernels.empty() && plan.IsInPackage())
    result.backends[Backend::kCpu] = {Status::kHosted, cause};
  if (unported_everywhere) llvm::append_range(notes, *unported_everywhere);
  if (plan.HasPortedKernel() && plan.infer_meta)
    llvm::append_range(notes, plan.infer_meta->function.code.notes);

  const auto has = [&result](Status status) {
    return llvm::any_of(result.backends, [status](const auto& backend) {
      return backend.second.status == status;
    });
  };
  // What keeps a hosted operator from being ported stops nobody.
  const Severity severity = has(Status::kHosted) && !has(Status::kRefused)
                                ? Severity::kNote
                                : Severity::kError;
  if (has(Status::kHosted))
    notes.push_back(
        {plan.where, Diag::kHosted,
         plan.HasPortedKernel()
             ? "one of its kernels is not ported, so the package runs the "
               "original of that"
             : "it is not ported, so the package runs the original"});
  if (!plan.hosting.obstacle.empty() &&
      (has(Status::kRefused) || result.backends.empty()))
    notes.push_back({plan.where, Diag::kHosted,
                     "it cannot be hosted either: " + plan.hosting.obstacle});
  const size_t limit = report->diagnostics.size() + kProblemsPerOperator;
  for (const Problem& problem : plan.problems) {
    if (report->diagnostics.size() < limit)
      report->Add(program.files().Locate(severity, problem, plan.name));
  }
  for (const Problem& note : notes)
    report->Add(program.files().Locate(Severity::kNote, note, plan.name));
  const auto is_stub = [](const Problem& each) {
    return each.id == Diag::kCpuStub;
  };
  if (result.cpu_only_throws && llvm::none_of(plan.problems, is_stub) &&
      llvm::none_of(notes, is_stub)) {
    const bool is_refused = result.status() == Status::kRefused;
    report->Add(program.files().Locate(
        is_refused ? Severity::kError : Severity::kNote,
        {plan.kernels.at(Backend::kCpu).facts->where, Diag::kCpuStub,
         is_refused ? "its CPU kernel only throws, and no CUDA kernel is ported"
                    : "its CPU kernel only throws, so its status is that of "
                      "its CUDA kernel"},
        plan.name));
  }
  return result;
}

void AddCode(const Program& program, const OperatorPlan& plan,
             OperatorResult* result) {
  const auto add = [&](const std::string& title, const Span& entry,
                       const std::string& head,
                       const PortedFunction* function) {
    const ContextFunction* original = program.FunctionAt(entry);
    if (original == nullptr) return;
    const SourceText& text = program.Text(entry.file);
    result->code.push_back(
        {title,
         text.Indentation(original->whole.begin) +
             std::string(text.Text(original->whole)),
         function != nullptr ? FormatCpp(head + function->code.text) : ""});
  };
  for (const auto& [backend, kernel] : plan.kernels) {
    add(StringRef(NameOf(backend)).upper() + " kernel", kernel.facts->compute,
        "template <typename T, typename Context>\nvoid " + plan.kernel_name,
        kernel.function ? &*kernel.function : nullptr);
  }
  if (plan.facts != nullptr)
    add("InferShape", plan.facts->infer_shape, "void " + InferMetaName(plan),
        plan.infer_meta ? &plan.infer_meta->function : nullptr);
}

void ReportFiles(const Program& program, const SourceTree& tree,
                 Report* report) {
  std::map<std::string, FileResult> results;
  for (const UnitFacts& unit : program.units()) {
    for (const auto& input : unit.inputs)
      results.try_emplace(input.first, FileResult{input.first, Outcome::kRead});
    if (!unit.errors.empty())
      results[unit.source] = {unit.source, Outcome::kFailed,
                              unit.errors.front().message};
  }
  for (const auto& [path, input] : tree.inputs()) {
    const FileResult skipped{path, Outcome::kSkipped,
                             input.skipped.empty()
                                 ? "no operator that was asked for needs it"
                                 : input.skipped};
    report->files.push_back(results.try_emplace(path, skipped).first->second);
  }
}

void RequireOperators(const std::vector<std::string>& asked_for,
                      const SourceTree& tree, const Program& program,
                      const std::list<OperatorPlan>& plans) {
  // With a file that did not parse, that is the error to show.
  if (llvm::any_of(program.units(), [&](const UnitFacts& unit) {
        return program.WasAskedFor(unit) && !unit.errors.empty();
      }))
    return;
  const std::string paths = StrJoin(tree.options().paths, ", ");
  for (const std::string& name : asked_for) {
    if (llvm::none_of(plans, [&name](const OperatorPlan& plan) {
          return plan.name == name;
        })) {
      throw CannotRun(StrCat("--op ", name,
                             ": no operator of that name is registered in ",
                             paths));
    }
  }
  if (plans.empty()) {
    throw CannotRun(
        StrCat("no operator was found in ", paths,
               ": no .cc, .cpp or .cu file there uses REGISTER_OPERATOR"));
  }
}

void ReportSkippedSources(const SourceTree& tree, Report* report) {
  for (const auto& [path, input] : tree.inputs()) {
    if (!input.skipped.empty() && !input.is_linked && !IsHeader(path))
      report->Add({Severity::kNote, Diag::kFileSkipped, path, 0, 0,
                   "skipped, as " + input.skipped});
  }
}

}  // namespace fluid2phi
