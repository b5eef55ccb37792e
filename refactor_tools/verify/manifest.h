// fluid2phi.json: what a port's folder remembers of where it came from.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "frontend/source_tree.h"
#include "llvm/Support/JSON.h"
#include "report/report.h"

namespace fluid2phi {

// Beside the port's own files: builds, and saved failing cases.
inline constexpr char kWorkFolder[] = ".fluid2phi";
inline constexpr char kMismatchFolder[] = "mismatches";
// What --model converts.
inline constexpr char kModelFolder[] = "model";
// The user's own cases and constraints.
inline constexpr char kCasesName[] = "cases.yaml";

// Among the facts of a package's operator.
inline constexpr char kIsCudaOnly[] = "cuda_only";

struct ManifestOperator {
  // As ported, before any check.
  OperatorResult result;
  json::Object facts;
  // The originals that it needs, with absolute paths.
  std::vector<Source> sources;
  bool is_hand_written = false;

  // Whether it is `name`, or a gradient of it.
  bool IsOrDerivesFrom(const std::string& name) const;
  // Whether its package runs it on the emulated GPU, where Paddle has no CUDA.
  bool IsEmulatedInPackage() const {
    return facts.getBoolean(kIsCudaOnly).value_or(false);
  }
};

using Operators = std::vector<const ManifestOperator*>;

struct Manifest {
  std::string name;
  CompileSettings settings;
  std::vector<ManifestOperator> operators;
  // The fingerprint of each file as it was written, which tells hand edits.
  std::map<std::string, std::string> files;
  // Kept for when someone ports them by hand.
  std::vector<ManifestOperator> refused;
  // With --target paddle, the name under which it is imported.
  std::string package;
  // By C++ file, its StatementPrints as it was written, which tell the lines of
  // a hand edit.
  std::map<std::string, std::string> statements;
};

std::string ManifestText(const Manifest& manifest, const fs::path& folder);
// Throws CannotRun. Follows originals that have moved together with the folder.
Manifest ReadManifest(const fs::path& folder);

// A port's files wait here before they are moved in. Its manifest comes last
// and leaves last, so while that is here, the folder holds a mix of two ports.
inline fs::path StagingOf(const fs::path& folder) {
  return folder / kWorkFolder / "staging";
}
// Throws CannotRun if a port was killed while it moved its files in.
void RequireFinishedPort(const fs::path& folder);

// Adds the options of this run to those that the port was made with.
void AddCompileOptions(const CompileOptions& options,
                       CompileSettings* settings);

}  // namespace fluid2phi
