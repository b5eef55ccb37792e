// Paddle's build generates its C++ API from YAML, with Python scripts of the
// tree. A parse only needs the declarations, and runs nothing of the tree's.
#pragma once

#include <map>
#include <string>

#include "api/fork.h"

namespace fluid2phi {

// By their names in an #include, the text of the generated headers. Those that
// few files use anything of are empty. Throws CannotRun for bad YAML.
std::map<std::string, std::string> GeneratedApiHeaders(const Fork& fork);

}  // namespace fluid2phi
