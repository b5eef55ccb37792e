#include "report/report.h"

#include "base/files.h"
#include "base/quoting.h"
#include "base/runtime_paths.h"
#include "base/serialize.h"
#include "report/formats.h"

namespace fluid2phi {
namespace {

json::Object ToObject(const CodePair& code) {
  return json::Object{{"title", code.title},
                      {"old", ValidUtf8(code.before)},
                      {"new", ValidUtf8(code.after)}};
}

json::Object ToObject(const FileResult& file) {
  json::Object object{{"file", ValidUtf8(file.file)},
                      {"outcome", NameOf(file.outcome)},
                      {"detail", ValidUtf8(file.detail)}};
  if (file.uses > 0) {
    object["uses"] = file.uses;
    object["converted"] = file.converted;
  }
  return object;
}

json::Object ToObject(const RuleResult& rule) {
  json::Object left;
  for (const auto& [reason, count] : rule.left) left[NameOf(reason)] = count;
  return json::Object{{"name", rule.name},
                      {"to", rule.to},
                      {"uses", rule.uses},
                      {"converted", rule.converted},
                      {"left", std::move(left)}};
}

json::Object ToObject(const Obstacle& obstacle) {
  return json::Object{{"id", NameOf(obstacle.id)},
                      {"cause", ValidUtf8(obstacle.cause)},
                      {"operators", json::Array(obstacle.operators)},
                      {"file", ValidUtf8(obstacle.file)},
                      {"line", obstacle.line}};
}

json::Object ToObject(const CallerResult& caller) {
  json::Object entry{{"file", ValidUtf8(caller.file)},
                     {"line", caller.line},
                     {"api", caller.api},
                     {"operator", ValidUtf8(caller.op)}};
  if (!caller.replacement.empty())
    entry["replacement"] = ValidUtf8(caller.replacement);
  return entry;
}

json::Object ToObject(const ModelOperator& op) {
  return json::Object{{"name", op.name},
                      {"uses", op.uses},
                      {"lacking", !op.why_lacking.empty()}};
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

Status OperatorResult::status() const {
  auto own = backends.find(Backend::kCpu);
  // A port that does more than throw is wrong whatever the GPU does.
  if (own == backends.end() ||
      (cpu_only_throws && own->second.status != Status::kMismatch))
    own = backends.find(Backend::kGpu);
  return own == backends.end() ? Status::kRefused : own->second.status;
}

bool OperatorResult::HasRefusedCudaKernel() const {
  const auto gpu = backends.find(Backend::kGpu);
  return gpu != backends.end() && gpu->second.status == Status::kRefused;
}

void Report::Add(Diagnostic diagnostic) {
  const auto& [severity, id, file, line, column, message, op, advice] =
      diagnostic;
  if (known_
          .insert(ContentHash(
              Serialize(Diagnostic{{}, id, file, line, 0, message, op})))
          .second)
    diagnostics.push_back(std::move(diagnostic));
}

json::Value Report::ToJson() const {
  json::Array listed;
  for (const OperatorResult& op : operators) {
    json::Object backends;
    for (const auto& [kind, result] : op.backends) {
      json::Object backend = result.verification;
      backend["status"] = NameOf(result.status);
      if (kind == Backend::kCpu && op.cpu_only_throws)
        backend["only_throws"] = true;
      backends[NameOf(kind)] = std::move(backend);
    }
    json::Object entry{{"name", op.name},
                       {"status", NameOf(op.status())},
                       {"file", ValidUtf8(op.file)},
                       {"line", op.line},
                       {"backends", std::move(backends)}};
    if (!op.obstacles.empty())
      entry["obstacles"] =
          json::Array(llvm::map_range(op.obstacles, NameOf<Diag>));
    AddList("code", op.code, &entry);
    listed.push_back(std::move(entry));
  }
  json::Array found;
  for (const Diagnostic& each : diagnostics) {
    json::Object entry{
        {"id", NameOf(each.id)},        {"severity", NameOf(each.severity)},
        {"file", ValidUtf8(each.file)}, {"line", each.line},
        {"column", each.column},        {"message", ValidUtf8(each.message)}};
    if (!each.op.empty()) entry["operator"] = each.op;
    if (!each.advice().empty()) entry["advice"] = ValidUtf8(each.advice());
    found.push_back(std::move(entry));
  }
  json::Object all{{"version", kReportVersion},
                   {"command", NameOf(command)},
                   {"tool_version", kVersion},
                   {"root", ValidUtf8(fs::current_path().string())},
                   {"operators", std::move(listed)},
                   {"diagnostics", std::move(found)}};
  if (!dialect.empty()) all["dialect"] = dialect;
  if (shard.count > 1)
    all["shard"] = json::Object{{"index", shard.index}, {"count", shard.count}};
  AddList("files", files, &all);
  AddList("rules", rules, &all);
  AddList("obstacles", obstacles, &all);
  AddList("python_callers", python_callers, &all);
  AddList("model_operators", model_operators, &all);
  AddList("changes", changes, &all);
  return all;
}

bool HasPageAmong(const std::vector<std::string>& report_files) {
  return llvm::any_of(report_files,
                      [](StringRef file) { return file.ends_with(".html"); });
}

void WriteReport(const json::Value& report, const std::string& file) {
  const fs::path kind = fs::path(file).extension();
  WriteFile(file, kind == ".sarif"  ? SarifReport(report)
                  : kind == ".html" ? HtmlReport(WithSources(report))
                  : kind == ".xml"  ? JUnitReport(report)
                                    : Pretty(report));
}

OperatorResult* Report::Find(const std::string& name) {
  const auto found = llvm::find_if(
      operators, [&name](const auto& op) { return op.name == name; });
  return found == operators.end() ? nullptr : &*found;
}

bool Report::HasError() const {
  return llvm::any_of(diagnostics, [](const Diagnostic& each) {
    return each.severity == Severity::kError;
  });
}

int Report::ExitStatus(bool verification_was_asked) const {
  const Status goal =
      verification_was_asked ? Status::kVerified : Status::kPorted;
  // A hosted operator that lacks evidence has an error.
  const auto falls_short = [goal](const auto& op) {
    return op.status() != goal && op.status() != Status::kHosted;
  };
  return HasError() || llvm::any_of(operators, falls_short) ? 1 : 0;
}

}  // namespace fluid2phi
