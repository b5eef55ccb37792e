#include "verify/outline.h"

#include "llvm/ADT/StringExtras.h"

namespace fluid2phi {
namespace {

bool IsHeadOfFunction(Words words) {
  const auto close = llvm::find(llvm::reverse(words), ")");
  return close != words.rend() &&
         (close == words.rbegin() ||
          llvm::is_contained({"const", "noexcept", "override", "final",
                              "mutable", "&", "->", ":", ","},
                             *std::prev(close)));
}

// The index of the parenthesis that opens the parameters, or the size.
size_t StartOfParameters(Words words) {
  size_t at = 0;
  for (int depth = 0; at < words.size(); depth += BracketStep(words[at++])) {
    if (depth > 0 || words[at] != "(" || at == 0) continue;
    if (!llvm::is_contained({"__attribute__", "__launch_bounds__", "decltype",
                             "alignas", "operator"},
                            words[at - 1]))
      break;
  }
  return at;
}

// The name in `Name` or `Name<T>` at the end of `words`.
StringRef LastName(Words words) {
  for (int depth = 0; !words.empty(); words = words.drop_back()) {
    if (depth == 0 && AngleStep(words.back()) == 0)
      return IsName(words.back()) ? words.back() : "";
    depth += AngleStep(words.back());
  }
  return "";
}

class StatementReader {
 public:
  StatementReader(const SourceText& text, std::vector<Statement>* statements)
      : text_(text), tokens_(text.Tokens()), statements_(*statements) {}

  // The arms of an #if may leave a brace too many.
  void ReadFile() {
    while (!tokens_.empty()) ReadBlock(kNoStatement);
  }

 private:
  StringRef Peek(size_t ahead = 0) const {
    return ahead < tokens_.size() ? text_.Text(tokens_[ahead]) : "";
  }

  void Skip() { tokens_ = tokens_.drop_front(tokens_.empty() ? 0 : 1); }

  void Take(size_t index) {
    if (tokens_.empty()) return;
    Statement& statement = statements_[index];
    statement.last_line =
        text_.LineAndColumn(tokens_.front().range.begin).first;
    if (statement.words.empty()) statement.first_line = statement.last_line;
    statement.words.push_back(Peek());
    Skip();
  }

  void TakeBracketed(size_t index) {
    int depth = 0;
    do {
      depth += BracketStep(Peek());
      Take(index);
    } while (depth > 0 && !tokens_.empty());
  }

  // The brace ahead opens a block, and not an initialiser.
  bool OpensBlock(const Statement& head) const {
    if (Peek(1) == "}") return IsHeadOfFunction(head.words);
    int depth = 1;
    for (size_t ahead = 1; ahead < tokens_.size() && depth > 0; ++ahead) {
      if (Peek(ahead) == ";") return true;
      depth += BracketStep(Peek(ahead));
    }
    return false;
  }

  // Up to and with the closing brace.
  void ReadBlock(size_t parent) {
    while (!tokens_.empty() && Peek() != "}") ReadStatement(parent);
    Skip();
  }

  size_t Open(size_t parent) {
    const size_t function =
        parent == kNoStatement ? kNoStatement : statements_[parent].function;
    statements_.push_back({{}, 0, 0, parent, 0, function});
    return statements_.size() - 1;
  }

  void ReadStatement(size_t parent) {
    const StringRef first = Peek();
    if (first.empty() || first == "}") return;
    if (first == ";" || first == "{") {
      Skip();
      if (first == "{") ReadBlock(parent);
      return;
    }
    const size_t index = Open(parent);
    if (first == "#") {
      do {
        Take(index);
      } while (!tokens_.empty() && !tokens_.front().starts_line);
    } else if (llvm::is_contained(
                   {"case", "default", "public", "protected", "private"},
                   first)) {
      while (!tokens_.empty() && Peek() != ":") Take(index);
      Take(index);
    } else if (llvm::is_contained({"if", "for", "while", "switch", "catch",
                                   "else", "do", "try"},
                                  first)) {
      Take(index);
      if (Peek() == "constexpr") Take(index);
      if (Peek() == "(" && first != "else" && first != "do")
        TakeBracketed(index);
      ReadStatement(index);
      if (first == "if" && Peek() == "else") ReadStatement(index);
    } else {
      ReadSimpleOrHead(index);
    }
    statements_[index].end = statements_.size();
  }

  void ReadSimpleOrHead(size_t index) {
    while (!tokens_.empty() && Peek() != ";" && Peek() != "}") {
      Statement& statement = statements_[index];
      if (Peek() != "{") {
        Take(index);
      } else if (OpensBlock(statement)) {
        if (statement.function == kNoStatement &&
            IsHeadOfFunction(statement.words))
          statement.function = index;
        Skip();
        return ReadBlock(index);
      } else {
        TakeBracketed(index);
      }
    }
  }

  const SourceText& text_;
  ArrayRef<Token> tokens_;
  std::vector<Statement>& statements_;
};

}  // namespace

Outline::Outline(std::string bytes) : text_(std::move(bytes)) {
  StatementReader(text_, &statements_).ReadFile();
}

size_t Outline::FunctionAt(uint32_t line) const {
  for (auto each = llvm::partition_point(statements_,
                                         [line](const Statement& statement) {
                                           return statement.last_line < line;
                                         });
       each != statements_.end() && each->first_line <= line; ++each) {
    if (each->function != kNoStatement) return each->function;
  }
  return kNoStatement;
}

StringRef Outline::NameOfFunction(size_t head) const {
  const Words words = statements_[head].words;
  const Words before = words.take_front(StartOfParameters(words));
  const auto* keyword = llvm::find(before, "operator");
  if (keyword == before.end()) return LastName(before);
  if (keyword != before.begin() && *std::prev(keyword) == "::")
    return LastName({before.begin(), std::prev(keyword)});
  if (statements_[head].parent == kNoStatement) return "";
  for (Words type = statements_[statements_[head].parent].words;
       type.size() > 1; type = SkipTemplateArguments(type.drop_front())) {
    if (type[0] == "struct" || type[0] == "class") return type[1];
  }
  return "";
}

bool IsName(StringRef word) {
  return !word.empty() && !llvm::isDigit(word.front()) &&
         llvm::all_of(word,
                      [](char c) { return llvm::isAlnum(c) || c == '_'; });
}

Words SkipTemplateArguments(Words words) {
  if (words.empty() || words.front() != "<") return words;
  int depth = 0;
  do {
    depth += AngleStep(words.front());
    words = words.drop_front();
  } while (depth > 0 && !words.empty());
  return words;
}

std::vector<Words> SplitArguments(Words words) {
  std::vector<Words> arguments;
  size_t start = 1;
  int depth = 0;
  for (size_t at = 0; at < words.size(); ++at) {
    // The commas of `pair<A, B>`, where a comparison would leave no closing
    // bracket.
    if (const Words rest = SkipTemplateArguments(words.drop_front(at));
        !rest.empty())
      at = words.size() - rest.size();
    depth += BracketStep(words[at]);
    if (depth > 1 || (depth == 1 && words[at] != ",")) continue;
    if (at > start) arguments.push_back(words.slice(start, at - start));
    if (depth <= 0) break;
    start = at + 1;
  }
  return arguments;
}

std::vector<Words> ParametersOf(const Statement& head) {
  return SplitArguments(
      Words(head.words).drop_front(StartOfParameters(head.words)));
}

}  // namespace fluid2phi
