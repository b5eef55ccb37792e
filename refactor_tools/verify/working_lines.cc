#include "verify/working_lines.h"

namespace fluid2phi {
namespace {

bool Throws(StringRef word) {
  return word == "throw" || word.starts_with("PADDLE_THROW");
}

bool ChecksOrLogs(StringRef word) {
  return word.starts_with("PADDLE_ENFORCE") || word.starts_with("VLOG") ||
         word.starts_with("LOG_") || word.starts_with("CHECK_") ||
         llvm::is_contained(
             {"OP_INOUT_CHECK", "LOG", "DLOG", "CHECK", "assert"}, word);
}

bool DoesNothing(StringRef word) {
  return llvm::is_contained(
      {"{", "}", "(", ")", ";", ":", "else", "default", "break"}, word);
}

class BodyReader {
 public:
  BodyReader(const SourceText& text, ArrayRef<Token> tokens)
      : text_(text), tokens_(tokens) {}

  // Reads up to the brace that closes the block just opened. Returns its
  // working lines: none if the block can only end in a throw.
  std::set<uint32_t> Block(bool is_body) {
    std::set<uint32_t> lines;
    bool only_throws = false;
    bool may_leave = false;
    for (StringRef before = "{"; !tokens_.empty();) {
      const uint32_t line =
          text_.LineAndColumn(tokens_.front().range.begin).first;
      StringRef word = Take();
      if (word == "}") break;
      may_leave |= llvm::is_contained(
          {"case", "return", "continue", "break", "goto"}, word);
      if (word == "{") {
        const int leaves = leaves_;
        lines.merge(Block(false));
        may_leave |= leaves_ > leaves;
        word = "}";
      } else if (word == "catch" && !tokens_.empty()) {
        while (!tokens_.empty() && Take() != "{") continue;
        Block(false);
        word = "}";
      } else if (Throws(word) || ChecksOrLogs(word)) {
        only_throws |= Throws(word) && !may_leave &&
                       llvm::is_contained({"{", "}", ";"}, before);
        SkipStatement();
        word = ";";
      } else if (!DoesNothing(word)) {
        lines.insert(line);
      }
      before = word;
    }
    leaves_ += may_leave ? 1 : 0;
    return only_throws && !is_body ? std::set<uint32_t>() : lines;
  }

  // False if the declaration ends first, or a macro's call does.
  bool FindBody() {
    const StringRef first = tokens_.empty() ? "" : text_.Text(tokens_.front());
    if (tokens_.size() > 1 && first == first.upper() &&
        text_.Text(tokens_[1]) == "(")
      return false;
    for (int depth = 0; !tokens_.empty();) {
      const StringRef word = Take();
      depth += word == "(" ? 1 : word == ")" ? -1 : 0;
      if (depth <= 0 && (word == "{" || word == ";")) return word == "{";
    }
    return false;
  }

 private:
  StringRef Take() {
    const StringRef word = text_.Text(tokens_.front());
    tokens_ = tokens_.drop_front();
    return word;
  }

  // Some macros are written without a semicolon.
  void SkipStatement() {
    for (int depth = 0; !tokens_.empty() &&
                        (depth > 0 || text_.Text(tokens_.front()) != "}");) {
      const StringRef word = Take();
      depth += BracketStep(word);
      if (depth > 0) continue;
      if (word == ";" || (word == ")" && !tokens_.empty() &&
                          tokens_.front().kind == Token::Kind::kIdentifier))
        return;
    }
  }

  const SourceText& text_;
  ArrayRef<Token> tokens_;
  // Counts the blocks that may be left by a jump.
  int leaves_ = 0;
};

}  // namespace

std::set<uint32_t> WorkingLines(const SourceText& text, uint32_t line) {
  const auto* first =
      llvm::partition_point(text.Tokens(), [&](const Token& token) {
        return text.LineAndColumn(token.range.begin).first < line;
      });
  BodyReader reader(text, {first, text.Tokens().end()});
  return reader.FindBody() ? reader.Block(true) : std::set{line};
}

}  // namespace fluid2phi
