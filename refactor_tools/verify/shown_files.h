// The files that a reader of a verdict wants to see side by side. Each entry is
// {"file", "line"}, and the kernel's own comes first.
#pragma once

#include "verify/line_coverage.h"
#include "verify/manifest.h"

namespace fluid2phi {

// Those with lines that were counted, each at the first of them.
json::Array OriginalFiles(const LineCoverage& coverage);
// For a check that counted none: the operator's file and the header beside it.
json::Array RegisteringFiles(const ManifestOperator& op, Backend backend);
// The sources of its kernel and InferMeta, and the kernel's helper headers.
json::Array PortFiles(const fs::path& folder, const ManifestOperator& op,
                      Backend backend);

}  // namespace fluid2phi
