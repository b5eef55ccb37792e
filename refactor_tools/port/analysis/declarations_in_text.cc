#include "port/analysis/declarations_in_text.h"

#include "clang/Basic/IdentifierTable.h"
#include "facts/facts.h"
#include "llvm/ADT/Sequence.h"

namespace fluid2phi {
namespace {

class TextCutter {
  using Kind = TextDeclaration::Kind;

 public:
  TextCutter(const SourceText& text, Range range,
             std::vector<std::string> namespaces)
      : text_(text),
        tokens_(text.Tokens(range)),
        namespaces_(std::move(namespaces)) {
    while (next_ < tokens_.size()) {
      if (IsDirective(next_)) {
        CutDirective();
      } else if (!EnterOrLeave()) {
        CutDeclaration();
      }
    }
  }

  std::vector<TextDeclaration> result;

 private:
  StringRef Word(size_t index) const {
    return index < tokens_.size() ? text_.Text(tokens_[index]) : "";
  }
  bool IsName(size_t index) const {
    return index < tokens_.size() &&
           tokens_[index].kind == Token::Kind::kIdentifier;
  }
  bool IsDirective(size_t index) const {
    return tokens_[index].starts_line && Word(index) == "#";
  }
  Range RangeOf(size_t first, size_t end) const {
    return {
        tokens_[first].range.begin,
        tokens_[std::max(first, std::min(end, tokens_.size()) - 1)].range.end};
  }

  // The index behind the bracket that closes the one at `open`.
  size_t Behind(size_t open) const {
    const bool is_angle = Word(open) == "<";
    int depth = 0;
    size_t index = open;
    do {
      const StringRef word = Word(index++);
      if (!is_angle) {
        depth += BracketStep(word);
      } else if (word == "(") {
        index = Behind(index - 1);
      } else if (word == ";" || word == "{") {
        return open + 1;
      } else {
        depth += AngleStep(word);
      }
    } while (depth > 0 && index < tokens_.size());
    return index;
  }

  void CutDirective() {
    using namespace clang::tok;
    static clang::IdentifierTable keywords;
    const size_t first = next_;
    const Range line = text_.Directive(tokens_[first].range.begin);
    while (next_ < tokens_.size() && tokens_[next_].range.end <= line.end)
      ++next_;
    if (first + 2 >= next_) return;
    TextDeclaration directive{Kind::kMacro, line, line, namespaces_};
    // The switch has no default, so a directive that Clang gains fails the
    // build.
    switch (keywords.get(Word(first + 1)).getPPKeywordID()) {
      case pp_define:
      case pp_undef:
        directive.names = {Word(first + 2).str()};
        directive.is_plain = IsPlain(first + 3, next_);
        break;
      case pp_embed:
      case pp_import:
      case pp_include:
      case pp_include_next:
      case pp___include_macros:
        directive.kind = Kind::kInclude;
        directive.names = {std::string(text_.Text(RangeOf(first + 2, next_)))};
        break;
      // Each chunk is carried inside the conditions that held it.
      case pp_if:
      case pp_ifdef:
      case pp_ifndef:
      case pp_elif:
      case pp_elifdef:
      case pp_elifndef:
      case pp_else:
      case pp_endif:
      // ApplyPragmas answers for these.
      case pp_pragma:
      // No value depends on these, or Clang does not take them.
      case pp_assert:
      case pp_unassert:
      case pp_error:
      case pp_warning:
      case pp_ident:
      case pp_sccs:
      case pp_line:
      case pp___public_macro:
      case pp___private_macro:
      case pp_defined:
      case pp_not_keyword:
      case NUM_PP_KEYWORDS:
        return;
    }
    result.push_back(std::move(directive));
  }

  bool EnterOrLeave() {
    if (Word(next_) == "}" || Word(next_) == ";") {
      if (Word(next_++) == ";") return true;
      const size_t closed = opened_.empty() ? 1 : opened_.pop_back_val();
      namespaces_.resize(namespaces_.size() -
                         std::min(closed, namespaces_.size()));
      return true;
    }
    size_t index = next_ + (Word(next_) == "inline");
    std::vector<std::string> names;
    if (Word(index) == "namespace") {
      for (++index; IsName(index) || Word(index) == "::"; ++index) {
        if (IsName(index)) names.push_back(Word(index).str());
      }
      if (names.empty()) names.emplace_back();
    } else if (Word(index) == "extern" && Word(index + 1).starts_with("\"")) {
      index += 2;
    } else {
      return false;
    }
    if (Word(index) != "{") return false;
    opened_.push_back(names.size());
    llvm::append_range(namespaces_, names);
    next_ = index + 1;
    return true;
  }

  void CutDeclaration() {
    const size_t first = next_;
    TextDeclaration declaration{Kind::kVariable, {}, {}, namespaces_};
    const size_t name = FindName(first, &declaration);
    next_ = EndOf(name, declaration.kind);
    size_t body = name;
    while (body < next_ && Word(body) != "{" && Word(body) != "=") ++body;
    declaration.range = RangeOf(first, next_);
    declaration.head = RangeOf(first, body);
    declaration.is_plain =
        IsPlain(first, next_) && !HoldsState(first, name, declaration.kind);
    if (!declaration.names.empty()) result.push_back(std::move(declaration));
  }

