// What is compiled into a port and its originals for the checker's sake.
#pragma once

#include <string>
#include <vector>

namespace fluid2phi {

// CMake code that reads a file of resources/support/.
std::string IncludeOfSupport(const char* name);

// CMake code for the top of the dual project. Both sides then call the checker
// at each branch, and the originals count their lines with `${counters}`.
// With redzones, the originals also check each access to memory.
std::string ProbesText(bool counts_port, bool with_redzones);

// Arguments for CMake that make a package for Paddle count its lines.
std::vector<std::string> PackageCountSettings();

}  // namespace fluid2phi
