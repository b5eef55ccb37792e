// The flags of a source file, as CompileSettings::file_flags has them: one word
// each, and with absolute paths, as in -DGAIN=3, -isystem/opt/lib and -fwrapv.
#pragma once

#include <string>
#include <vector>
#include "base/vocabulary.h"

namespace fluid2phi {

using Flags = std::vector<std::string>;

// Paddle's own BLAS helper declares nothing unless this is defined.
inline constexpr char kOpenBlasMacro[] = "PADDLE_USE_OPENBLAS";

inline bool IsMacroFlag(StringRef flag) {
  return flag.starts_with("-D") || flag.starts_with("-U");
}

inline StringRef MacroOf(StringRef flag) {
  return flag.slice(2, flag.find_first_of("=("));
}

inline constexpr StringRef kPathOptions[] = {
    "-I", "-iquote", "-isystem", "-idirafter", "-include", "-imacros"};

// The option of a flag that ends in a path. Empty for any other.
inline StringRef PathOptionOf(StringRef flag) {
  for (const StringRef option : kPathOptions) {
    if (flag.starts_with(option)) return option;
  }
  return "";
}

// Those that change what the same preprocessed text compiles to.
inline Flags CodeFlagsOf(Flags flags) {
  llvm::erase_if(flags, [](StringRef flag) {
    return IsMacroFlag(flag) || !PathOptionOf(flag).empty() ||
           flag.starts_with("-std=") || flag.starts_with("-fopenmp") ||
           flag.starts_with("-m");
  });
  return flags;
}

// A port holds its own copy of what the user's headers gave, so it only needs
// the folders of libraries.
inline Flags PortFlagsOf(Flags flags) {
  llvm::erase_if(flags, [](StringRef flag) {
    return llvm::is_contained({"-I", "-iquote", "-include", "-imacros"},
                              PathOptionOf(flag));
  });
  return flags;
}

}  // namespace fluid2phi
