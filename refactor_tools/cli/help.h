#pragma once

#include <optional>
#include <string>
#include "report/report.h"

namespace fluid2phi {

// The help of one subcommand, or else an overview of them all.
std::string Help(std::optional<Command> command);

}  // namespace fluid2phi
