#include "base/declaration_text.h"

namespace fluid2phi {
namespace {

// Each starts where the one before ends.
std::vector<Range> TopLevelPieces(const SourceText& text) {
  std::vector<Range> pieces;
  uint32_t begin = 0;
  int depth = 0;
  bool opens_namespace = false;
  for (const Token& token : text.Tokens()) {
    const std::string_view word = text.Text(token);
    opens_namespace |= word == "namespace" && depth == 0;
    if (word == "{" && !opens_namespace) ++depth;
    if (word == "}" && depth > 0) --depth;
    if (depth > 0 || (word != "{" && word != "}" && word != ";")) continue;
    pieces.push_back({begin, token.range.end});
    begin = token.range.end;
    opens_namespace = false;
  }
  pieces.push_back({begin, static_cast<uint32_t>(text.bytes().size())});
  return pieces;
}

// From its first token that is in no directive. Empty if it has none.
Range AfterDirectives(const SourceText& text, Range piece) {
  while (text.WordAfter(piece.begin) == "#")
    piece.begin = text.Directive(text.TokenAfter(piece.begin).begin).end;
  const Range first = text.TokenAfter(piece.begin);
  return first.empty() || first.begin >= piece.end
             ? Range()
             : Range{first.begin, piece.end};
}

// The name of the class, function or variable. Empty for anything else.
std::string_view DeclaredName(const SourceText& text, Range piece) {
  if (text.WordAfter(piece.begin) == "namespace") return "";
  int angles = 0;
  for (const Token& token : text.Tokens(piece)) {
    angles += AngleStep(text.Text(token));
    if (angles > 0 || token.kind != Token::Kind::kIdentifier) continue;
    if (llvm::is_contained({"(", "="}, text.WordAfter(token.range.end)) ||
        llvm::is_contained({"struct", "class"},
                           text.WordBefore(token.range.begin)))
      return text.Text(token);
  }
  return "";
}

bool IsPaddlesNamespace(std::string_view word) {
  return llvm::is_contained({"paddle", "framework", "platform", "experimental",
                             "phi", "pten", "common", "funcs", "dtype"},
                            word);
}

std::vector<std::string_view> ParameterNames(const SourceText& text,
                                             Range definition) {
  std::vector<std::string_view> names;
  for (const Token& token : text.Tokens(definition)) {
    if (text.Text(token) == "{") break;
    if (text.WordAfter(token.range.end) != "(") continue;
    uint32_t end = 0;
    for (const Range parameter : text.Arguments(token.range.end, &end)) {
      if (text.Tokens(parameter).size() > 1 &&
          text.Tokens(parameter).back().kind == Token::Kind::kIdentifier)
        names.push_back(text.WordBefore(parameter.end));
    }
    break;
  }
  return names;
}

}  // namespace

Range DeclarationAround(const SourceText& text, uint32_t at) {
  const std::vector<Range> pieces = TopLevelPieces(text);
  return *std::find_if(pieces.begin(), pieces.end() - 1,
                       [at](Range piece) { return piece.end > at; });
}

std::vector<Range> DefinitionsOf(const SourceText& text, StringRef name) {
  std::vector<Range> definitions;
  for (Range piece : TopLevelPieces(text)) {
    piece = AfterDirectives(text, piece);
    if (piece.empty() || text.WordBefore(piece.end) != "}") continue;
    for (const Token& token : text.Tokens(piece)) {
      const StringRef word = text.Text(token);
      if (word == "{" || word == "(") break;
      const bool is_declared =
          text.WordAfter(token.range.end) == "(" ||
          llvm::is_contained({"struct", "class"},
                             text.WordBefore(token.range.begin));
      if (word == name && is_declared) definitions.push_back(piece);
    }
  }
  return definitions;
}

std::string WithoutUnused(const SourceText& text, std::set<std::string> used) {
  std::vector<Range> unused;
  for (const Range each : TopLevelPieces(text)) {
    const Range piece = AfterDirectives(text, each);
    if (!DeclaredName(text, piece).empty()) unused.push_back(piece);
  }
  for (size_t left = SIZE_MAX;
       std::exchange(left, unused.size()) != unused.size();) {
    llvm::erase_if(unused, [&](Range piece) {
      if (used.count(std::string(DeclaredName(text, piece))) == 0) return false;
      for (const Token& token : text.Tokens(piece))
        used.emplace(text.Text(token));
      return true;
    });
  }
  std::string rest = text.bytes();
  for (const Range piece : llvm::reverse(unused)) {
    const uint32_t begin = text.CommentsBefore(piece.begin).begin;
    rest.erase(begin, text.WithSemicolon(piece).end - begin);
  }
  return rest;
}

std::vector<Range> NamespacesAround(const SourceText& text, uint32_t at) {
  std::vector<Range> open;
  for (const Range piece : TopLevelPieces(text)) {
    if (piece.end > at) break;
    const ArrayRef<Token> tokens = text.Tokens(piece);
    const auto has = [&](std::string_view word) {
      return llvm::find_if(
          tokens, [&](const Token& each) { return text.Text(each) == word; });
    };
    if (text.WordBefore(piece.end) == "{") {
      open.push_back({has("namespace")->range.begin, piece.end - 1});
    } else if (text.WordBefore(piece.end) == "}" && has("{") == tokens.end() &&
               !open.empty()) {
      open.pop_back();
    }
  }
  return open;
}

std::vector<std::string> ComparableTokens(const SourceText& text,
                                          Range definition) {
  const std::vector<std::string_view> parameters =
      ParameterNames(text, definition);
  std::vector<std::string> words;
  const ArrayRef<Token> tokens = text.Tokens(definition);
  std::set<uint32_t> ends_of_casts;
  for (size_t i = 0; i < tokens.size(); ++i) {
    const std::string_view word = text.Text(tokens[i]);
    if (ends_of_casts.count(tokens[i].range.end) > 0) continue;
    if (word == "const_cast") {
      while (i + 1 < tokens.size() && text.Text(tokens[i]) != "(") ++i;
      uint32_t end = 0;
      text.Arguments(tokens[i].range.begin, &end);
      ends_of_casts.insert(end);
      continue;
    }
    const std::string_view next = text.WordAfter(tokens[i].range.end);
    if (IsPaddlesNamespace(word) && next == "::") {
      ++i;
      continue;
    }
    // As in errors::InvalidArgument("...".
    const bool is_message = tokens[i].kind == Token::Kind::kString &&
                            words.size() > 3 && words.end()[-4] == "errors";
    if (word == "inline" || is_message ||
        (word == "::" && IsPaddlesNamespace(next)))
      continue;
    const auto parameter = llvm::find(parameters, word);
    const bool is_member =
        !words.empty() && llvm::is_contained({".", "->", "::"}, words.back());
    words.push_back(parameter != parameters.end() && !is_member
                        ? StrCat("$", parameter - parameters.begin())
                        : std::string(word));
  }
  return words;
}

}  // namespace fluid2phi
