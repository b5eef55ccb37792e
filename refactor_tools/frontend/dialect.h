// The generations of fluid's API, which legacy/ tells apart by a macro.
#pragma once

#include <string>
#include <vector>
#include "base/records.h"

namespace fluid2phi {

class SourceFiles;
struct CompileSettings;

enum class Dialect { k1_6, k1_7, k1_8, k2_2, k2_4, kHybrid };
FLUID2PHI_NAMES(Dialect, "1.6", "1.7", "1.8", "2.2", "2.4", "hybrid")

// Throws CannotRun unless it names a dialect.
Dialect ParseDialect(const std::string& name);
// The macro that selects it; none for 2.2.
std::vector<std::string> DefinesOfDialect(Dialect dialect);
// From what the sources spell, or else from the tree in the include folders.
Dialect DetectDialect(const std::vector<std::string>& sources,
                      const CompileSettings& settings, SourceFiles* files);

}  // namespace fluid2phi
