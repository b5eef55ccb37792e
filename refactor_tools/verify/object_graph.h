// Which functions can call which, read from object files that were compiled
// with -ffunction-sections and -fdata-sections. It follows what the linker's
// --gc-sections follows, so it also knows instantiations, functors inside
// library templates, virtual functions and tables of pointers.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "base/vocabulary.h"
#include "llvm/ADT/StringMap.h"

namespace fluid2phi {

// Mangled names.
using Symbols = std::set<std::string>;

class ObjectGraph {
 public:
  // Throws CannotRun.
  void Add(const fs::path& object);
  // The roots, and all that they can reach.
  Symbols From(const Symbols& roots) const;

 private:
  struct Section {
    std::vector<std::string> defined;
    // What it refers to: sections of its own file, and symbols of any.
    std::vector<size_t> sections;
    std::vector<std::string> symbols;
  };

  std::vector<Section> sections_;
  // Static functions of several files may share a name.
  llvm::StringMap<std::vector<size_t>> definitions_;
};

}  // namespace fluid2phi
