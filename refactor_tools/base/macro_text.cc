#include "base/macro_text.h"

#include <utility>

namespace fluid2phi {
namespace {

std::string AsStringLiteral(const std::string& argument) {
  const SourceText text(argument);
  std::string literal;
  uint32_t end = 0;
  for (const Token& token : text.Tokens()) {
    if (token.range.begin > std::exchange(end, token.range.end) &&
        !literal.empty())
      literal += ' ';
    literal += StrReplaceAll(std::string(text.Text(token)),
                             {{"\\", "\\\\"}, {"\"", "\\\""}});
  }
  return '"' + literal + '"';
}

}  // namespace

MacroText ReadMacro(const SourceText& text, Range name, Range line) {
  MacroText macro{&text, text.bytes()[name.end] == '('};
  uint32_t end = name.end;
  if (macro.takes_arguments) {
    for (const Range parameter : text.Arguments(name.end, &end)) {
      const std::string_view word = text.WordAfter(parameter.begin);
      macro.parameters.push_back(word == "..." ? "__VA_ARGS__" : word);
    }
  }
  macro.body = {end, line.end};
  return macro;
}

std::string Substitute(const MacroText& macro,
                       const std::vector<std::string>& arguments) {
  const SourceText& text = *macro.text;
  std::string result;
  uint32_t end = macro.body.begin;
  for (const Token& token : text.Tokens(macro.body)) {
    const std::string_view word = text.Text(token);
    const std::string_view before =
        end > macro.body.begin ? text.WordBefore(end) : "";
    const std::string gap(text.Text(
        Range{std::exchange(end, token.range.end), token.range.begin}));
    if (word != "##" && before != "##" && before != "#")
      result += StrReplaceAll(gap, {{"\\\r\n", "\n"}, {"\\\n", "\n"}});
    if (word == "#" || word == "##") continue;
    const size_t index =
        llvm::find(macro.parameters, word) - macro.parameters.begin();
    if (index == macro.parameters.size()) {
      result += word;
      continue;
    }
    ArrayRef<std::string> values =
        ArrayRef(arguments).drop_front(std::min(index, arguments.size()));
    if (word != "__VA_ARGS__") values = values.take_front();
    // GNU's way to drop the comma before no arguments.
    if (values.empty() && before == "##" && StringRef(result).ends_with(","))
      result.pop_back();
    const std::string value = StrJoin(values, ", ");
    result += before == "#" ? AsStringLiteral(value) : value;
  }
  return StringRef(result).trim().str();
}

}  // namespace fluid2phi
