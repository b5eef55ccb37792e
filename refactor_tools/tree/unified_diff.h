// A file's change as a patch that `git apply` and `patch -p1` accept.
#pragma once

#include <optional>
#include <string>

namespace fluid2phi {

// `path` is relative. No `before` makes the file, and no `after` deletes it.
// Empty if they are equal. The patches of several files can be joined.
std::string UnifiedDiff(const std::string& path,
                        const std::optional<std::string>& before,
                        const std::optional<std::string>& after);

// A character for each line of that patch, had it all lines as context: '-',
// '+' or ' '.
std::string DiffSigns(const std::string& before, const std::string& after);

}  // namespace fluid2phi
