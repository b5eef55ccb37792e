#include "report/terminal.h"

#include <tuple>
#include <utility>

#include "base/machine.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/WithColor.h"

namespace fluid2phi {
namespace {

// A whole tree has thousands. The report file has them all.
constexpr size_t kShownOfEachKind = 20;
constexpr size_t kObstaclesOfScan = 10;
constexpr size_t kObstaclesOfOthers = 5;

// As "3 changed, 1 failed".
template <typename Counts>
std::string Totals(const Counts& counts) {
  return StrJoin(counts, ", ", [](std::string* out, const auto& each) {
    StrAppend(out, each.second, " ", NameOf(each.first));
  });
}

void PrintColoured(llvm::raw_ostream& out, llvm::raw_ostream::Colors colour,
                   const std::string& text) {
  const bool plain = !Environment("NO_COLOR").empty();
  llvm::WithColor(out, colour, true, false,
                  plain ? llvm::ColorMode::Disable : llvm::ColorMode::Auto)
      << text;
}

void PrintDiagnostic(const Diagnostic& diagnostic, size_t other_operators) {
  llvm::raw_ostream& out = llvm::errs();
  out << DisplayPath(diagnostic.file);
  if (diagnostic.line > 0)
    out << ':' << diagnostic.line << ':' << diagnostic.column;
  out << ": ";
  const auto colour =
      diagnostic.severity == Severity::kError     ? llvm::raw_ostream::RED
      : diagnostic.severity == Severity::kWarning ? llvm::raw_ostream::MAGENTA
                                                  : llvm::raw_ostream::CYAN;
  PrintColoured(out, colour, StrCat(NameOf(diagnostic.severity), ": "));
  out << diagnostic.op;
  if (other_operators > 0) out << " and " << other_operators << " more";
  out << (diagnostic.op.empty() ? "" : ": ") << diagnostic.message << " ["
      << NameOf(diagnostic.id) << "]\n";
}

void PrintDiagnostics(const Report& report) {
  const bool lists_uses =
      report.command == Command::kScan || report.command == Command::kRewrite;
  // Every operator that uses a helper has that helper's notes.
  const auto note_of = [](const Diagnostic& each) {
    return std::tuple(each.file, each.line, each.id, each.message);
  };
  std::map<decltype(note_of({})), size_t> unprinted_notes;
  for (const Diagnostic& diagnostic : report.diagnostics) {
    if (diagnostic.severity == Severity::kNote)
      ++unprinted_notes[note_of(diagnostic)];
  }
  const auto is_cut_short = [lists_uses](Diag kind) {
    return lists_uses || kind == Diag::kTestSkipped;
  };
  std::map<Diag, size_t> counts;
  std::set<std::pair<Diag, std::string>> given_advice;
  for (const Diagnostic& diagnostic : report.diagnostics) {
    const size_t copies =
        diagnostic.severity == Severity::kNote
            ? std::exchange(unprinted_notes[note_of(diagnostic)], 0)
            : 1;
    // The table of rules sums these up.
    if (copies == 0 || diagnostic.id == Diag::kNeedsPort ||
        (++counts[diagnostic.id] > kShownOfEachKind &&
         is_cut_short(diagnostic.id)))
      continue;
    PrintDiagnostic(diagnostic, copies - 1);
    const std::string advice = diagnostic.severity != Severity::kNote ||
                                       diagnostic.id == Diag::kOtherDevice
                                   ? diagnostic.advice()
                                   : "";
    if (!advice.empty() && given_advice.insert({diagnostic.id, advice}).second)
      llvm::errs() << "  what to do: " << advice << '\n';
  }
  for (const auto& [kind, count] : counts) {
    if (is_cut_short(kind) && count > kShownOfEachKind)
      llvm::errs() << count - kShownOfEachKind << " more of [" << NameOf(kind)
                   << "]; --report lists them all\n";
  }
}

void PrintTable(const std::vector<OperatorResult>& operators) {
  size_t width = sizeof("operator");
  for (const OperatorResult& op : operators)
    width = std::max(width, op.name.size() + 1);
  const auto padded = [](std::string text, size_t size) {
    return text.append(size + 1 - text.size(), ' ');
  };
  constexpr size_t kStatusWidth = 9;
  llvm::raw_ostream& out = llvm::outs();
  out << '\n'
      << padded("operator", width) << padded("cpu", kStatusWidth)
      << padded("gpu", kStatusWidth) << "remarks\n";
  std::map<Status, int> counts;
  for (const OperatorResult& op : operators) {
    ++counts[op.status()];
    out << padded(op.name, width);
    std::vector<std::string> remarks;
    for (const Backend backend : {Backend::kCpu, Backend::kGpu}) {
      const auto found = op.backends.find(backend);
      std::optional<Status> cell;
      if (found != op.backends.end()) cell = found->second.status;
      if (op.backends.empty() && backend == Backend::kCpu) cell = op.status();
      const auto colour =
          cell == Status::kVerified || cell == Status::kMigrated
              ? llvm::raw_ostream::GREEN
          : cell == Status::kRefused || cell == Status::kMismatch
              ? llvm::raw_ostream::RED
              : llvm::raw_ostream::SAVEDCOLOR;
      PrintColoured(out, colour,
                    padded(cell ? NameOf(*cell) : "-", kStatusWidth));
      if (found != op.backends.end() && !found->second.remark.empty())
        remarks.push_back(found->second.remark);
    }
    out << StrJoin(remarks, "; ") << '\n';
  }
  std::vector<std::string> totals;
  for (const Status name :
       {Status::kMigrated, Status::kVerified, Status::kPorted,
        Status::kPortable, Status::kHosted, Status::kPartial, Status::kRefused,
        Status::kMismatch}) {
    if (counts[name] > 0)
      totals.push_back(StrCat(counts[name], " ", NameOf(name)));
  }
  out << '\n'
      << operators.size()
      << (operators.size() == 1 ? " operator: " : " operators: ")
      << StrJoin(totals, ", ");
  for (const Status name : {Status::kRefused, Status::kMismatch}) {
    // Those that the operators' own statuses do not show.
    const size_t count =
        llvm::count_if(operators, [name](const OperatorResult& op) {
          const auto gpu = op.backends.find(Backend::kGpu);
          return gpu != op.backends.end() && gpu->second.status == name &&
                 op.status() != name;
        });
    if (count > 0) out << "; CUDA kernels: " << count << ' ' << NameOf(name);
  }
  out << '\n';
  out.flush();
}

// `out` is standard error where standard output holds a diff.
void PrintRules(const Report& report, llvm::raw_ostream& out) {
  out << llvm::formatv(
      "\n{0,6} {1,10}  fluid API\n", "uses",
      report.command == Command::kScan ? "rewritable" : "converted");
  RuleResult total;
  for (const RuleResult& rule : report.rules) {
    StringRef name = rule.name;
    name.consume_front("paddle::");
    out << llvm::formatv("{0,6} {1,10}  {2}", rule.uses, rule.converted, name)
        << (rule.left.empty() ? "" : " (" + Totals(rule.left) + ")") << '\n';
    total.uses += rule.uses;
    total.converted += rule.converted;
  }
  out << llvm::formatv("{0,6} {1,10}  in all\n", total.uses, total.converted);
}

void PrintObstacles(const std::vector<Obstacle>& obstacles, size_t most) {
  llvm::outs() << "\nblocks  obstacle\n";
  for (const Obstacle& each : ArrayRef(obstacles).take_front(most)) {
    llvm::outs() << llvm::formatv(
        "{0,6}  {1} [{2}], as at {3}:{4}\n", each.operators.size(), each.cause,
        NameOf(each.id), DisplayPath(each.file), each.line);
  }
}

void PrintFiles(const std::vector<FileResult>& files) {
  std::map<Outcome, size_t> counts;
  for (const FileResult& file : files) ++counts[file.outcome];

  llvm::errs() << files.size() << (files.size() == 1 ? " file: " : " files: ")
               << Totals(counts) << '\n';
}

}  // namespace

void PrintReport(const Report& report) {
  PrintDiagnostics(report);
  if (!report.operators.empty()) PrintTable(report.operators);
  // Whoever asks about a model has no plan to rewrite the sources.
  if (!report.rules.empty() && report.model_operators.empty())
    PrintRules(report, report.command == Command::kScan
                           ? static_cast<llvm::raw_ostream&>(llvm::outs())
                           : llvm::errs());
  if (!report.obstacles.empty())
    PrintObstacles(report.obstacles, report.command == Command::kScan
                                         ? kObstaclesOfScan
                                         : kObstaclesOfOthers);
  llvm::outs().flush();
  if (!report.files.empty() && report.command != Command::kPort)
    PrintFiles(report.files);
}

}  // namespace fluid2phi
