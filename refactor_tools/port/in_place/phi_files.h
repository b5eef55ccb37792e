// The phi/ folder of a tree that is ported in place. Each run adds to it, and
// none replaces what is there.
#pragma once

#include "port/emit/sources.h"

namespace fluid2phi {

// Planned text by real path. None deletes the file.
using TreeTexts = std::map<std::string, std::optional<std::string>>;

class PhiFolder {
 public:
  // `name` is the namespace of this run, and the folder of the helpers it
  // carries. A fork has such a folder already.
  PhiFolder(const fs::path& root, const Fork& fork, std::string name,
            SourceFiles* files);

  // Where a file of a port's folder goes.
  fs::path PathOf(const std::string& port_path) const;
  // How the file `includer` names it, so that the tree's build needs no new
  // include folder.
  std::string IncludeOf(const std::string& port_path,
                        const fs::path& includer) const;

  // Makes the mappings among `files` also serve the halves that moved before.
  void JoinMappings(const std::list<OperatorPlan>& plans, Files* files) const;
  // Throws CannotRun if a file is in the way.
  void Add(const std::list<OperatorPlan>& plans, Files files,
           TreeTexts* texts) const;

  // What a kernel that moves alone leaves for its InferMeta.
  void Remember(const OperatorPlan& plan, const OutputTypes& types,
                TreeTexts* texts) const;
  void Forget(const OperatorPlan& plan, TreeTexts* texts) const;
  std::optional<OutputTypes> Recall(const OperatorPlan& plan) const;

 private:
  std::string WithTreesIncludes(const std::string& port_path,
                                const Files& files) const;
  fs::path NotePath(const OperatorPlan& plan) const;

  Fork fork_;
  fs::path folder_;
  std::string name_;
  SourceFiles& files_;
};

}  // namespace fluid2phi