  // Sets the kind and the names. Gives the index at which the name stands.
  size_t FindName(size_t index, TextDeclaration* declaration) const {
    const size_t first = index;
    Kind& kind = declaration->kind;
    const bool is_call = IsName(first) && Word(first + 1) == "(" &&
                         Word(first).upper() == Word(first);
    if (is_call || (Word(first) == "using" && Word(first + 1) == "namespace") ||
        Word(first) == "namespace") {
      kind = !is_call                                 ? Kind::kUsingNamespace
             : Word(first).starts_with("REGISTER_OP") ? Kind::kRegistration
                                                      : Kind::kMacroCall;
      declaration->names = {Word(first + 2).str()};
      return first;
    }
    size_t name = first;
    for (bool is_done = false; !is_done && index < tokens_.size();) {
      const StringRef word = Word(index);
      const bool is_attribute =
          (word == "[" && Word(index + 1) == "[") ||
          (word == "(" &&
           (Word(index - 1).starts_with("__") ||
            llvm::is_contained({"alignas", "decltype"}, Word(index - 1))));
      if (word == "<" || is_attribute) {
        index = Behind(index);
        continue;
      }
      if (word == "using" || word == "typedef") kind = Kind::kAlias;
      if (kind == Kind::kVariable &&
          llvm::is_contained({"class", "enum", "struct", "union"}, word))
        kind = Kind::kType;
      if (IsName(index) && word != "final") name = index;
      if ((word == "(" || word == "operator") && kind != Kind::kAlias)
        kind = Kind::kFunction;
      is_done =
          llvm::is_contained({"(", "[", "{", "=", ";", ":", "operator"}, word);
      ++index;
    }
    // As in `static Registrar registrar("name", 1);`.
    if (kind == Kind::kFunction && Word(name) != "operator" &&
        Word(Behind(index - 1)) == ";" &&
        llvm::any_of(tokens_.slice(index, Behind(index - 1) - index),
                     [](const Token& token) {
                       return token.kind == Token::Kind::kString;
                     }))
      kind = Kind::kVariable;
    declaration->names = {Word(name).str()};
    if (Word(name) == "operator") declaration->names[0] += Word(name + 1);
    for (size_t part = name; part >= first + 2 && Word(part - 1) == "::";) {
      part -= 2;
      for (int depth = 0; part > first && (depth > 0 || !IsName(part)); --part)
        depth += static_cast<int>(Word(part).count('>')) - (Word(part) == "<");
      declaration->names.push_back(Word(part).str());
      declaration->is_qualified = kind != Kind::kAlias;
    }
    return name;
  }

  size_t EndOf(size_t index, Kind kind) const {
    const bool is_call =
        kind == Kind::kMacroCall || kind == Kind::kRegistration;
    if (is_call && Word(Behind(index + 1)) != "{")
      return Behind(index + 1) + (Word(Behind(index + 1)) == ";");
    while (index < tokens_.size() && Word(index) != "}") {
      const StringRef word = Word(index);
      if (word == ";") return index + 1;
      index = word == "(" || word == "{" ? Behind(index) : index + 1;
      // A member's initialiser may have braces too.
      if (word == "{" && (is_call || kind == Kind::kFunction) &&
          Word(index) != "," && Word(index) != "{")
        break;
    }
    return std::max(index, next_ + 1);
  }

  bool IsPlain(size_t first, size_t end) const {
    int conditions = 0;
    for (size_t index = first; index < end && conditions >= 0; ++index) {
      if (SpellsFluid(Word(index))) return false;
      if (!IsDirective(index)) continue;
      if (Word(index + 1) == "include") return false;
      conditions +=
          Word(index + 1).starts_with("if") - (Word(index + 1) == "endif");
      if (conditions == 0 && Word(index + 1).starts_with("el")) return false;
    }
    return conditions == 0;
  }

  bool HoldsState(size_t first, size_t name, Kind kind) const {
    const auto is_constant = [this](size_t index) {
      return Word(index) == "const" || Word(index) == "constexpr";
    };
    if (kind == Kind::kVariable)
      return llvm::none_of(llvm::seq(first, name), is_constant);
    for (size_t index = name; index < next_; ++index) {
      if (Word(index) != "static" && Word(index) != "thread_local") continue;
      size_t end = index;
      while (end < next_ &&
             !llvm::is_contained({"(", "=", ";", "{"}, Word(end)))
        ++end;
      const bool is_method = kind == Kind::kType && Word(end) == "(";
      if (!is_method && llvm::none_of(llvm::seq(index, end), is_constant))
        return true;
    }
    return kind == Kind::kMacroCall || kind == Kind::kRegistration;
  }

  const SourceText& text_;
  ArrayRef<Token> tokens_;
  size_t next_ = 0;
  std::vector<std::string> namespaces_;
  // How many namespaces each open brace has added.
  llvm::SmallVector<size_t> opened_;
};

}  // namespace

std::vector<TextDeclaration> DeclarationsInText(
    const SourceText& text, Range range, std::vector<std::string> namespaces) {
  return std::move(TextCutter(text, range, std::move(namespaces)).result);
}

}  // namespace fluid2phi
