#include "base/quoting.h"

#include <set>

#include "base/files.h"
#include "clang/Basic/IdentifierTable.h"
#include "clang/Basic/LangOptions.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/YAMLParser.h"
#include "llvm/Support/YAMLTraits.h"

namespace fluid2phi {

std::string CppString(std::string_view text) {
  std::string literal = "\"";
  llvm::raw_string_ostream(literal).write_escaped(text);
  return literal + '"';
}

std::string CMakeString(std::string_view text) {
  std::string literal = "\"";
  for (const char c : text) {
    if (c == '"' || c == '\\' || c == '$' || c == ';') literal += '\\';
    literal += c;
  }
  return literal + '"';
}

// JSON's escapes are all Python's too.
std::string PythonString(std::string_view text) {
  std::string literal;
  llvm::raw_string_ostream(literal) << json::Value(ValidUtf8(text));
  return literal;
}

std::string ShellWord(std::string_view text) {
  if (!text.empty() && PortablePath(text) == text) return std::string(text);
  return "'" + StrReplaceAll(std::string(text), {{"'", "'\\''"}}) + "'";
}

std::string YamlString(std::string_view text) {
  const StringRef value = text;
  // Yes and no are booleans in the YAML 1.1 that Paddle reads.
  const bool plain = !value.empty() && llvm::isAlpha(value.front()) &&
                     value.find_first_of("#:'\"\\") == StringRef::npos &&
                     llvm::all_of(value, llvm::isPrint) &&
                     value.back() != ' ' && !llvm::yaml::isNull(value) &&
                     (value.size() == 1 || !llvm::yaml::parseBool(value));
  return plain ? value.str() : '"' + llvm::yaml::escape(ValidUtf8(value)) + '"';
}

std::string ValidUtf8(std::string_view text) {
  return json::isUTF8(text) ? std::string(text) : json::fixUTF8(text);
}

std::string SnakeCase(std::string_view name) {
  std::string snake;
  for (const char c : llvm::convertToSnakeFromCamelCase(name)) {
    if (llvm::isAlnum(c)) {
      snake += c;
    } else if (!snake.empty() && snake.back() != '_') {
      snake += '_';
    }
  }
  if (!snake.empty() && snake.back() == '_') snake.pop_back();
  if (snake.empty()) return "value";
  return llvm::isDigit(snake.front()) ? "n" + snake : snake;
}

std::string CamelCase(std::string_view snake_name) {
  std::string camel =
      llvm::convertToCamelFromSnakeCase(snake_name, /*capitalizeFirst=*/true);
  return llvm::isDigit(camel.front()) ? "Op" + camel : camel;
}

std::string PythonName(const std::string& name) {
  static const std::set<std::string> keywords = {
      "False",  "None",   "True",    "and",      "as",       "assert", "async",
      "await",  "break",  "class",   "continue", "def",      "del",    "elif",
      "else",   "except", "finally", "for",      "from",     "global", "if",
      "import", "in",     "is",      "lambda",   "nonlocal", "not",    "or",
      "pass",   "raise",  "return",  "try",      "while",    "with",   "yield"};
  return keywords.count(name) > 0 ? name + '_' : name;
}

std::string PortablePath(std::string_view path) {
  std::string portable(path);
  for (char& c : portable) {
    if (!llvm::isAlnum(c) && !StringRef("._-/").contains(c)) c = '_';
  }
  return portable;
}

bool IsReservedName(const std::string& name) {
  static const std::set<std::string> taken = {"phi",   "common",  "paddle",
                                              "std",   "dev_ctx", "config",
                                              "errno", "linux",   "unix"};
  static const clang::LangOptions language = [] {
    clang::LangOptions options;
    options.CPlusPlus = options.CPlusPlus11 = options.CPlusPlus20 = true;
    options.Bool = options.CXXOperatorNames = options.WChar = true;
    return options;
  }();
  static clang::IdentifierTable keywords(language);
  return taken.count(name) > 0 ||
         keywords.get(name).getTokenID() != clang::tok::identifier;
}

std::string CMakeArguments(const std::vector<std::string>& values) {
  std::string arguments;
  for (const std::string& value : values)
    StrAppend(&arguments, " ", CMakeString(value));
  return arguments;
}

}  // namespace fluid2phi
