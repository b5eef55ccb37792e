// Stands in for the build of a fork: it supplies the headers that the build
// would generate or download, and says which are worth precompiling.
#pragma once

#include "frontend/cache.h"
#include "frontend/compile_flags.h"
#include "frontend/source_tree.h"

namespace fluid2phi {

class ForkBuild {
 public:
  ForkBuild(SourceTree* tree, const Cache& cache);

  // All flags of the file: its own, its switch, and what finds the headers.
  Flags FlagsFor(const Source& source) const;
  // For generated code, which must also keep to the fork's standard of C++.
  Flags FlagsForNew(Flags flags, Backend backend) const;

  struct Preamble {
    // Empty if the file includes none of the usual ones.
    std::string header;
    // The file's flags, without the macros that the header does not read.
    Flags flags;
    // Changes when a file does that the header may include.
    std::string stamp;
  };
  // The largest of the usual headers that the file includes anyway.
  Preamble PreambleFor(const Source& source);

 private:
  bool Reads(const std::string& header, StringRef macro);

  SourceTree& tree_;
  Flags supplied_;
  bool is_cpp14_ = false;
  // The usual headers that include no editable file, each with its stamp.
  std::vector<std::pair<std::string, std::string>> preambles_;
  std::map<std::pair<std::string, std::string>, bool> reads_;
};

}  // namespace fluid2phi
