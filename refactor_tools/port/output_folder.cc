#include "port/output_folder.h"

#include "base/files.h"
#include "verify/statement_prints.h"

namespace fluid2phi {
namespace {

std::map<std::string, std::string> EarlierFiles(const fs::path& folder) {
  if (!fs::exists(folder / kManifestName)) return {};
  return ReadManifest(folder).files;
}

void MoveStagedFilesIn(const fs::path& folder) {
  const fs::path staging = StagingOf(folder);
  if (fs::exists(staging / kManifestName)) {
    const std::map<std::string, std::string> earlier = EarlierFiles(folder);
    const std::map<std::string, std::string> staged = EarlierFiles(staging);
    // By what is on the disk, as a manifest could name any path.
    const auto files_in = [](const fs::path& top) {
      std::vector<std::string> paths;
      for (const fs::directory_entry& entry :
           fs::recursive_directory_iterator(top))
        paths.push_back(entry.path().lexically_relative(top));
      return paths;
    };
    for (const std::string& path : files_in(folder)) {
      if (earlier.count(path) > 0 && staged.count(path) == 0)
        fs::remove(folder / path);
    }
    const auto move_in = [&](const std::string& path) {
      // A file that has not changed keeps its time, and is not built again.
      if (fs::exists(folder / path) &&
          ReadFile(folder / path) == ReadFile(staging / path)) {
        fs::remove(staging / path);
        return;
      }
      fs::create_directories((folder / path).parent_path());
      fs::rename(staging / path, folder / path);
    };
    for (const std::string& path : files_in(staging)) {
      if (staged.count(path) > 0) move_in(path);
    }
    move_in(kManifestName);
  }
  fs::remove_all(staging);
}

}  // namespace

void CheckOutputFolder(const fs::path& folder,
                       const std::vector<std::string>& reports) {
  if (!fs::exists(folder)) return;
  if (!fs::is_directory(folder))
    throw CannotRun("-o " + DisplayPath(folder) + " is a file, not a folder");
  const bool is_port = fs::exists(folder / kManifestName);
  const std::map<std::string, std::string> earlier = EarlierFiles(folder);
  const std::map<std::string, std::string> staged =
      EarlierFiles(StagingOf(folder));
  for (auto entry = fs::recursive_directory_iterator(folder);
       entry != fs::end(entry); ++entry) {
    const std::string path = entry->path().lexically_relative(folder).string();
    if ((path == kWorkFolder && (is_port || !entry->is_symlink())) ||
        (is_port && (path == kMismatchFolder || path == kModelFolder ||
                     path == kManifestName || path == kCasesName ||
                     entry->path().extension() == ".npy"))) {
      entry.disable_recursion_pending();
      continue;
    }
    if ((entry->is_directory() && !entry->is_symlink()) ||
        llvm::any_of(reports, [&entry](const std::string& report) {
          // WriteFile leaves the second when it is killed.
          const std::string real = fs::weakly_canonical(fs::absolute(report));
          return entry->path() == real || entry->path() == real + ".partial";
        }))
      continue;
    if (earlier.count(path) == 0 && staged.count(path) == 0) {
      throw CannotRun("-o " + DisplayPath(folder) +
                      " holds other files, such as " + path +
                      "; nothing was written. Choose a new or empty folder");
    }
    const auto is_as_in = [&](const std::map<std::string, std::string>& files) {
      return files.count(path) > 0 &&
             files.at(path) == Fingerprint(ReadFile(entry->path()));
    };
    if (entry->is_symlink() || !(is_as_in(earlier) || is_as_in(staged))) {
      throw CannotRun(
          "-o " + DisplayPath(folder) + " holds a hand edit in " + path +
          "; nothing was written. Choose another folder, or delete that file");
    }
  }
}

void WritePort(const fs::path& folder, const Files& files, Manifest manifest) {
  for (const auto& [path, text] : files) {
    manifest.files[path] = Fingerprint(text);
    if ((IsSource(path) || IsHeader(path)) && !IsInside(path, kPackageFolder))
      manifest.statements[path] = StatementPrints(Outline(text));
  }
  // Those of a run that was killed, whose manifest is all that explains them.
  MoveStagedFilesIn(folder);

  // All bytes are on the disk before the first file changes, so a full disk
  // changes none.
  const fs::path staging = StagingOf(folder);
  const bool existed = fs::exists(folder / kWorkFolder);
  try {
    WriteFile(folder / kWorkFolder / ".gitignore", "*\n");
    for (const auto& [path, text] : files) WriteFile(staging / path, text);
    WriteFile(staging / kManifestName, ManifestText(manifest, folder));
  } catch (...) {
    std::error_code ignored;
    fs::remove_all(existed ? staging : folder / kWorkFolder, ignored);
    throw;
  }
  MoveStagedFilesIn(folder);
}

}  // namespace fluid2phi
