#pragma once

#include "report/report.h"
#include "verify/checker_run.h"

namespace fluid2phi {

enum class GpuChoice { kAuto, kReal, kEmulated };
FLUID2PHI_NAMES(GpuChoice, "auto", "real", "emulated")

struct VerifyOptions {
  // Empty for all.
  std::vector<std::string> operators;
  Shard shard;
  // If it is set, the other backend is neither checked nor reported.
  std::optional<Backend> backend;
  GpuChoice gpu = GpuChoice::kAuto;
  CheckOptions check;
  unsigned jobs = 1;
  // The folder of a runner for another machine: to write, or to judge.
  std::string pack;
  std::string unpack;
  // The one that has Paddle. If it is empty, the usual ones are tried.
  std::string python;
};

// The Paddle in which a package is verified. Throws CannotRun if there is none,
// or if the options ask for what only an embedded port can do.
PaddleInstall PaddleToVerifyIn(const VerifyOptions& options);

// Checks the port in `folder` against its originals, and updates the operators
// in `report`, adding those that it lacks.
void Verify(const fs::path& folder, Manifest manifest,
            const VerifyOptions& options, Report* report);

}  // namespace fluid2phi
