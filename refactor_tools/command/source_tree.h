// Finds the user's source files, and how to compile them without their build.
#pragma once

#include <filesystem>
#include <set>
#include <string>
#include <vector>

#include "command/options.h"
#include "command/report.h"
#include "facts/facts.h"

namespace fluid2phi {

struct Source {
  std::string path;
  Backend backend = Backend::kCpu;
  // Of a generated file: the folder of its port.
  std::string root;
  FLUID2PHI_FIELDS(Source, path, backend)
};

struct CompileSettings {
  std::vector<std::string> include_dirs;
  // Folders that the sources include as paddle/fluid/operators, but that are
  // not called so.
  std::vector<std::string> operator_dirs;
  std::vector<std::string> defines;
  std::vector<std::string> libraries;

  // Makes links for `operator_dirs` under `folder`, and returns all include
  // folders.
  std::vector<std::string> IncludePath(
      const std::filesystem::path& folder) const;
};

class SourceTree {
 public:
  // Throws CannotRun for a missing path. Notes the skipped files in `report`.
  SourceTree(const Options& options, Report* report);

  const CompileSettings& settings() const { return settings_; }
  // The files that may register the operators that were asked for.
  std::vector<Source> OperatorSources() const;
  // The files that may define an entity which `header` declares, likeliest
  // first.
  std::vector<Source> PossibleDefiners(const std::string& entity,
                                       const std::string& header,
                                       Backend backend) const;

 private:
  void AddFolder(const std::filesystem::path& folder, Report* report);
  void FindIncludeRoots(const std::filesystem::path& file,
                        std::set<std::filesystem::path>* seen);

  std::vector<std::string> operators_;
  std::set<std::string> files_;
  CompileSettings settings_;
};

}  // namespace fluid2phi
