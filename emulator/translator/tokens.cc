#include "tokens.h"

#include <algorithm>
#include <cctype>

namespace fluid2phi::emulator {
namespace {

bool IsDigit(char c) { return c >= '0' && c <= '9'; }

bool IsInName(char c) {
  const auto byte = static_cast<unsigned char>(c);
  return std::isalnum(byte) != 0 || c == '_' || c == '$' || byte >= 0x80;
}

// Each of these gives the length of the token that `rest` starts with.
size_t QuotedLength(std::string_view rest) {
  size_t end = 1;
  while (end < rest.size() && rest[end] != rest[0] && rest[end] != '\n')
    end += rest[end] == '\\' ? 2 : 1;
  return end + 1;
}

size_t RawStringLength(std::string_view rest) {
  const std::string closing =
      ")" + std::string(rest.substr(1, rest.find('(') - 1)) + "\"";
  return std::min(rest.find(closing), rest.size()) + closing.size();
}

size_t TokenLength(std::string_view rest) {
  if (rest[0] == '"' || rest[0] == '\'') return QuotedLength(rest);
  if (!IsInName(rest[0]))
    return rest.substr(0, 2) == "::" || rest.substr(0, 2) == "->" ? 2 : 1;
  size_t end = 1;
  // A quote in a number separates its digits.
  while (end < rest.size() &&
         (IsInName(rest[end]) || (IsDigit(rest[0]) && rest[end] == '\'')))
    ++end;
  for (const std::string_view prefix :
       {"R\"", "LR\"", "uR\"", "UR\"", "u8R\""}) {
    if (rest.substr(0, end + 1) == prefix)
      return end + RawStringLength(rest.substr(end));
  }
  return end;
}

}  // namespace

bool Token::IsName() const {
  return !text.empty() && !IsDigit(text[0]) && IsInName(text[0]) &&
         text.back() != '"';
}

std::vector<Token> Tokenize(std::string_view text) {
  std::vector<Token> tokens;
  std::string_view marker;
  bool in_system_header = false;
  for (size_t gap = 0, at = 0;;) {
    if (at == text.size()) {
      tokens.push_back({text.substr(gap)});
      return tokens;
    }
    if (text[at] == '#' && (at == 0 || text[at - 1] == '\n')) {
      const std::string_view line = text.substr(at, text.find('\n', at) - at);
      // A line marker is `# 12 "file" flags`, where the flag 3 is for the
      // system.
      if (line.size() > 2 && IsDigit(line[2])) {
        marker = line;
        in_system_header =
            line.find('3', line.rfind('"')) != std::string_view::npos;
      }
      at += line.size();
    } else if (std::isspace(static_cast<unsigned char>(text[at])) != 0) {
      ++at;
    } else {
      const std::string_view token =
          text.substr(at, TokenLength(text.substr(at)));
      tokens.push_back(
          {text.substr(gap, at - gap), token, marker, in_system_header});
      gap = at += token.size();
    }
  }
}

std::string Join(const std::vector<Token>& tokens) {
  std::string text;
  for (const Token& token : tokens)
    text.append(token.gap).append(token.replacement ? *token.replacement
                                                    : token.text);
  return text;
}

}  // namespace fluid2phi::emulator
