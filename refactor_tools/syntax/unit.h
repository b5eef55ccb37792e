// One parsed file: whose code each location is, and where facts are recorded.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "api/fork.h"
#include "api/rules.h"
#include "base/source_text.h"
#include "facts/facts.h"
#include "syntax/clang_headers.h"
#include "syntax/replacement.h"

namespace fluid2phi {

enum class Origin { kUser, kLegacy, kPhi, kExternal };

// What the preprocessor met in the user's files, in its order.
struct Directives {
  // A #define, an #undef, or a pragma that saves or restores a macro.
  struct MacroChange {
    clang::SourceLocation at;
    std::string name;
    // The same change as -D or -U. Empty for a pragma.
    std::string flag;
  };
  // An expansion, or a test of whether it is defined.
  struct MacroUse {
    clang::SourceLocation at;
    std::string name;
    // As -D or -U.
    std::string meaning;
  };
  struct Pragma {
    clang::SourceLocation at;
    // What follows the word pragma.
    std::string text;
  };
  std::vector<MacroChange> macro_changes;
  std::vector<MacroUse> macro_uses;
  std::vector<Pragma> pragmas;
  std::vector<clang::SourceRange> skipped;
  // The user's macros that a library's header went on to test or expand.
  std::set<std::string> steering_macros;
  // The precompiled headers are read here at the latest.
  clang::SourceLocation first_runtime_include;
  // The folders of -I and -iquote.
  std::vector<std::string> include_dirs;
};

class Unit {
 public:
  Unit(clang::ASTContext& ast, std::string port_namespace, const Fork& fork,
       UnitFacts* facts)
      : ast_(ast),
        port_namespace_(std::move(port_namespace)),
        fork_(fork),
        facts_(facts) {}

  clang::ASTContext& ast() const { return ast_; }
  const clang::SourceManager& sources() const {
    return ast_.getSourceManager();
  }
  const std::string& port_namespace() const { return port_namespace_; }
  // False unless the file is read with the headers of one.
  const Fork& fork() const { return fork_; }
  UnitFacts& facts() const { return *facts_; }

  static bool IsRuntimePath(StringRef path);
  // By the file in which the location is, or in which its macro was expanded.
  Origin OriginOf(clang::SourceLocation at);
  // A declaration counts as the runtime's even if the user's file declares it
  // first.
  Origin OriginOf(const clang::Decl& declaration);
  // Takes a location or a declaration.
  template <typename Subject>
  bool IsUsers(const Subject& subject) {
    return OriginOf(subject) == Origin::kUser;
  }
  bool IsWrittenByUser(clang::SourceLocation at) {
    return OriginOf(sources().getSpellingLoc(at)) == Origin::kUser;
  }
  // Invalid unless the file is one of the user's that was read.
  clang::SourceLocation LocationOf(const std::string& path,
                                   uint32_t offset) const;
  const SourceText& TextOf(const std::string& path) const {
    return *texts_.at(path);
  }

  // Where the tokens stand in a user's file, outside any macro's definition.
  std::optional<Span> PlainSpan(clang::SourceRange tokens);
  // The same in a given file. Empty if they are not there.
  Range PlainRangeIn(const std::string& file, clang::SourceRange tokens);
  // The same, or else where they stand in one macro definition of the user's.
  std::optional<Span> EditableSpan(clang::SourceRange tokens);
  // From the first token to the last, with macro expansions taken whole.
  Span ExpandedSpan(clang::SourceRange tokens);

  // The name of the macro with which the statement starts. Empty if there is
  // none.
  StringRef MacroOf(const clang::Stmt& statement);

  // The chunk that holds the location, or its macro's call. Null if none does.
  Chunk* ChunkAt(clang::SourceLocation at);
  // Keeps the chunks in the compiler's order.
  void InsertChunk(clang::SourceLocation at, Chunk chunk);
  // By where their macros were expanded.
  bool IsBefore(clang::SourceLocation a, clang::SourceLocation b) const {
    return sources().isBeforeInTranslationUnit(sources().getExpansionLoc(a),
                                               sources().getExpansionLoc(b));
  }
  bool IsInMainFile(clang::SourceLocation at) const {
    return sources().isWrittenInMainFile(sources().getExpansionLoc(at));
  }

  // These ignore locations outside the user's files.
  void Annotate(clang::SourceLocation at, Annotation annotation);
  void AddProblem(clang::SourceLocation at, Diag id,
                  const std::string& message);
  // Notes that `at` needs the header in which `declared` is, if that came
  // first.
  void AddDependency(clang::SourceLocation at, clang::SourceLocation declared);
  void AddEdit(const Span& span, std::string text,
               std::vector<Range> holes = {}, Annotations annotations = {});
  // Records a problem instead where a macro hides the tokens or a hole.
  void Replace(clang::SourceRange tokens, std::string text,
               const std::vector<clang::SourceRange>& holes = {},
               Annotations annotations = {});

  void Replace(const Replacement& replacement, Annotations more = {});

  // What to #include for something that phi or a third party declares at `at`.
  std::string IncludeFor(clang::SourceLocation at);

  // The table as a port reads it.
  const Rules* port_rules = nullptr;
  // Whether edits now come from a template as it is written.
  bool is_guessing = false;
  // The calls of each of the user's functions, with the function that makes
  // each.
  std::multimap<const clang::Decl*,
                std::pair<const clang::CallExpr*, const clang::FunctionDecl*>>
      calls;
  Directives directives;
  // Where each of the facts' chunks stands.
  std::vector<clang::SourceLocation> chunk_locations;
  // Macros such as __device__, which are empty in this parse and not in every
  // build: by file and end, where each begins.
  std::map<std::pair<std::string, uint32_t>, uint32_t> blank_specifiers;

 private:
  struct File {
    std::string path;
    Origin origin = Origin::kExternal;
  };
  const File& FileOf(clang::SourceLocation file_location);
  std::optional<Span> SpanOf(clang::CharSourceRange characters);

  clang::ASTContext& ast_;
  std::string port_namespace_;
  const Fork& fork_;
  UnitFacts* facts_;
  std::map<clang::FileID, File> files_;
  std::map<std::string, std::unique_ptr<SourceText>> texts_;
};

}  // namespace fluid2phi
