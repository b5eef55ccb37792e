// The commands of a CMake file as they are written, with nothing evaluated.
#pragma once

#include <string>
#include <vector>
#include "base/vocabulary.h"

namespace fluid2phi {

struct CMakeArgument {
  // Offsets in the file, which take in any quotes.
  size_t begin = 0;
  size_t end = 0;
  // Without quotes and escapes. A bracket argument keeps its brackets.
  std::string value;
};

struct CMakeCommand {
  // In lower case.
  std::string name;
  std::vector<CMakeArgument> arguments;
};

// Leaves out a command that is not closed.
std::vector<CMakeCommand> ReadCMakeCommands(StringRef text);

}  // namespace fluid2phi
