#include "report/changes.h"

#include "tree/unified_diff.h"

namespace fluid2phi {

void ReportChanges(const std::vector<FileChange>& changes,
                   const LockedTree& locked, Report* report) {
  std::set<std::string> changed;
  for (const auto& [path, before, after] : changes) {
    const fs::path shown = DisplayPath(path);
    report->changes.push_back(
        {path, UnifiedDiff(shown.is_relative()
                               ? shown
                               : path.lexically_relative(locked.root()),
                           before, after)});
    changed.insert(path);
  }
  for (FileResult& file : report->files) {
    if (changed.erase(file.file) > 0) file.outcome = Outcome::kChanged;
  }
  for (const std::string& path : changed)
    report->files.push_back({path, Outcome::kChanged});
}

}  // namespace fluid2phi
