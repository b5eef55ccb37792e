// The name under which Python imports a package.
#pragma once

#include <string>

namespace fluid2phi {

// Throws if Python could not import a package from a folder of this name.
std::string PackageName(const std::string& folder_name);
// Also throws if a standard module would hide the package once it is installed.
std::string NewPackageName(const std::string& folder_name);

}  // namespace fluid2phi
