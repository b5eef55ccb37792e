// Lets Clang read planned text in place of the user's files.
#pragma once

#include <map>
#include <string>

#include "base/files.h"
#include "llvm/Support/VirtualFileSystem.h"

namespace fluid2phi {

// LLVM's own redirection goes by spelling, and would miss a header that is
// reached through a link.
class Overlay : public llvm::vfs::ProxyFileSystem {
 public:
  explicit Overlay(const std::map<std::string, std::string>& stand_ins)
      : ProxyFileSystem(llvm::vfs::getRealFileSystem()),
        stand_ins_(stand_ins) {}

  llvm::ErrorOr<llvm::vfs::Status> status(const llvm::Twine& path) override {
    auto found = ProxyFileSystem::status(Redirect(path.str()));
    if (!found) return found;
    return llvm::vfs::Status::copyWithNewName(*found, path);
  }

  bool exists(const llvm::Twine& path) override {
    return ProxyFileSystem::exists(Redirect(path.str()));
  }

  llvm::ErrorOr<std::unique_ptr<llvm::vfs::File>> openFileForRead(
      const llvm::Twine& path) override {
    return llvm::vfs::File::getWithPath(
        ProxyFileSystem::openFileForRead(Redirect(path.str())), path);
  }

 private:
  std::string Redirect(const std::string& path) const {
    if (stand_ins_.empty()) return path;
    std::error_code error;
    const std::string real = fs::weakly_canonical(path, error);
    const auto file = stand_ins_.find(real);
    if (file != stand_ins_.end()) return file->second;
    // A folder that only planned files are in.
    const auto inner = stand_ins_.lower_bound(real + "/");
    const bool is_planned = inner != stand_ins_.end() &&
                            IsInside(inner->first, real) &&
                            !fs::exists(real, error);
    return is_planned ? fs::path(inner->second).parent_path().string() : path;
  }

  const std::map<std::string, std::string>& stand_ins_;
};

}  // namespace fluid2phi
