#include "port/in_place/cmake_commands.h"

#include <algorithm>
#include <utility>

#include "llvm/ADT/StringExtras.h"

namespace fluid2phi {
namespace {

// The end of the "[=[ ... ]=]" that opens at `begin`, or `begin` if none does.
size_t BracketEnd(StringRef text, size_t begin) {
  StringRef rest = text.substr(begin);
  if (!rest.consume_front("[")) return begin;
  const size_t level = rest.size() - rest.ltrim('=').size();
  if (!rest.substr(level).starts_with("[")) return begin;
  const std::string closer = "]" + std::string(level, '=') + "]";
  const size_t found = text.find(closer, begin);
  return found == StringRef::npos ? text.size() : found + closer.size();
}

size_t CMakeCommentEnd(StringRef text, size_t hash) {
  const size_t end = BracketEnd(text, hash + 1);
  return end > hash + 1 ? end : std::min(text.find('\n', hash), text.size());
}

CMakeArgument ReadCMakeWord(StringRef text, size_t begin) {
  size_t end = BracketEnd(text, begin);
  if (end > begin) return {begin, end, text.slice(begin, end).str()};
  std::string value;
  // Quotes may also open within a word, as in -DNAME="a b".
  for (bool in_quotes = false; end < text.size(); ++end) {
    const char c = text[end];
    if (!in_quotes && (llvm::isSpace(c) || c == '(' || c == ')' || c == '#'))
      break;
    if (c == '"') {
      in_quotes = !in_quotes;
    } else {
      value += c == '\\' && end + 1 < text.size() ? text[++end] : c;
    }
  }
  return {begin, end, value};
}

}  // namespace

std::vector<CMakeCommand> ReadCMakeCommands(StringRef text) {
  constexpr llvm::StringLiteral kByteOrderMark = "\xEF\xBB\xBF";
  std::vector<CMakeCommand> commands;
  CMakeCommand command;
  int depth = 0;
  size_t at = text.starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0;
  while (at < text.size()) {
    if (text[at] == '#') {
      at = CMakeCommentEnd(text, at);
    } else if (text[at] == '(') {
      ++depth;
      ++at;
    } else if (text[at] == ')') {
      if (depth == 1) commands.push_back(std::exchange(command, {}));
      depth = std::max(depth - 1, 0);
      ++at;
    } else if (llvm::isSpace(text[at])) {
      ++at;
    } else {
      CMakeArgument word = ReadCMakeWord(text, at);
      at = word.end;
      if (depth == 0) {
        command.name = StringRef(word.value).lower();
      } else {
        command.arguments.push_back(std::move(word));
      }
    }
  }
  return commands;
}

}  // namespace fluid2phi
