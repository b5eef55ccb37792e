// Finds the user's source files, and how to compile them without their build.
#pragma once

#include "api/rules.h"
#include "frontend/source_files.h"
#include "frontend/tree_options.h"

namespace fluid2phi {

struct Source {
  std::string path;
  Backend backend = Backend::kCpu;
  // For a generated file, the folder of its port.
  std::string root;
  // Without the precompiled header, which would hide a missing #include.
  bool is_strict = false;
  // For a fork, one more macro of its build, such as PADDLE_WITH_NCCL.
  std::string paddle_switch;
  FLUID2PHI_FIELDS(Source, path, backend, paddle_switch)
};

class SourceTree {
 public:
  struct Input {
    // Why its operators are not ported. Empty if they are.
    std::string skipped;
    // It is not even read.
    bool is_ignored = false;
    // Only a link to it is in the given paths: it is ported, but never edited.
    bool is_linked = false;
  };

  // Throws CannotRun for a missing path.
  explicit SourceTree(TreeOptions options);
  SourceTree(const SourceTree&) = delete;

  const TreeOptions& options() const { return options_; }
  const CompileSettings& settings() const { return settings_; }
  // The table of fluid's API, with the user's rules behind it.
  const std::vector<Rule>& rules() const { return rules_; }
  void ReplaceRules(std::vector<Rule> rules) { rules_ = std::move(rules); }
  void ReplaceFlags(const std::string& file, std::vector<std::string> flags) {
    settings_.file_flags[file] = std::move(flags);
  }
  // False unless the tree is read with its own headers.
  const Fork& fork() const { return fork_; }
  // The first fork that holds a given path, however that is read.
  Fork ForkAround() const;
  SourceFiles& files() { return files_; }
  // The C++ and CUDA files of the given paths, by real path.
  const std::map<std::string, Input>& inputs() const { return inputs_; }
  const std::set<std::string>& python_files() const { return python_files_; }
  // Whether it lies in the given paths; and whether it is also one of the
  // inputs.
  bool IsGiven(const std::string& path) const;
  bool IsEditable(const std::string& path) const;
  // Makes these files no longer editable, since another step has dealt with
  // them.
  void SetAside(const std::set<std::string>& paths);
  // Whether the file is, or may include, one that is editable.
  bool ReachesEditable(const std::string& path);
  // The other C++ and CUDA files of the project around the given paths.
  const std::set<std::string>& Neighbours();
  // Those, and then the editable files.
  std::vector<std::string> ProjectFiles();

  // Why no one set of flags serves a port from the file. Empty if one does.
  std::string FlagConflict(const std::string& file);

  std::set<std::string> RegisteringSources(const std::string& op);
  bool MayRegister(const fs::path& file, const std::string& op);
  // The files that may register `operators`, or any operator if that is empty.
  std::vector<Source> OperatorSources(const std::vector<std::string>& operators,
                                      bool with_gpu);
  // The files that may define an entity which `header` declares, likeliest
  // first.
  std::vector<Source> PossibleDefiners(const std::string& entity,
                                       const std::string& header,
                                       Backend backend);
  // The same among the definitions that the runtime supplies.
  std::vector<Source> LibraryDefiners(const std::string& entity,
                                      Backend backend);

 private:
  void AddFile(const fs::path& real, const char* reason_to_ignore);
  void AddFolder(const fs::path& folder);
  void AddFromDatabase();
  void SetAsideFramework();
  void AddCompilerFlags();
  bool BearsOn(const std::string& flag, const std::string& file);
  bool IsExcluded(const std::string& path) const;
  fs::path ProjectAround(const fs::path& given) const;
  void FindIncludeRoots(const fs::path& file, std::set<fs::path>* seen);

  const TreeOptions options_;
  std::vector<Rule> rules_;
  Fork fork_;
  CompileSettings settings_;
  SourceFiles files_;
  std::vector<std::string> roots_;
  std::map<std::string, Input> inputs_;
  std::set<std::string> sources_;
  std::set<std::string> python_files_;
  // The flags of each command of the compile database, by its file.
  std::map<std::string, std::vector<std::vector<std::string>>> commands_;
  std::optional<std::set<std::string>> neighbours_;
};

}  // namespace fluid2phi
