// From what the checker found to a status, diagnostics and saved cases.
#pragma once

#include "report/report.h"
#include "verify/checker_run.h"

namespace fluid2phi {

// The command that checks this folder with the same originals and inputs.
std::string VerifyCommand(const std::string& folder,
                          const CheckOptions& options);

// `result` is the operator's entry in `report` for this backend.
void ReportVerdict(const fs::path& folder, const CheckOptions& options,
                   const ManifestOperator& op, Backend backend,
                   CheckerResult checked, BackendResult* result,
                   Report* report);

}  // namespace fluid2phi
