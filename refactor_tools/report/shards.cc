#include "report/shards.h"

#include "base/files.h"
#include "base/json_file.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/Support/xxhash.h"
#include "report/report_reader.h"

namespace fluid2phi {
namespace {

// In the order of their numbers. Throws unless they are one whole run.
std::map<int64_t, json::Value> ReadShards(
    const std::vector<std::string>& paths) {
  std::map<int64_t, json::Value> shards;
  int64_t count = 0;
  for (const std::string& path : paths) {
    json::Value report = ReadJsonObject(path);
    if (NumberMember(report, "version") != kReportVersion ||
        Member(report, "operators").getAsArray() == nullptr)
      throw CannotRun(
          StrCat(path, " is not a report of format version ", kReportVersion));
    const json::Value& shard = Member(report, "shard");
    const int64_t own_count =
        std::max<int64_t>(NumberMember(shard, "count"), 1);
    const int64_t index = std::max<int64_t>(NumberMember(shard, "index"), 1);
    if (count != 0 && own_count != count)
      throw CannotRun(StrCat(path, " is one of ", own_count, " shards, and ",
                             paths.front(), " one of ", count));
    count = own_count;
    if (!shards.try_emplace(index, std::move(report)).second)
      throw CannotRun(
          StrCat(path, ": shard ", index, "/", count, " is given twice"));
  }
  for (int64_t index = 1; index <= count; ++index) {
    if (shards.count(index) == 0)
      throw CannotRun(
          StrCat("the report of shard ", index, "/", count, " is missing"));
  }
  return shards;
}

// Every shard has what concerns no operator, each under its own root.
json::Array Joined(const std::map<int64_t, json::Value>& shards,
                   const char* key) {
  const std::string root = RootPrefix(shards.begin()->second);
  json::Array all;
  std::set<std::string> seen;
  for (const auto& [index, report] : shards) {
    for (json::Value entry : ListMember(report, key)) {
      const std::string file = ShownFile(report, entry);
      if (file != TextMember(entry, "file"))
        (*entry.getAsObject())["file"] = root + file;
      if (seen.insert(Pretty(entry)).second) all.push_back(std::move(entry));
    }
  }
  return all;
}

// One cause may block operators of several shards.
json::Array JoinedObstacles(const json::Array& all) {
  llvm::MapVector<std::pair<std::string, std::string>, json::Value,
                  std::map<std::pair<std::string, std::string>, unsigned>>
      by_cause;
  for (const json::Value& each : all) {
    const auto [known, is_new] = by_cause.insert(
        {{TextMember(each, "id"), TextMember(each, "cause")}, each});
    json::Object* first = known->second.getAsObject();
    json::Array* blocked =
        is_new || first == nullptr ? nullptr : first->getArray("operators");
    if (blocked != nullptr)
      llvm::append_range(*blocked, ListMember(each, "operators"));
  }
  std::vector<json::Value> ranked;
  llvm::append_range(ranked, llvm::make_second_range(by_cause));
  llvm::stable_sort(ranked, [](const json::Value& a, const json::Value& b) {
    return ListMember(a, "operators").size() >
           ListMember(b, "operators").size();
  });
  return json::Array(ranked);
}

}  // namespace

bool IsInShard(Shard shard, const OperatorResult& op) {
  const std::string name = fs::path(op.file).filename();
  return llvm::xxHash64(name) % shard.count + 1 == shard.index;
}

void KeepShard(Report* report) {
  std::set<std::string> others;
  llvm::erase_if(report->operators, [&](const OperatorResult& op) {
    if (!IsInShard(report->shard, op)) others.insert(op.name);
    return others.count(op.name) > 0;
  });
  llvm::erase_if(report->diagnostics, [&others](const Diagnostic& each) {
    return others.count(each.op) > 0;
  });
}

int MergeShards(const std::vector<std::string>& parts,
                const std::vector<std::string>& outputs) {
  const std::map<int64_t, json::Value> shards = ReadShards(parts);
  json::Value merged = shards.begin()->second;
  json::Object& members = *merged.getAsObject();
  members.erase("shard");
  for (const char* key : {"operators", "diagnostics", "files"})
    members[key] = Joined(shards, key);
  members["obstacles"] = JoinedObstacles(Joined(shards, "obstacles"));
  for (const std::string& file : outputs) WriteReport(merged, file);

  std::map<std::string, size_t> counts;
  for (const json::Value& op : ListMember(merged, "operators"))
    ++counts[TextMember(op, "status")];
  for (const auto& [name, count] : counts)
    llvm::outs() << count << ' ' << name << '\n';
  const size_t refused_on_gpu = llvm::count_if(
      ListMember(merged, "operators"), [](const json::Value& op) {
        return CudaStatus(op) == NameOf(Status::kRefused) &&
               TextMember(op, "status") != NameOf(Status::kRefused);
      });
  if (refused_on_gpu > 0)
    llvm::outs() << "CUDA kernels: " << refused_on_gpu << " refused\n";
  counts.erase(NameOf(Status::kVerified));
  counts.erase(NameOf(Status::kHosted));
  const bool has_error = llvm::any_of(
      ListMember(merged, "diagnostics"), [](const json::Value& each) {
        return TextMember(each, "severity") == NameOf(Severity::kError);
      });
  return has_error || !counts.empty() ? 1 : 0;
}

}  // namespace fluid2phi
