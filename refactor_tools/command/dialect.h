// The generations of fluid's API, which legacy/ tells apart by a macro.
#pragma once

#include <string>
#include <vector>

#include "command/source_files.h"

namespace fluid2phi {

// Throws CannotRun unless it names a dialect.
void CheckDialect(const std::string& name);
// The macro that selects it; none for 2.2.
std::vector<std::string> DefinesOfDialect(const std::string& name);
// From what the sources spell, or else from the tree in the include folders.
std::string DetectDialect(const std::vector<std::string>& sources,
                          const CompileSettings& settings, SourceFiles* files);

}  // namespace fluid2phi
