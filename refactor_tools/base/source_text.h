// A file's bytes with its tokens, before any preprocessing.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/span.h"

namespace fluid2phi {

struct Token {
  enum class Kind { kIdentifier, kNumber, kString, kOther };
  Range range;
  Kind kind = Kind::kOther;
  bool starts_line = false;
};

// One arm of an #if.
struct Branch {
  // The lines from the #if up to this arm's own directive, one range each.
  std::vector<Range> directives;
  Range content;
  // Holds exactly when the compiler takes this arm. Empty for an include guard.
  std::string condition;
};

// A macro's call outside any directive. It has at least one argument.
struct MacroCall {
  std::string_view name;
  Range whole;
  std::vector<Range> arguments;
};

class SourceText {
 public:
  explicit SourceText(std::string bytes);

  const std::string& bytes() const { return bytes_; }
  std::string_view Text(Range range) const {
    return std::string_view(bytes_).substr(range.begin,
                                           range.end - range.begin);
  }
  std::string_view Text(const Token& token) const { return Text(token.range); }
  // Both count from one.
  std::pair<uint32_t, uint32_t> LineAndColumn(uint32_t offset) const;

  // The lines that `range` touches, with their last line ending.
  Range Lines(Range range) const;
  // The blanks with which the line of `offset` starts.
  std::string Indentation(uint32_t offset) const;
  // That of the first line.
  const char* LineEnding() const;

  // Comments are not tokens.
  ArrayRef<Token> Tokens() const { return tokens_; }
  ArrayRef<Token> Tokens(Range range) const;
  // Empty ranges at the ends of the file.
  Range TokenBefore(uint32_t offset) const;
  Range TokenAfter(uint32_t offset) const;
  // The text of those tokens.
  std::string_view WordBefore(uint32_t offset) const {
    return Text(TokenBefore(offset));
  }
  std::string_view WordAfter(uint32_t offset) const {
    return Text(TokenAfter(offset));
  }
  // Identifiers, without those that follow ".", "->" or "::".
  std::vector<Range> FreeIdentifiers(Range range) const;

  // The last word of the qualified name that starts with the token `first`.
  Range LastOfQualifiedName(Range first) const;

  // The arguments of the call or macro whose name ends at `offset`; `*end` is
  // set behind its closing parenthesis.
  std::vector<Range> Arguments(uint32_t offset, uint32_t* end) const;
  // Those of the macros with these names, in the order of the text.
  std::vector<MacroCall> CallsOf(ArrayRef<std::string_view> macros) const;
  Range WithSemicolon(Range range) const;
  // Takes in the whole line if `range` is alone on it.
  Range WithLine(Range range) const;
  // The comments between the previous token and `offset`, without a comment
  // that trails that token.
  Range CommentsBefore(uint32_t offset) const;
  // A line comment that trails the token ending at `offset`, with the space
  // before it.
  Range CommentAfter(uint32_t offset) const;
  // The text between the tokens of `range`, each stretch on lines of its own.
  std::string CommentsIn(Range range) const;
  // The comments with which the file opens.
  Range LicenceHeader() const;
  // From the '#' that opens the directive around `offset` to its last token.
  Range Directive(uint32_t offset) const;
  const std::vector<Branch>& Branches() const { return branches_; }

 private:
  size_t IndexAt(uint32_t offset) const;
  void FindBranches();

  std::string bytes_;
  std::vector<uint32_t> line_starts_ = {0};
  std::vector<Token> tokens_;
  std::vector<Branch> branches_;
};

// How a token changes the depth of (), [] and {}, and that of <>.
inline int BracketStep(StringRef word) {
  return llvm::is_contained({"(", "[", "{"}, word) -
         llvm::is_contained({")", "]", "}"}, word);
}
inline int AngleStep(StringRef word) {
  return word == "<" ? 1 : word == ">" ? -1 : word == ">>" ? -2 : 0;
}

struct IncludeLine {
  std::string name;
  bool is_angled = false;
  // Without its quotes.
  Range name_range;
};

// By the look of each line alone, so also those inside comments.
std::vector<IncludeLine> IncludeLines(StringRef text);

}  // namespace fluid2phi
