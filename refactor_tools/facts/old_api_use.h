#pragma once

#include <string>
#include <vector>

#include "facts/edits.h"

namespace fluid2phi {

// A use of what the custom operators of Paddle 2.1 to 2.3 had, and Paddle 3 has
// dropped or deprecated.
struct OldApiUse {
  std::string name;
  Span where;
  // They are in the same file. There are none if it stays.
  std::vector<Edit> edits;
  // Whether it still runs on Paddle 3 if it stays.
  bool still_works = false;
  FLUID2PHI_FIELDS(OldApiUse, name, where, edits, still_works)
};

}  // namespace fluid2phi
