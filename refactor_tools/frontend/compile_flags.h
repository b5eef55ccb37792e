// The flags of a source file, as CompileSettings::file_flags has them: one word
// each, and with absolute paths, as in -DGAIN=3, -isystem/opt/lib and -fwrapv.
#pragma once

#include <string>
#include <vector>

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringRef.h"

namespace fluid2phi {

using Flags = std::vector<std::string>;

inline bool IsMacroFlag(llvm::StringRef flag) {
  return flag.starts_with("-D") || flag.starts_with("-U");
}

inline llvm::StringRef MacroOf(llvm::StringRef flag) {
  return flag.slice(2, flag.find_first_of("=("));
}

inline constexpr llvm::StringRef kPathOptions[] = {
    "-I", "-iquote", "-isystem", "-idirafter", "-include", "-imacros"};

// The option of a flag that ends in a path. Empty for any other.
inline llvm::StringRef PathOptionOf(llvm::StringRef flag) {
  for (const llvm::StringRef option : kPathOptions) {
    if (flag.starts_with(option)) return option;
  }
  return "";
}

// Those that change what the same preprocessed text compiles to.
inline Flags CodeFlagsOf(Flags flags) {
  llvm::erase_if(flags, [](llvm::StringRef flag) {
    return IsMacroFlag(flag) || !PathOptionOf(flag).empty() ||
           flag.starts_with("-std=") || flag.starts_with("-fopenmp") ||
           flag.starts_with("-m");
  });
  return flags;
}

// A port holds its own copy of what the user's headers gave, so it only needs
// the folders of libraries.
inline Flags PortFlagsOf(Flags flags) {
  llvm::erase_if(flags, [](llvm::StringRef flag) {
    return llvm::is_contained({"-I", "-iquote", "-include", "-imacros"},
                              PathOptionOf(flag));
  });
  return flags;
}

}  // namespace fluid2phi
