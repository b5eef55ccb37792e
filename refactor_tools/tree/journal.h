// The record of one write, from which it can be made or taken back.
// docs/rewrite.md#journals describes the stored form.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "tree/disk.h"

namespace fluid2phi {

// Its paths are relative to the root of the tree.
struct Journal {
  struct File {
    fs::path path;
    std::optional<std::string> before;
    std::optional<std::string> after;
    // For bringing back a deleted file.
    std::optional<Permissions> permissions;
  };

  // In nanoseconds since 1970. Orders the writes of nested trees.
  int64_t time = 0;
  std::string description;
  // Parents first.
  std::vector<fs::path> new_folders;
  std::vector<File> files;
};

// False for a path that leaves the root, or enters `.git` or `.fluid2phi`.
bool JournalMayName(const fs::path& relative);

std::string JournalText(const Journal& journal);
// Throws CannotRun if the file is damaged or has a newer format.
Journal ReadJournal(const fs::path& file);

}  // namespace fluid2phi
