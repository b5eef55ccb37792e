#include "frontend/cache.h"

#include <sys/stat.h>
#include <unistd.h>

#include "base/machine.h"
#include "base/processes.h"
#include "base/runtime_paths.h"
#include "frontend/source_files.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

namespace fluid2phi {
namespace {

constexpr uintmax_t kCacheBytes = uintmax_t{2} << 30;

}  // namespace

std::string StatusOf(const fs::path& path) {
  struct stat status{};
  stat(path.c_str(), &status);
  return StrCat(path.string(), " ", status.st_size, " ", status.st_ctim.tv_sec,
                ".", status.st_ctim.tv_nsec, "\n");
}

std::string StampOf(const fs::path& path) {
  std::string stamp = StatusOf(path);
  std::error_code unreadable;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(
           path, fs::directory_options::skip_permission_denied, unreadable))
    stamp += StatusOf(entry.path());
  return stamp;
}

Cache::Cache(bool lasting, const std::set<std::string>& libraries) {
  llvm::SmallString<128> home;
  std::error_code error;
  if (lasting && llvm::sys::path::cache_directory(home)) {
    folder_ = fs::absolute(home.str().str()) / "fluid2phi/parses";
    fs::create_directories(folder_, error);
  }
  if (folder_.empty() || access(folder_.c_str(), W_OK) != 0)
    folder_ = scratch_.emplace().path();
  last_change_ = fs::last_write_time(folder_, error);

  std::vector<std::string> inputs = RuntimeIncludeDirs();
  llvm::append_values(inputs, kKernelsIncludeDir, kCudaStubDir, kForkHeaderDir,
                      kPreamble, DataPath("refactor_tools/api/refusals.yaml"),
                      kParserExecutable.string());
  llvm::append_range(inputs, libraries);
  for (const std::string& input : inputs) stamp_ += StampOf(input);
  for (const char* system :
       {"/var/lib/dpkg/status", "/usr/include", "/usr/local/include",
        kEigenIncludeDir.c_str(), kClangResourceDir.c_str()})
    stamp_ += StatusOf(system);
  for (const char* name : {"CPATH", "CPLUS_INCLUDE_PATH"})
    stamp_ += Environment(name);
  stamp_ = Fingerprint(stamp_);
}

Cache::~Cache() {
  std::error_code error;
  if (fs::last_write_time(folder_, error) != last_change_) RemoveOldest();
}

void Cache::RemoveOldest() const {
  std::error_code error;
  std::multimap<fs::file_time_type, fs::path, std::greater<>> newest_first;
  for (const fs::directory_entry& entry :
       fs::directory_iterator(folder_, error))
    newest_first.emplace(entry.last_write_time(error), entry.path());
  uintmax_t kept = 0;
  for (const auto& [time, path] : newest_first) {
    const uintmax_t size = fs::file_size(path, error);
    kept += error ? 0 : size;
    if (kept > kCacheBytes) fs::remove_all(path, error);
  }
}

fs::path Cache::PathOf(const std::string& key) const {
  return folder_ / Fingerprint(stamp_ + key);
}

bool Cache::Has(const std::string& key) const {
  std::error_code missing;
  fs::last_write_time(PathOf(key), fs::file_time_type::clock::now(), missing);
  return !missing;
}

std::optional<std::string> Cache::Get(const std::string& key) const {
  try {
    return Has(key) ? std::optional(ReadFile(PathOf(key))) : std::nullopt;
  } catch (const CannotRun&) {
    return std::nullopt;
  }
}

void Cache::Put(const std::string& key, const std::string& bytes) const {
  llvm::consumeError(llvm::writeToOutput(
      PathOf(key).string(), [&bytes](llvm::raw_ostream& out) {
        out << bytes;
        auto& file = static_cast<llvm::raw_fd_ostream&>(out);
        file.flush();
        const std::error_code error = file.error();
        file.clear_error();
        return llvm::errorCodeToError(error);
      }));
}

}  // namespace fluid2phi
