// What a run found, and its JSON in the fixed interface.
#pragma once

#include <map>
#include <set>
#include <string>
#include <unordered_set>
#include <vector>

#include "base/json_file.h"
#include "base/source_kinds.h"
#include "llvm/Support/JSON.h"
#include "report/diagnostic.h"

namespace fluid2phi {

inline constexpr int kReportVersion = 1;

enum class Status {
  kRefused,
  kPartial,
  kPorted,
  kVerified,
  kMismatch,
  kPortable,
  kMigrated,
  kHosted
};
FLUID2PHI_NAMES(Status, "refused", "partial", "ported", "verified", "mismatch",
                "portable", "migrated", "hosted")

// What became of a file.
enum class Outcome { kChanged, kFailed, kRead, kSkipped, kUnchanged };
FLUID2PHI_NAMES(Outcome, "changed", "failed", "read", "skipped", "unchanged")

struct BackendResult {
  Status status = Status::kRefused;
  // A few words for the table, and the checker's figures, which are never
  // cached.
  std::string remark;
  json::Object verification;
  bool failed_to_build = false;
  FLUID2PHI_FIELDS(BackendResult, status, remark)
};

struct CodePair {
  std::string title;
  std::string before;
  std::string after;
  FLUID2PHI_FIELDS(CodePair, title, before, after)
};

struct OperatorResult {
  std::string name;
  std::string file;
  uint32_t line = 0;

  std::map<Backend, BackendResult> backends;
  std::set<Diag> obstacles;
  std::vector<CodePair> code;
  bool cpu_only_throws = false;

  // The CPU's, or the GPU's if there is no other or the CPU's only throws.
  Status status() const;
  bool HasRefusedCudaKernel() const;
  FLUID2PHI_FIELDS(OperatorResult, name, file, line, backends, obstacles, code,
                   cpu_only_throws)
};

struct FileResult {
  std::string file;
  Outcome outcome = Outcome::kRead;
  std::string detail;
  // Without those that only a port can replace.
  uint32_t uses = 0;
  uint32_t converted = 0;
  FLUID2PHI_FIELDS(FileResult, file, outcome, detail, uses, converted)
};

struct RuleResult {
  std::string name;
  std::string to;
  uint32_t uses = 0;
  uint32_t converted = 0;
  // How many stay, by the reason.
  std::map<Diag, uint32_t> left;
  FLUID2PHI_FIELDS(RuleResult, name, to, uses, converted, left)
};

struct Obstacle {
  Diag id{};
  std::string cause;
  std::set<std::string> operators;
  // One place where it shows.
  std::string file;
  uint32_t line = 0;
  FLUID2PHI_FIELDS(Obstacle, id, cause, operators, file, line)
};

struct CallerResult {
  std::string file;
  uint32_t line = 0;
  std::string api;
  std::string op;
  // The Python that takes its place, if that is known.
  std::string replacement;
  FLUID2PHI_FIELDS(CallerResult, file, line, api, op, replacement)
};

// An operator of a saved model.
struct ModelOperator {
  std::string name;
  uint32_t uses = 0;
  // Completes "Paddle ...". Empty if Paddle can run it.
  std::string why_lacking;
  FLUID2PHI_FIELDS(ModelOperator, name, uses, why_lacking)
};

struct Change {
  std::string file;
  std::string diff;
  FLUID2PHI_FIELDS(Change, file, diff)
};

// One of the parts into which --shard splits a run, counted from one.
struct Shard {
  unsigned index = 1;
  unsigned count = 1;
};

enum class Command {
  kScan,
  kRewrite,
  kPort,
  kVerify,
  kUndo,
  kMerge,
  kBuild,
  kDoctor
};
FLUID2PHI_NAMES(Command, "scan", "rewrite", "port", "verify", "undo", "merge",
                "build", "doctor")

class Report {
 public:
  Command command = Command::kScan;
  // Empty if the command read no sources.
  std::string dialect;
  std::vector<OperatorResult> operators;
  std::vector<Diagnostic> diagnostics;
  std::vector<FileResult> files;
  std::vector<RuleResult> rules;
  std::vector<Obstacle> obstacles;
  std::vector<CallerResult> python_callers;
  std::vector<ModelOperator> model_operators;
  std::vector<Change> changes;
  Shard shard;
  FLUID2PHI_FIELDS(Report, operators, diagnostics, files, rules, obstacles,
                   python_callers, changes)

  // Drops one that is already there.
  void Add(Diagnostic diagnostic);
  // Adds a diagnostic at the operator's registration.
  void AddFor(const OperatorResult& op, Severity severity, Diag id,
              const std::string& message) {
    Add({severity, id, op.file, op.line, 1, message, op.name});
  }
  // Returns null if there is no such operator.
  OperatorResult* Find(const std::string& name);
  bool HasError() const;

  json::Value ToJson() const;
  // The exit status of port and verify.
  int ExitStatus(bool verification_was_asked) const;

 private:
  std::unordered_set<uint64_t> known_;
};

// Only that format shows code.
bool HasPageAmong(const std::vector<std::string>& report_files);
// In the format that the file's extension names.
void WriteReport(const json::Value& report, const std::string& file);

}  // namespace fluid2phi
