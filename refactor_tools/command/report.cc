#include "command/report.h"

#include <cstdlib>
#include <filesystem>
#include <set>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "facts/diagnostic_ids.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/WithColor.h"
#include "text/quoting.h"

namespace fluid2phi {
namespace {

namespace json = llvm::json;
using Severity = Diagnostic::Severity;

constexpr int kReportVersion = 1;

const char* NameOf(Severity severity) {
  return severity == Severity::kError     ? "error"
         : severity == Severity::kWarning ? "warning"
                                          : "note";
}

void PrintColoured(llvm::raw_ostream& out, llvm::raw_ostream::Colors colour,
                   const std::string& text) {
  const char* no_colour = std::getenv("NO_COLOR");
  const bool plain = no_colour != nullptr && *no_colour != '\0';
  llvm::WithColor(out, colour, true, false,
                  plain ? llvm::ColorMode::Disable : llvm::ColorMode::Auto)
      << text;
}

void PrintDiagnostic(const Diagnostic& diagnostic) {
  llvm::raw_ostream& out = llvm::errs();
  out << DisplayPath(diagnostic.file);
  if (diagnostic.line > 0)
    out << ':' << diagnostic.line << ':' << diagnostic.column;
  out << ": ";
  const auto colour =
      diagnostic.severity == Severity::kError     ? llvm::raw_ostream::RED
      : diagnostic.severity == Severity::kWarning ? llvm::raw_ostream::MAGENTA
                                                  : llvm::raw_ostream::CYAN;
  PrintColoured(out, colour, absl::StrCat(NameOf(diagnostic.severity), ": "));
  out << diagnostic.op << (diagnostic.op.empty() ? "" : ": ")
      << diagnostic.message << " [" << diagnostic.id << "]\n";
}

// What to do by hand. Null where the message says it all.
const char* AdviceFor(const std::string& diagnostic_id) {
  static const std::map<std::string, const char*> advice = {
      {id::kParseError,
       "add -I or -D if the file needs them; a missing fluid name must be "
       "replaced in the source"},
      {id::kDuplicateOperator, "give only one of the two files"},
      {id::kNoKernel, "add the file with its kernel to the command"},
      {id::kNoOperator,
       "add the file with its REGISTER_OPERATOR to the command"},
      {id::kUnknownSignature,
       "declare it in the OpMaker the way the code uses it"},
      {id::kKernelSelection,
       "return IndicateVarDataType of one input, or split the operator in two"},
      {id::kKernelClass,
       "register one OpKernel template for all element types"},
      {id::kUnsupportedApi,
       "replace that call in the original, or port this operator by hand"},
      {id::kContextUse,
       "read the values from the context first, and pass those on"},
      {id::kComputedName, "spell each name out, in a branch of its own"},
      {id::kVariableType,
       "move the dense branch into a kernel of its own, or port this operator "
       "by hand"},
      {id::kInMacro, "expand that macro by hand"},
      {id::kConflictingEdits,
       "give each backend or instantiation its own copy of that code"},
      {id::kSharedState,
       "move the variable into a header as an inline variable"},
      {id::kOutputDtype,
       "write the InferMeta by hand; until then the old InferShape runs"},
      {id::kPortDoesNotCompile,
       "simplify that line in the original, or port this function by hand"}};
  const auto found = advice.find(diagnostic_id);
  return found == advice.end() ? nullptr : found->second;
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
  std::map<std::string, int> counts;
  for (const OperatorResult& op : operators) {
    ++counts[op.status()];
    out << padded(op.name, width);
    std::vector<std::string> remarks;
    for (const char* backend : {"cpu", "gpu"}) {
      const auto found = op.backends.find(backend);
      const bool is_only_cell =
          op.backends.empty() && std::string(backend) == "cpu";
      const std::string cell = found != op.backends.end() ? found->second.status
                               : is_only_cell             ? op.status()
                                                          : "-";
      const auto colour =
          cell == status::kVerified ? llvm::raw_ostream::GREEN
          : cell == status::kRefused || cell == status::kMismatch
              ? llvm::raw_ostream::RED
              : llvm::raw_ostream::SAVEDCOLOR;
      PrintColoured(out, colour, padded(cell, kStatusWidth));
      if (found != op.backends.end() && !found->second.remark.empty())
        remarks.push_back(found->second.remark);
    }
    out << absl::StrJoin(remarks, "; ") << '\n';
  }
  std::vector<std::string> totals;
  for (const char* name : {status::kVerified, status::kPorted, status::kPartial,
                           status::kRefused, status::kMismatch}) {
    if (counts[name] > 0)
      totals.push_back(absl::StrCat(counts[name], " ", name));
  }
  out << '\n'
      << operators.size()
      << (operators.size() == 1 ? " operator: " : " operators: ")
      << absl::StrJoin(totals, ", ") << '\n';
  out.flush();
}

}  // namespace

void Report::Add(Diagnostic diagnostic) {
  const auto key = [](const Diagnostic& each) {
    return std::tie(each.op, each.id, each.file, each.line, each.message);
  };
  if (llvm::none_of(diagnostics, [&](const Diagnostic& known) {
        return key(known) == key(diagnostic);
      })) {
    diagnostics.push_back(std::move(diagnostic));
  }
}

void Report::Print() const {
  std::set<std::string> advised;
  for (const Diagnostic& diagnostic : diagnostics) {
    PrintDiagnostic(diagnostic);
    const char* advice = diagnostic.severity == Severity::kError
                             ? AdviceFor(diagnostic.id)
                             : nullptr;
    if (advice != nullptr && advised.insert(diagnostic.id).second)
      llvm::errs() << "  what to do: " << advice << '\n';
  }
  if (!operators.empty()) PrintTable(operators);
}

json::Value Report::ToJson() const {
  json::Array listed;
  for (const OperatorResult& op : operators) {
    json::Object backends;
    for (const auto& [name, result] : op.backends) {
      json::Object entry = result.verification;
      entry["status"] = result.status;
      backends[name] = std::move(entry);
    }
    listed.push_back(json::Object{{"name", op.name},
                                  {"status", op.status()},
                                  {"file", ValidUtf8(op.file)},
                                  {"line", op.line},
                                  {"backends", std::move(backends)}});
  }
  json::Array found;
  for (const Diagnostic& each : diagnostics) {
    json::Object entry{{"id", each.id},
                       {"severity", NameOf(each.severity)},
                       {"file", ValidUtf8(each.file)},
                       {"line", each.line},
                       {"column", each.column},
                       {"message", ValidUtf8(each.message)}};
    if (!each.op.empty()) entry["operator"] = each.op;
    if (const char* advice = AdviceFor(each.id)) entry["advice"] = advice;
    found.push_back(std::move(entry));
  }
  return json::Object{{"version", kReportVersion},
                      {"operators", std::move(listed)},
                      {"diagnostics", std::move(found)}};
}

int Report::ExitStatus(bool verification_was_asked) const {
  const bool has_error = llvm::any_of(diagnostics, [](const Diagnostic& each) {
    return each.severity == Severity::kError;
  });
  const char* goal =
      verification_was_asked ? status::kVerified : status::kPorted;
  return has_error || llvm::any_of(operators,
                                   [goal](const OperatorResult& op) {
                                     return op.status() != goal;
                                   })
             ? 1
             : 0;
}

std::string Pretty(const json::Value& value) {
  return llvm::formatv("{0:2}\n", value);
}

std::string DisplayPath(const std::string& path) {
  const std::string here = std::filesystem::current_path().string() + "/";
  return llvm::StringRef(path).starts_with(here) ? path.substr(here.size())
                                                 : path;
}

}  // namespace fluid2phi
