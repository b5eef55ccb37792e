#include "command/output_folder.h"

#include "text/files.h"

namespace fluid2phi {
namespace {

namespace fs = std::filesystem;

std::map<std::string, std::string> EarlierFiles(const fs::path& folder) {
  if (!fs::exists(folder / kManifestName)) return {};
  return ReadManifest(folder).files;
}

}  // namespace

void CheckOutputFolder(const fs::path& folder,
                       const std::vector<std::string>& reports) {
  if (!fs::exists(folder)) return;
  if (!fs::is_directory(folder))
    throw CannotRun("-o " + DisplayPath(folder) + " is a file, not a folder");
  const bool is_port = fs::exists(folder / kManifestName);
  const std::map<std::string, std::string> earlier = EarlierFiles(folder);
  for (auto entry = fs::recursive_directory_iterator(folder);
       entry != fs::end(entry); ++entry) {
    const std::string path = entry->path().lexically_relative(folder).string();
    if (is_port && (path == kWorkFolder || path == kMismatchFolder ||
                    path == kManifestName || path == kCasesName ||
                    entry->path().extension() == ".npy")) {
      entry.disable_recursion_pending();
      continue;
    }
    if ((entry->is_directory() && !entry->is_symlink()) ||
        llvm::any_of(reports, [&entry](const std::string& report) {
          return entry->path() == fs::weakly_canonical(fs::absolute(report));
        }))
      continue;
    const auto written = earlier.find(path);
    if (written == earlier.end()) {
      throw CannotRun("-o " + DisplayPath(folder) +
                      " holds other files, such as " + path +
                      "; nothing was written. Choose a new or empty folder");
    }
    if (entry->is_symlink() ||
        Fingerprint(ReadFile(entry->path())) != written->second) {
      throw CannotRun(
          "-o " + DisplayPath(folder) + " holds a hand edit in " + path +
          "; nothing was written. Choose another folder, or delete that file");
    }
  }
}

void WritePort(const fs::path& folder, const Files& files, Manifest manifest) {
  for (const auto& [path, text] : files)
    manifest.files[path] = Fingerprint(text);
  Files all = files;
  all[kManifestName] = ManifestText(manifest, folder);

  // All bytes are on the disk before the first file changes, so a full disk
  // changes none.
  const fs::path staging = folder / kWorkFolder / "staging";
  const bool existed = fs::exists(folder / kManifestName);
  try {
    fs::remove_all(staging);
    WriteFile(folder / kWorkFolder / ".gitignore", "*\n");
    for (const auto& [path, text] : all) WriteFile(staging / path, text);
  } catch (...) {
    std::error_code ignored;
    fs::remove_all(existed ? staging : folder / kWorkFolder, ignored);
    throw;
  }

  const std::map<std::string, std::string> earlier = EarlierFiles(folder);
  std::vector<fs::path> stale;
  for (const fs::directory_entry& entry :
       fs::recursive_directory_iterator(folder)) {
    const std::string path = entry.path().lexically_relative(folder).string();
    if (earlier.count(path) > 0 && files.count(path) == 0)
      stale.push_back(entry.path());
  }
  for (const fs::path& path : stale) fs::remove(path);
  for (const auto& [path, text] : all) {
    if (fs::exists(folder / path) && ReadFile(folder / path) == text) continue;
    fs::create_directories((folder / path).parent_path());
    fs::rename(staging / path, folder / path);
  }
  fs::remove_all(staging);
}

}  // namespace fluid2phi
