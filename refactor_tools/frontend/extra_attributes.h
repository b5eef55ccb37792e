// From Paddle 2.4 on, a tree's YAML declares some attributes in place of the
// OpMaker:
//
//   - op : gru
//     extra :
//       attrs : [bool is_test = false]
#pragma once

#include <map>
#include <string>

#include "api/fork.h"

namespace fluid2phi {

// By an operator's fluid name, the text of a header that adds those attributes
// to it. Throws CannotRun if the YAML cannot be read.
std::map<std::string, std::string> ExtraAttributeHeaders(const Fork& fork);

}  // namespace fluid2phi
