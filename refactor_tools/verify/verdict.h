// From what the checker found to a status, diagnostics and saved cases.
#pragma once

#include "report/report.h"
#include "verify/checker_run.h"

namespace fluid2phi {

// `result` is the operator's entry in `report` for this backend.
void ReportVerdict(const fs::path& folder, const CheckOptions& options,
                   const ManifestOperator& op, Backend backend,
                   CheckerResult checked, BackendResult* result,
                   Report* report);

}  // namespace fluid2phi
