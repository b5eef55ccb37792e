// Which lines of a port were edited by hand, and which of those an operator's
// cases have to reach.
#pragma once

#include "verify/line_coverage.h"
#include "verify/manifest.h"

namespace fluid2phi {

struct CountedPort {
  // A real path.
  fs::path folder;
  const Manifest* manifest = nullptr;
  // Where its library was built, with counters.
  fs::path build;
};

// `counts` is the GCOV_PREFIX of the run of the operator's cases. A file that
// the manifest does not know was written by hand: all its lines count, but for
// error paths. Throws CannotRun.
void AddEditedLines(const CountedPort& port, const ManifestOperator& op,
                    const fs::path& counts, LineCoverage* coverage);

}  // namespace fluid2phi
