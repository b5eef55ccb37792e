// What a run found: on the terminal, and as the JSON of the fixed interface.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "llvm/Support/JSON.h"

namespace fluid2phi {

namespace status {
inline constexpr char kRefused[] = "refused";
inline constexpr char kPartial[] = "partial";
inline constexpr char kPorted[] = "ported";
inline constexpr char kVerified[] = "verified";
inline constexpr char kMismatch[] = "mismatch";
}  // namespace status

struct Diagnostic {
  enum class Severity { kError, kWarning, kNote };

  Severity severity = Severity::kError;
  std::string id;
  std::string file;
  uint32_t line = 0;
  uint32_t column = 0;
  std::string message;
  std::string op;
};

struct BackendResult {
  std::string status;
  // A few words for the table, and the checker's figures.
  std::string remark;
  llvm::json::Object verification;
};

struct OperatorResult {
  std::string name;
  std::string file;
  uint32_t line = 0;
  // By "cpu" and "gpu".
  std::map<std::string, BackendResult> backends;

  // The CPU's, or the GPU's if there is no other.
  std::string status() const {
    return backends.empty() ? status::kRefused
                            : backends.begin()->second.status;
  }
};

struct Report {
  std::vector<OperatorResult> operators;
  std::vector<Diagnostic> diagnostics;

  // Drops one that is already there.
  void Add(Diagnostic diagnostic);
  void Print() const;
  llvm::json::Value ToJson() const;
  int ExitStatus(bool verification_was_asked) const;
};

std::string Pretty(const llvm::json::Value& value);
// Relative to the working folder if it is inside it.
std::string DisplayPath(const std::string& path);

}  // namespace fluid2phi
