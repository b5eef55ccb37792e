#include "port/python_callers.h"

#include <algorithm>
#include <map>

#include "base/source_text.h"
#include "llvm/ADT/StringExtras.h"

namespace fluid2phi {
namespace {

// Each is a word, a string with its prefix and quotes, or one other character.
using PythonTokens = ArrayRef<StringRef>;

bool IsPythonQuote(char c) { return c == '"' || c == '\''; }

bool IsPythonWordByte(char c) {
  return llvm::isAlnum(c) || c == '_' || !llvm::isASCII(c);
}

// Of the string whose opening quote starts `text`.
size_t PythonStringSize(StringRef text) {
  const bool is_long = text.starts_with(std::string(3, text.front()));
  const StringRef quote = text.take_front(is_long ? 3 : 1);
  for (size_t at = quote.size(); at < text.size(); ++at) {
    const StringRef rest = text.drop_front(at);
    if (rest.starts_with(quote)) return at + quote.size();
    if (rest.front() == '\n' && !is_long) return at;
    if (rest.front() == '\\') at += rest.starts_with("\\\r\n") ? 2 : 1;
  }
  return text.size();
}

std::vector<StringRef> SplitPython(StringRef text) {
  std::vector<StringRef> tokens;
  text.consume_front("\xEF\xBB\xBF");
  while (!(text = text.ltrim(" \t\f\r\n\\")).empty()) {
    if (text.front() == '#') {
      text = text.substr(text.find('\n'));
      continue;
    }
    size_t size = text.take_while(IsPythonWordByte).size();
    if (size < text.size() && IsPythonQuote(text[size])) {
      size += PythonStringSize(text.drop_front(size));
    }
    tokens.push_back(text.take_front(std::max<size_t>(size, 1)));
    text = text.drop_front(tokens.back().size());
  }
  return tokens;
}

// An empty element of `pattern` stands for any token.
bool StartsWithTokens(PythonTokens tokens, PythonTokens pattern) {
  return tokens.size() >= pattern.size() &&
         std::equal(pattern.begin(), pattern.end(), tokens.begin(),
                    [](StringRef wanted, StringRef token) {
                      return wanted.empty() || wanted == token;
                    });
}

// The argument that starts `tokens`, if it is one plain string.
std::string LiteralArgument(PythonTokens tokens) {
  if (!StartsWithTokens(tokens, {"", ","}) &&
      !StartsWithTokens(tokens, {"", ")"})) {
    return "";
  }
  const StringRef literal = tokens.front().ltrim("uUrR");
  if (literal.empty() || !IsPythonQuote(literal.front())) return "";
  return literal.trim(literal.front()).str();
}

// `arguments` start behind the call's opening parenthesis.
std::string OperatorArgument(PythonTokens arguments) {
  int depth = 0;
  for (PythonTokens rest = arguments; !rest.empty() && depth >= 0;
       rest = rest.drop_front()) {
    if (depth == 0 && StartsWithTokens(rest, {"type", "="}) &&
        !StartsWithTokens(rest, {"type", "=", "="})) {
      return LiteralArgument(rest.drop_front(2));
    }
    depth += BracketStep(rest.front());
  }
  return LiteralArgument(arguments);
}

// The parts between the commas, up to the bracket that closes. `tokens` start
// behind the one that opens.
std::vector<PythonTokens> SplitAtCommas(PythonTokens tokens) {
  std::vector<PythonTokens> parts;
  size_t start = 0;
  int depth = 0;
  for (size_t i = 0; i < tokens.size() && depth >= 0; ++i) {
    depth += BracketStep(tokens[i]);
    if (depth > 0 || (depth == 0 && tokens[i] != ",")) continue;
    if (i > start) parts.push_back(tokens.slice(start, i - start));
    start = i + 1;
  }
  return parts;
}

// On one line, and without comments.
std::string ExpressionText(PythonTokens tokens) {
  std::string text;
  for (size_t i = 0; i < tokens.size(); ++i) {
    if (i > 0 && tokens[i - 1].end() != tokens[i].begin()) text += ' ';
    text += tokens[i];
  }
  return text;
}

// Whether the bracket that opens at `open` closes with the last token.
bool IsOneBracket(PythonTokens tokens, size_t open) {
  int depth = 0;
  for (size_t i = open; i < tokens.size(); ++i) {
    depth += BracketStep(tokens[i]);
    if (depth == 0) return i + 1 == tokens.size();
  }
  return false;
}

std::string StringIn(StringRef token) { return LiteralArgument({token, ","}); }

// Nothing unless the tokens start with `{"key": value}` or `dict(key=value)`.
std::optional<PythonDict> LiteralDict(PythonTokens tokens) {
  const bool is_call = StartsWithTokens(tokens, {"dict", "("});
  if (!is_call && !StartsWithTokens(tokens, {"{"})) return std::nullopt;
  PythonDict dict;
  for (const PythonTokens entry :
       SplitAtCommas(tokens.drop_front(is_call ? 2 : 1))) {
    if (!StartsWithTokens(entry, {"", is_call ? "=" : ":", ""}))
      return std::nullopt;
    const std::string key = is_call ? entry[0].str() : StringIn(entry[0]);
    if (key.empty()) return std::nullopt;
    const PythonTokens value = entry.drop_front(2);
    PythonDict::Value& read = dict.entries[key] = {ExpressionText(value)};
    if (value[0] != "[" || !IsOneBracket(value, 0) ||
        llvm::is_contained(value, "for"))
      continue;
    if (const auto elements = SplitAtCommas(value.drop_front());
        elements.size() == 1)
      read.sole_element = ExpressionText(elements[0]);
  }
  return dict;
}

// `before` is what precedes the call in its function. A variable's values may
// change up to the call, so only its keys are read from there.
PythonDict DictOf(PythonTokens value, PythonTokens before) {
  if (value.empty() || value == PythonTokens{"None"}) return {};
  if (const std::optional<PythonDict> literal = LiteralDict(value);
      literal && IsOneBracket(value, value[0] == "dict" ? 1 : 0))
    return *literal;
  if (value.size() > 1) return {"(" + ExpressionText(value) + ")"};
  PythonDict dict{value[0].str()};
  std::set<std::string> keys;
  for (; !before.empty(); before = before.drop_front()) {
    if (before[0] != value[0]) continue;
    const std::optional<PythonDict> assigned =
        StartsWithTokens(before, {"", "="}) ? LiteralDict(before.drop_front(2))
                                            : std::nullopt;
    if (assigned) {
      for (const auto& entry : assigned->entries) keys.insert(entry.first);
    } else if (StartsWithTokens(before, {"", "[", "", "]"}) &&
               !StringIn(before[2]).empty()) {
      keys.insert(StringIn(before[2]));
    } else {
      return dict;
    }
  }
  if (!keys.empty()) dict.keys = std::move(keys);
  return dict;
}

// `position` is that of the name append_op.
void ReadSlots(PythonTokens tokens, size_t position, PythonCaller* caller) {
  size_t start = position;
  while (start > 0 && tokens[start] != "def") --start;
  const PythonTokens before = tokens.slice(start, position - start);
  const std::array<StringRef, 4> keywords = {"type", "inputs", "outputs",
                                             "attrs"};
  std::map<StringRef, PythonTokens> given;
  for (const auto [index, argument] :
       llvm::enumerate(SplitAtCommas(tokens.drop_front(position + 2)))) {
    if (argument[0] == "*") return;
    if (StartsWithTokens(argument, {"", "=", ""}) && argument[2] != "=") {
      given[argument[0]] = argument.drop_front(2);
    } else if (index < keywords.size()) {
      given[keywords[index]] = argument;
    }
  }
  caller->names_slots = true;
  caller->inputs = DictOf(given["inputs"], before);
  caller->outputs = DictOf(given["outputs"], before);
  caller->attributes = DictOf(given["attrs"], before);
}

// The modules whose functions are operators, with the names under which the
// file imports them: `from paddle import _C_ops as ops`, or `ops = core.ops`.
std::map<StringRef, StringRef> OperatorModules(PythonTokens tokens) {
  std::map<StringRef, StringRef> modules = {{"_C_ops", "_C_ops"},
                                            {"_legacy_C_ops", "_legacy_C_ops"}};
  for (; !tokens.empty(); tokens = tokens.drop_front()) {
    if (StartsWithTokens(tokens, {"", "as", ""}) &&
        modules.count(tokens[0]) > 0)
      modules[tokens[2]] = modules[tokens[0]];
    if (StartsWithTokens(tokens, {"core", ".", "ops", "as", ""}))
      modules[tokens[4]] = "core.ops";
    if (StartsWithTokens(tokens, {"core", "import", "ops"}))
      modules[StartsWithTokens(tokens.drop_front(3), {"as", ""}) ? tokens[4]
                                                                 : tokens[2]] =
          "core.ops";
    if (StartsWithTokens(tokens, {"", "=", "core", ".", "ops"}) &&
        !StartsWithTokens(tokens.drop_front(5), {"."}))
      modules[tokens[0]] = "core.ops";
  }
  return modules;
}

// Without its position. The API is empty if `tokens` start no such call.
PythonCaller CallerAt(PythonTokens tokens,
                      const std::map<StringRef, StringRef>& modules) {
  PythonCaller caller;
  const auto module = modules.find(tokens.front());
  if (StartsWithTokens(tokens, {"core", ".", "ops", ".", "", "("})) {
    caller.api = "core.ops";
    caller.op = tokens[4];
  } else if (module != modules.end() &&
             StartsWithTokens(tokens, {"", ".", "", "("})) {
    caller.api = module->second;
    caller.op = tokens[2];
  } else if (StartsWithTokens(tokens,
                              {"getattr", "(", "core", ".", "ops", ","})) {
    caller.api = "core.ops";
    caller.op = LiteralArgument(tokens.drop_front(6));
  } else if (StartsWithTokens(tokens, {"getattr", "(", "", ","}) &&
             modules.count(tokens[2]) > 0) {
    caller.api = modules.at(tokens[2]);
    caller.op = LiteralArgument(tokens.drop_front(4));
  } else if (StartsWithTokens(tokens, {"load_op_library", "("})) {
    caller.api = tokens.front();
  } else if (StartsWithTokens(tokens, {"", "("}) &&
             llvm::is_contained(
                 {"append_op", "_append_op", "_prepend_op", "_insert_op",
                  "trace_op", "generate_layer_fn", "generate_activation_fn",
                  "generate_inplace_fn"},
                 tokens.front())) {
    caller.api = tokens.front();
    caller.op = OperatorArgument(tokens.drop_front(2));
  }
  return caller;
}

}  // namespace

std::vector<PythonCaller> FindPythonCallers(const std::string& python_text) {
  const StringRef text = python_text;
  const std::vector<StringRef> tokens = SplitPython(text);
  const std::map<StringRef, StringRef> modules = OperatorModules(tokens);
  std::vector<PythonCaller> callers;
  uint32_t line = 1;
  size_t counted = 0;
  for (size_t i = 0; i < tokens.size(); ++i) {
    PythonCaller caller = CallerAt(PythonTokens(tokens).drop_front(i), modules);
    const bool is_repeat =
        i > 1 && tokens[i - 2] == "core" && tokens[i] == "ops";
    if (caller.api.empty() || is_repeat || (i > 0 && tokens[i - 1] == "def"))
      continue;
    if (llvm::is_contained({"append_op", "_append_op", "trace_op"}, tokens[i]))
      ReadSlots(tokens, i, &caller);
    const size_t offset = tokens[i].data() - text.data();
    line += text.slice(counted, offset).count('\n');
    counted = offset;
    const size_t line_end = text.rfind('\n', offset);
    caller.line = line;
    caller.column =
        line_end == StringRef::npos ? offset + 1 : offset - line_end;
    callers.push_back(std::move(caller));
  }
  return callers;
}

}  // namespace fluid2phi
