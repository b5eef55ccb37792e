// What a tree is not built with, once --devices has said that it is built as
// the legacy runtime is: on Linux, and with none of Paddle's switches but those
// of these devices. Without --devices, all code may be built.
#pragma once

#include "rewrite/plan/tree_uses.h"

namespace fluid2phi {

class UnbuiltCode {
 public:
  explicit UnbuiltCode(SourceTree* tree)
      : devices_(tree->options().devices), tree_(*tree) {}

  // Whether a path or a macro names a device or a library that is left out.
  bool IsAbsentDevice(StringRef text) const;
  // For the condition of an #if.
  bool MayHold(const std::string& condition) const;
  // By its name and backend.
  bool MayBeBuilt(const Source& source) const;
  // A file that does not parse here may still compile in its owner's build,
  // unless it needs a part of fluid that the runtime does not have.
  bool MayBeBuilt(const ParsedUnit& failed) const;

 private:
  bool NeedsWhatRuntimeLacks(const ParsedUnit& failed) const;

  const Devices& devices_;
  SourceTree& tree_;
};

}  // namespace fluid2phi
