// Reads, from compile_commands.json, the flags that bear on what code means.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "base/source_kinds.h"
#include "frontend/compile_flags.h"

namespace fluid2phi {

// By real path, the flags of each different command that compiles it. Throws
// CannotRun.
std::map<std::string, std::vector<Flags>> ReadCompileDatabase(
    const std::string& build_folder);

// The same for the words of a command that runs in the working folder.
Flags ReadCompilerFlags(const std::vector<std::string>& words);

// Drops the switches of Paddle's build that the parse decides: that for CUDA,
// and for our runtime also those of the parts that it does not have.
void DropSwitches(bool has_own_headers, Flags* flags);

// Whether it lays types out otherwise than the runtime that ports link with.
bool BreaksRuntime(StringRef flag);

// Those of `flags` that Clang needs to see the code as its compiler does.
Flags ParseFlagsOf(const Flags& flags);

// A file that is not listed gets the flags under "".
const Flags& FlagsOf(const std::map<std::string, Flags>& file_flags,
                     const std::string& file);

// Drops the -D and -U for the macros that `defines` give a value.
void Overrule(const std::vector<std::string>& defines, Flags* flags);

// The words by which the backend's compiler is given `flags`, for CMake.
std::string CompileOptionsOf(const std::vector<std::string>& flags,
                             Backend backend);

}  // namespace fluid2phi
