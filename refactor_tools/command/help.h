#pragma once

#include <string>

namespace fluid2phi {

// Of one subcommand; for any other name, of them all.
std::string Help(const std::string& command);

}  // namespace fluid2phi
