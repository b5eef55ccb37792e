// Keeps other runs out of a folder, of those below it and of those above it,
// without making a file. Runs in folders side by side do not meet.
#pragma once

#include <vector>

#include "tree/disk.h"

namespace fluid2phi {

class FolderLock {
 public:
  // `folder` is a real path. Waits, and says so, while another run is in the
  // way; a second lock of this process counts as another run.
  explicit FolderLock(const fs::path& folder);

 private:
  std::vector<Descriptor> held_;
};

}  // namespace fluid2phi
