// Makes an edit of the text in which a token is spelled: a file, a macro's
// argument, or a macro's definition.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "syntax/unit.h"

namespace fluid2phi {

// No file unless the user wrote the token.
Span SpelledToken(clang::SourceLocation at, Unit* unit);

class EditBuilder {
 public:
  // All ranges must lie in the same text as the token at `home`.
  EditBuilder(clang::SourceLocation home, Unit* unit);

  const SourceText& text() const { return unit_.TextOf(file_); }
  // Nothing where a macro puts the tokens together from pieces.
  std::optional<Range> RangeOf(clang::SourceRange tokens) const;

  // These give "$0", "$1" and so on, which stand for source text that is kept.
  std::string Hole(clang::SourceRange tokens) { return Hole(RangeOf(tokens)); }
  std::string Hole(std::optional<Range> range);
  // With the comments in front of it.
  std::string ArgumentHole(clang::SourceRange argument);

  std::optional<Edit> Replace(
      std::optional<Range> range, std::string text,
      const std::vector<std::string>& includes = {}) const;
  std::optional<Edit> Replace(
      clang::SourceRange tokens, std::string text,
      const std::vector<std::string>& includes = {}) const {
    return Replace(RangeOf(tokens), std::move(text), includes);
  }

  // For a builder that has no holes yet.
  std::optional<Edit> Make(const Replacement& replacement);

 private:
  clang::SourceLocation Lift(clang::SourceLocation at, bool is_end) const;

  Unit& unit_;
  std::string file_;
  clang::FileID level_;
  std::vector<std::optional<Range>> holes_;
};

// Whether ".name" or "->name" can follow the expression as it is written.
bool BindsTightly(const clang::Expr& expression);

}  // namespace fluid2phi
