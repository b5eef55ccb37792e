// The tokens of preprocessed C++, as far as the translator needs them. It has
// no Clang, so that it can be built wherever operators are.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace fluid2phi::emulator {

struct Token {
  bool IsName() const;

  // The spaces and the directives before it, which keep the lines' numbers.
  std::string_view gap;
  // Each angle bracket is a token of its own.
  std::string_view text;
  // The last line marker, which names the file.
  std::string_view marker;
  bool in_system_header = false;
  std::optional<std::string> replacement;
};

// The last token is empty, and has the gap at the end.
std::vector<Token> Tokenize(std::string_view preprocessed);
std::string Join(const std::vector<Token>& tokens);

}  // namespace fluid2phi::emulator
