#include "base/files.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/SHA256.h"
#include "llvm/Support/raw_ostream.h"
#include "llvm/Support/xxhash.h"

namespace fluid2phi {

void MustExist(const std::string& path, std::string_view option) {
  if (!fs::exists(path))
    throw CannotRun(std::string(option) + path + ": no such file or folder");
}

std::string ReadFile(const fs::path& path) {
  const auto buffer = llvm::MemoryBuffer::getFile(path.string());
  if (!buffer)
    throw CannotRun("cannot read " + path.string() + ": " +
                    buffer.getError().message());
  return (*buffer)->getBuffer().str();
}

void WriteFile(const fs::path& path, const std::string& bytes) {
  if (fs::is_regular_file(path) && ReadFile(path) == bytes) return;
  if (path.has_parent_path()) fs::create_directories(path.parent_path());
  const std::string partial = path.string() + ".partial";
  std::error_code error;
  llvm::raw_fd_ostream out(partial, error);
  if (!error) {
    out << bytes;
    out.close();
    error = out.error();
    out.clear_error();
  }
  if (!error) fs::rename(partial, path, error);
  if (!error) return;
  std::error_code ignored;
  fs::remove(partial, ignored);
  throw CannotRun("cannot write " + path.string() + ": " + error.message());
}

std::string Fingerprint(const std::string& bytes) {
  return llvm::toHex(llvm::SHA256::hash(llvm::arrayRefFromStringRef(bytes)),
                     /*LowerCase=*/true);
}

uint64_t ContentHash(std::string_view bytes) {
  return llvm::xxh3_64bits(StringRef(bytes));
}

bool IsInside(std::string_view path, std::string_view folder) {
  StringRef rest = path;
  return rest.consume_front(StringRef(folder).rtrim('/')) &&
         (rest.empty() || rest.front() == '/');
}

ScratchFolder::ScratchFolder() {
  llvm::SmallString<128> path;
  if (const std::error_code error =
          llvm::sys::fs::createUniqueDirectory("fluid2phi", path)) {
    throw CannotRun("cannot make a temporary folder: " + error.message());
  }
  path_ = fs::canonical(path.str().str());
}

ScratchFolder::~ScratchFolder() {
  std::error_code ignored;
  if (!is_kept_) fs::remove_all(path_, ignored);
}

std::string DisplayPath(const std::string& path) {
  const std::string here = fs::current_path().string() + "/";
  return StringRef(path).starts_with(here) ? path.substr(here.size()) : path;
}

}  // namespace fluid2phi
