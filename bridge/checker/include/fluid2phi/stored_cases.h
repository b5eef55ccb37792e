// Checks the ports that are linked into this program against the results that
// `fluid2phi verify --export` stored. The originals are not needed.
#pragma once

#include <string>
#include <vector>

namespace fluid2phi {

struct StoredCasesResult {
  int cases = 0;
  // One for each case that differs.
  std::vector<std::string> failures;
};

// The cases run in a child process. Throws InvalidArgument for a file that is
// damaged, or of a newer format.
StoredCasesResult RunStoredCases(const std::string& file, double tolerance = 0);

}  // namespace fluid2phi
