#include "port/emit/cpp_file.h"

#include "base/vocabulary.h"
#include "clang/Format/Format.h"
#include "llvm/Support/Regex.h"

namespace fluid2phi {
namespace {

template <typename Includes>
void AppendBlock(const Includes& includes, std::string* text) {
  for (const std::string& include : includes)
    StrAppend(text, "#include ", include, "\n");
  *text += "\n";
}

// int64_t, size_t and their kin come with any of Paddle's headers, but a helper
// may include none.
std::set<std::string> WithIntegerTypes(
    std::set<std::string> includes, const std::vector<CppFile::Piece>& pieces) {
  static const llvm::Regex fixed_width("int(8|16|32|64|ptr|max)_t");
  static const llvm::Regex sizes("(size|ptrdiff)_t");
  if (llvm::any_of(includes,
                   [](StringRef each) { return each.starts_with("\""); }))
    return includes;
  for (const CppFile::Piece& piece : pieces) {
    if (fixed_width.match(piece.text)) includes.insert("<cstdint>");
    if (sizes.match(piece.text)) includes.insert("<cstddef>");
  }
  return includes;
}

}  // namespace

void CppFile::IncludeHelper(const std::string& include) {
  if (!llvm::is_contained(helper_includes, include))
    helper_includes.push_back(include);
}

std::string CppFile::Text(const std::string& port_namespace) const {
  std::string text = licence.empty() ? "" : licence + "\n\n";
  if (is_header) text += "#pragma once\n\n";
  text += prologue;
  if (!own_header.empty()) AppendBlock(std::array{own_header}, &text);
  const std::set<std::string> needed =
      own_header.empty() ? WithIntegerTypes(includes, pieces) : includes;
  for (const char opening : {'<', '"'}) {
    AppendBlock(llvm::make_filter_range(needed,
                                        [opening](const std::string& each) {
                                          return each.front() == opening;
                                        }),
                &text);
  }
  AppendBlock(helper_includes, &text);
  if (!cuda_includes.empty()) {
    text += "#ifdef __NVCC__\n";
    for (const std::string& include : cuda_includes)
      StrAppend(&text, "#include ", include, "\n");
    text += "#endif\n\n";
  }

  std::vector<std::string> open;
  const auto enter = [&](const std::vector<std::string>& wanted) {
    while (open.size() > wanted.size() ||
           !std::equal(open.begin(), open.end(), wanted.begin())) {
      StrAppend(&text, "}  // namespace ", open.back(), "\n\n");
      open.pop_back();
    }
    while (open.size() < wanted.size())
      StrAppend(&text, "namespace ", open.emplace_back(wanted[open.size()]),
                " {\n\n");
  };
  for (const Piece& piece : pieces) {
    std::vector<std::string> wanted;
    if (!piece.is_outside) wanted.push_back(port_namespace);
    llvm::append_range(wanted, piece.namespaces);
    enter(wanted);
    if (piece.inline_namespace.empty()) {
      StrAppend(&text, piece.text, "\n\n");
    } else {
      StrAppend(&text, "inline namespace ", piece.inline_namespace, " {\n",
                piece.text, "\n}\n\n");
    }
  }
  enter({});
  return FormatCpp(StrReplaceAll(text + registration, {{"\r\n", "\n"}}));
}

std::string FormatCpp(const std::string& code) {
  // A port is laid out again each time that its check refuses a part.
  static std::map<std::string, std::string> formatted_before;
  std::string& known = formatted_before[code];
  if (!known.empty()) return known;
  namespace format = clang::format;
  format::FormatStyle style =
      format::getGoogleStyle(format::FormatStyle::LK_Cpp);
  style.BinPackArguments = style.BinPackParameters = false;
  style.DerivePointerAlignment = false;
  style.Standard = format::FormatStyle::LS_Latest;
  // The author's comments and messages keep their words and lines.
  style.ReflowComments = style.BreakStringLiterals = false;
  const auto changes =
      format::reformat(style, code, {clang::tooling::Range(0, code.size())});
  const std::string formatted =
      llvm::cantFail(clang::tooling::applyAllReplacements(code, changes));
  // libFormat sometimes takes a launch for templates, and parts its brackets.
  const bool keeps_launches =
      llvm::all_of(std::array{"<<<", ">>>"}, [&](const char* brackets) {
        return StringRef(formatted).count(brackets) >=
               StringRef(code).count(brackets);
      });
  return known =
             StringRef(keeps_launches ? formatted : code).trim().str() + "\n";
}

}  // namespace fluid2phi
