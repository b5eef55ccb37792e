// The facts of all parsed files, merged: a header that many files reach has one
// set of edits.
#pragma once

#include <deque>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "base/source_text.h"
#include "facts/facts.h"
#include "frontend/source_tree.h"

namespace fluid2phi {

using Backends = std::set<Backend>;

// How a problem's message names another file.
inline std::string FileNameOf(const std::string& path) {
  return path.substr(path.rfind('/') + 1);
}

class Program {
 public:
  explicit Program(SourceTree* tree) : tree_(tree) {}

  // The unit's operators count only if its file `was_asked_for`.
  const UnitFacts& Add(UnitFacts unit, bool was_asked_for);

  // Makes a definition of each local function that another file calls through
  // a prototype, and for which there is no other.
  void LinkPrototypes();
  void AddSitesOfOtherBranches();

  const std::deque<UnitFacts>& units() const { return units_; }
  bool WasAskedFor(const UnitFacts& unit) const {
    return asked_for_.count(&unit) > 0;
  }
  SourceFiles& files() const { return tree_->files(); }
  const SourceText& Text(const std::string& file) const {
    return files().Text(file);
  }
  const FileFacts& Facts(const std::string& file) const {
    return files_.at(file);
  }

  // Null if no function's context parameter starts there.
  const ContextFunction* FunctionAt(const Span& parameter) const;
  ContextFunction& MutableFunctionAt(const Span& parameter) {
    return files_.at(parameter.file).functions.at(parameter.range.begin);
  }
  std::vector<std::pair<std::string, const ContextFunction*>> FunctionsWithKey(
      const std::string& key) const;
  // Whether a parse for one of `backends` went through that part of the file.
  bool WasParsed(const std::string& file, Range range,
                 const Backends& backends) const;
  // The units that hold a definition of `entity` which `user` can call.
  std::vector<const UnitFacts*> DefinersOf(const Entity& entity,
                                           const UnitFacts& user) const;
  // For an entity without definers: the unit that defines it as a variable
  // which no port may copy, such as a flag. Null if there is none.
  const UnitFacts* OwnerOfVariable(const Entity& entity,
                                   const UnitFacts& user) const;
  // Those that define or serve the entity, in the compiler's order.
  ArrayRef<const Chunk*> ChunksFor(const UnitFacts& unit,
                                   const Entity& entity) const;
  // The entities that the original text uses, or may use where it is skipped.
  const std::set<Entity>& UsesIn(const Span& span) const;

  // A file of the project that spells `word`, which `home` declares. With
  // `needs_include`, it must include `home` and must not have been parsed.
  // Empty if there is none.
  std::string UnparsedUserOf(const std::string& word, const std::string& home,
                             bool needs_include) const;
  // A file of the project that looks as if it sets the variable. Empty if there
  // is none.
  std::string FileThatAssigns(const std::string& variable) const;

  // Whether the entity is a class that some kernel registers, and that this
  // kernel's class names neither directly nor through what it uses.
  bool IsOnlyAnothersKernel(const Entity& entity,
                            const KernelFacts& kernel) const;

 private:
  // What the parses of one function had, where it was a template and where not.
  struct Versions {
    std::set<Site> template_sites;
    std::set<std::vector<Range>> skipped_by_instances;
  };
  std::map<Span, Versions> versions_;
  SourceTree* tree_;
  std::deque<UnitFacts> units_;
  std::set<const UnitFacts*> asked_for_;
  std::map<std::string, FileFacts> files_;
  // The files that a parse without errors has read.
  std::set<std::string> parsed_;
  // By file and backend, each different way in which a parse went through it.
  std::map<std::pair<std::string, Backend>, std::set<std::vector<Range>>>
      skipped_;
  std::map<std::string, std::set<Span>> functions_by_key_;
  std::map<Entity, std::vector<const UnitFacts*>> definers_;
  std::map<const KernelFacts*, const UnitFacts*> kernel_units_;
  std::set<Entity> kernel_classes_;
  mutable std::map<const UnitFacts*,
                   std::map<Entity, std::vector<const Chunk*>>>
      chunks_;
  mutable std::map<Span, std::set<Entity>> uses_;
  mutable std::map<std::string, std::string> assigners_;
};

// The registered classes, and the user's types among their template arguments.
std::set<Entity> ClassesOf(const KernelFacts& kernel);

}  // namespace fluid2phi
