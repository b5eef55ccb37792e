// The text of source files, each read once, and which include which, as far as
// that shows without a parse.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "api/fork.h"
#include "base/runtime_paths.h"
#include "base/source_kinds.h"
#include "base/source_text.h"
#include "frontend/dialect.h"
#include "llvm/ADT/StringSet.h"
#include "report/diagnostic.h"

namespace fluid2phi {

inline constexpr StringRef kOperatorsPrefix = "paddle/fluid/operators/";

struct CompileSettings {
  std::vector<std::string> include_dirs;
  // Folders that the sources include as paddle/fluid/operators, but that are
  // not called so.
  std::vector<std::string> operator_dirs;
  std::vector<std::string> defines;
  std::vector<std::string> libraries;
  Dialect dialect = Dialect::k2_2;
  // By real path, the flags that the compile database gives a source file.
  // Those under "" are for a file that it does not list.
  std::map<std::string, std::vector<std::string>> file_flags;

  // Makes links for `operator_dirs` under `folder`, and returns all include
  // folders.
  std::vector<std::string> IncludePath(const fs::path& folder) const;
  FLUID2PHI_FIELDS(CompileSettings, include_dirs, operator_dirs, defines,
                   libraries, dialect, file_flags)
};

// Those that come before the user's own.
std::vector<std::string> RuntimeIncludeDirs();
// Those that come after them, as a tree may have these headers itself.
std::vector<std::string> FallbackIncludeDirs();
bool IsRuntimeFile(const std::string& path);

class SourceFiles {
 public:
  // Both must be complete before the first call of Resolve or Reach.
  SourceFiles(const CompileSettings& settings, const Fork& fork)
      : settings_(settings), fork_(fork) {}

  // Whether it is a header of our runtime, or of the fork in its place.
  bool IsFramework(const std::string& path) const {
    return IsRuntimeFile(path) || fork_.IsFramework(path);
  }
  // The folder that holds paddle/fluid/framework.
  std::string FluidRoot() const {
    return fork_ ? fork_.PathOf("") : kLegacyIncludeDir;
  }

  // From now on the file is read with this text, which has the same #includes.
  void Mend(const std::string& path, std::string bytes);
  // The files that were mended, each with the bytes that it has on disk.
  const std::map<std::string, std::string>& mended() const { return mended_; }

  // Empty for a file that is too large or cannot be read; WhyUnread then says
  // so.
  const std::string& Bytes(const std::string& path) { return Open(path).bytes; }
  const std::string& WhyUnread(const std::string& path) {
    return Open(path).why_unread;
  }
  uint64_t Hash(const std::string& path) { return Open(path).hash; }
  const SourceText& Text(const std::string& path);
  Diagnostic Locate(Severity severity, const Problem& problem,
                    const std::string& op = "");
  bool HasWord(const std::string& path, StringRef word);
  bool MayRegisterGpuKernel(const std::string& path);

  // The real path. Empty for a system header, or one that is missing.
  std::string Resolve(const std::string& includer, const IncludeLine& include);
  // The file and all that it may include, in any configuration.
  const std::set<std::string_view>& Reach(const std::string& path);
  // The file, and what it includes in every configuration.
  const std::set<std::string>& AlwaysIncludedBy(const std::string& path);

 private:
  struct File {
    std::string bytes;
    std::string why_unread;
    uint64_t hash = 0;
    std::unique_ptr<SourceText> text;
    std::optional<llvm::StringSet<>> words;
    std::optional<std::vector<std::string>> includes;
    std::set<std::string_view> reach;
    std::set<std::string> always_included;
  };
  File& Open(const std::string& path);
  const std::string& RealFile(const fs::path& candidate);

  const CompileSettings& settings_;
  const Fork& fork_;
  std::map<std::string, std::string> mended_;
  std::map<std::string, File> files_;
  std::map<std::string, std::string> real_files_;
};

}  // namespace fluid2phi
