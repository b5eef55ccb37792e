#include "report/report.h"

#include <filesystem>
#include <set>

#include "absl/strings/str_cat.h"
#include "base/files.h"
#include "base/quoting.h"
#include "base/runtime_paths.h"
#include "base/serialize.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "report/diagnostic_ids.h"
#include "report/formats.h"

namespace fluid2phi {
namespace {

namespace json = llvm::json;
using Severity = Diagnostic::Severity;

json::Object ToObject(const CodePair& code) {
  return json::Object{{"title", code.title},
                      {"old", ValidUtf8(code.before)},
                      {"new", ValidUtf8(code.after)}};
}

json::Object ToObject(const FileResult& file) {
  return json::Object{{"file", ValidUtf8(file.file)},
                      {"outcome", file.outcome},
                      {"detail", ValidUtf8(file.detail)}};
}

json::Object ToObject(const RuleResult& rule) {
  json::Object left;
  for (const auto& [reason, count] : rule.left) left[reason] = count;
  return json::Object{{"name", rule.name},
                      {"to", rule.to},
                      {"uses", rule.uses},
                      {"converted", rule.converted},
                      {"left", std::move(left)}};
}

json::Object ToObject(const Obstacle& obstacle) {
  return json::Object{{"id", obstacle.id},
                      {"cause", ValidUtf8(obstacle.cause)},
                      {"operators", json::Array(obstacle.operators)},
                      {"file", ValidUtf8(obstacle.file)},
                      {"line", obstacle.line}};
}

json::Object ToObject(const CallerResult& caller) {
  return json::Object{{"file", ValidUtf8(caller.file)},
                      {"line", caller.line},
                      {"api", caller.api},
                      {"operator", ValidUtf8(caller.op)}};
}

json::Object ToObject(const Change& change) {
  return json::Object{{"file", ValidUtf8(change.file)},
                      {"diff", ValidUtf8(change.diff)}};
}

template <typename Entry>
void AddList(const char* key, const std::vector<Entry>& entries,
             json::Object* object) {
  json::Array list;
  for (const Entry& entry : entries) list.push_back(ToObject(entry));
  if (!list.empty()) (*object)[key] = std::move(list);
}

}  // namespace

const char* NameOf(Severity severity) {
  return severity == Severity::kError     ? "error"
         : severity == Severity::kWarning ? "warning"
                                          : "note";
}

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
       "register classes of this file's own, whose template arguments are "
       "types and constants"},
      {id::kUnsupportedApi,
       "replace that call in the original, or port this operator by hand"},
      {id::kContextUse,
       "read the values from the context first, and pass those on"},
      {id::kComputedName, "spell each name out, in a branch of its own"},
      {id::kVariableType,
       "move the code for dense tensors and SelectedRows into a kernel of its "
       "own, or port this operator by hand"},
      {id::kInMacro, "expand that macro by hand"},
      {id::kConflictingEdits,
       "give each backend or instantiation its own copy of that code"},
      {id::kSharedState,
       "give the operator the value as an attribute or an input, make it a "
       "constant, or make it static in the file of the one kernel that uses "
       "it"},
      {id::kCpuStub,
       "give its .cu file too, and mend what keeps the CUDA kernel from being "
       "ported"},
      {id::kOutputDtype,
       "write the InferMeta by hand; until then the old InferShape runs"},
      {id::kPortDoesNotCompile,
       "simplify that line in the original, or port this function by hand"},
      {id::kOutsidePaths, "give that file too, or rewrite both by hand"},
      {id::kNotParsed, "make the file parse, and run again"},
      {id::kBranchNotParsed, "run again with the -D that selects the branch"},
      {id::kNeverInstantiated,
       "give the file that instantiates it, or rewrite it by hand"},
      {id::kUnseenUser,
       "make that code parse, or list its file under `exclude` if it is not "
       "built"},
      {id::kFluidInterface,
       "port the operator, or convert the value by hand at that place"},
      {id::kChangesMeaning, "rewrite it by hand, minding the difference"},
      {id::kNoContext, "pass a device context to the function, and run again"},
      {id::kOtherDevice,
       "if the tree is only built for CPU and GPU, say --devices cpu,gpu"},
      {id::kRewriteFailsCheck, "rewrite that code by hand"},
      {id::kNotInPlace, "port it with -o, and move the files by hand"}};
  const auto found = advice.find(diagnostic_id);
  return found == advice.end() ? nullptr : found->second;
}

std::string OperatorResult::status() const {
  auto own = backends.find("cpu");
  // A port that does more than throw is wrong whatever the GPU does.
  if (own == backends.end() ||
      (cpu_only_throws && own->second.status != status::kMismatch))
    own = backends.find("gpu");
  return own == backends.end() ? status::kRefused : own->second.status;
}

bool OperatorResult::HasRefusedCudaKernel() const {
  const auto gpu = backends.find("gpu");
  return gpu != backends.end() && gpu->second.status == status::kRefused;
}

void Report::Add(Diagnostic diagnostic) {
  const auto& [severity, id, file, line, column, message, op] = diagnostic;
  if (known_
          .insert(ContentHash(Serialize(
              std::vector{op, id, file, std::to_string(line), message})))
          .second)
    diagnostics.push_back(std::move(diagnostic));
}

json::Value Report::ToJson() const {
  json::Array listed;
  for (const OperatorResult& op : operators) {
    json::Object backends;
    for (const auto& [name, result] : op.backends) {
      json::Object backend = result.verification;
      backend["status"] = result.status;
      if (name == "cpu" && op.cpu_only_throws) backend["only_throws"] = true;
      backends[name] = std::move(backend);
    }
    json::Object entry{{"name", op.name},
                       {"status", op.status()},
                       {"file", ValidUtf8(op.file)},
                       {"line", op.line},
                       {"backends", std::move(backends)}};
    if (!op.obstacles.empty()) entry["obstacles"] = json::Array(op.obstacles);
    AddList("code", op.code, &entry);
    listed.push_back(std::move(entry));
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
  json::Object all{
      {"version", kReportVersion},
      {"command", NameOf(command)},
      {"tool_version", kVersion},
      {"root", ValidUtf8(std::filesystem::current_path().string())},
      {"operators", std::move(listed)},
      {"diagnostics", std::move(found)}};
  if (!dialect.empty()) all["dialect"] = dialect;
  if (shard.count > 1)
    all["shard"] = json::Object{{"index", shard.index}, {"count", shard.count}};
  AddList("files", files, &all);
  AddList("rules", rules, &all);
  AddList("obstacles", obstacles, &all);
  AddList("python_callers", python_callers, &all);
  AddList("changes", changes, &all);
  return all;
}

void WriteReport(const json::Value& report, const std::string& file) {
  const std::filesystem::path kind = std::filesystem::path(file).extension();
  WriteFile(file, kind == ".sarif"  ? SarifReport(report)
                  : kind == ".html" ? HtmlReport(report)
                  : kind == ".xml"  ? JUnitReport(report)
                                    : Pretty(report));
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

}  // namespace fluid2phi
