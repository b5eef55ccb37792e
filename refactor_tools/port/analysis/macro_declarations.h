// What a call of the user's macros declares, under each of their definitions.
#pragma once

#include "base/macro_text.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/StringMap.h"
#include "port/analysis/declarations_in_text.h"

namespace fluid2phi {

class MacroDeclarations {
 public:
  // Passes over a directive that is no #define. `text` outlives this.
  void Add(const SourceText& text, Range directive, bool is_skipped);
  bool has_skipped() const { return has_skipped_; }

  // The macro's name with its arguments, if it takes any.
  Range CallAt(const SourceText& text, Range name) const;

  // Gets a declaration, the expansion in which it lies, and whether that took a
  // definition which the parse skipped.
  using Visitor =
      llvm::function_ref<void(const TextDeclaration&, const SourceText&, bool)>;
  // `code` starts with a macro's name, and may go on with a body.
  void ForEachDeclaration(const SourceText& text, Range code,
                          const std::vector<std::string>& namespaces,
                          Visitor visit, bool is_skipped = false,
                          int depth = 0) const;

 private:
  struct Definition {
    MacroText macro;
    bool is_skipped = false;
  };

  llvm::StringMap<std::vector<Definition>> definitions_;
  bool has_skipped_ = false;
};

}  // namespace fluid2phi
