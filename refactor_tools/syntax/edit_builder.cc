#include "syntax/edit_builder.h"

namespace fluid2phi {

using namespace clang;

namespace {

// Two arguments of one macro call are neighbours in the file, but not in the
// code.
bool IsOnePiece(const SourceText& text, Range range) {
  int depth = 0;
  int angles = 0;
  for (const Token& token : text.Tokens(range)) {
    const std::string_view word = text.Text(token);
    depth += BracketStep(word);
    angles += static_cast<int>(word == "<") - static_cast<int>(word == ">");
    if (depth < 0 || (word == "," && depth == 0 && angles <= 0)) return false;
  }
  return depth == 0;
}

}  // namespace

Span SpelledToken(SourceLocation at, Unit* unit) {
  return at.isValid() ? unit->PlainSpan(unit->sources().getSpellingLoc(at))
                            .value_or(Span())
                      : Span();
}

EditBuilder::EditBuilder(SourceLocation home, Unit* unit)
    : unit_(*unit), file_(SpelledToken(home, unit).file) {
  const SourceManager& sources = unit->sources();
  while (sources.isMacroArgExpansion(home))
    home = sources.getImmediateSpellingLoc(home);
  level_ = sources.getFileID(home);
}

// The token in the edited text that is `at`, or whose expansion `at` starts or
// ends.
SourceLocation EditBuilder::Lift(SourceLocation at, bool is_end) const {
  const SourceManager& sources = unit_.sources();
  if (at.isInvalid() || sources.getFileID(at) == level_) return at;
  if (at.isFileID()) return {};
  if (sources.isMacroArgExpansion(at)) {
    const SourceLocation in_argument =
        Lift(sources.getImmediateSpellingLoc(at), is_end);
    if (in_argument.isValid()) return in_argument;
  }
  const int length = Lexer::MeasureTokenLength(
      sources.getSpellingLoc(at), sources, unit_.ast().getLangOpts());
  SourceLocation outer;
  const bool is_edge =
      is_end ? sources.isAtEndOfImmediateMacroExpansion(
                   at.getLocWithOffset(length), &outer)
             : sources.isAtStartOfImmediateMacroExpansion(at, &outer);
  return is_edge ? Lift(outer, is_end) : SourceLocation();
}

std::optional<Range> EditBuilder::RangeOf(SourceRange tokens) const {
  const SourceManager& sources = unit_.sources();
  // The first half of a ">>" looks like a macro's expansion.
  const SourceLocation end = tokens.getEnd();
  const bool is_split = end.isMacroID() &&
                        !sources.getImmediateExpansionRange(end).isTokenRange();
  const Span first = SpelledToken(Lift(tokens.getBegin(), false), &unit_);
  Span last = SpelledToken(
      Lift(is_split ? sources.getImmediateExpansionRange(end).getBegin() : end,
           true),
      &unit_);
  if (file_.empty() || first.file != file_ || last.file != file_ ||
      last.range.begin < first.range.begin)
    return std::nullopt;
  if (is_split) last.range.end = last.range.begin + 1;
  const Range range{first.range.begin, last.range.end};
  return tokens.getBegin().isFileID() || IsOnePiece(text(), range)
             ? std::optional(range)
             : std::nullopt;
}

std::string EditBuilder::Hole(std::optional<Range> range) {
  holes_.push_back(range);
  return "$" + std::to_string(holes_.size() - 1);
}

std::string EditBuilder::ArgumentHole(SourceRange argument) {
  std::optional<Range> range = RangeOf(argument);
  if (range) {
    const size_t comment = text().bytes().find_first_not_of(
        " \t\r\n\\", text().TokenBefore(range->begin).end);
    range->begin = std::min<size_t>(comment, range->begin);
  }
  return Hole(range);
}

std::optional<Edit> EditBuilder::Replace(
    std::optional<Range> range, std::string text,
    const std::vector<std::string>& includes) const {
  constexpr size_t kMostHoles = 10;
  if (!range || holes_.size() > kMostHoles) return std::nullopt;
  Edit edit{*range, std::move(text)};
  for (const std::optional<Range>& hole : holes_) {
    if (!hole || !range->Contains(*hole)) return std::nullopt;
    edit.holes.push_back(*hole);
  }
  edit.annotations = Including(includes);
  return edit;
}

std::optional<Edit> EditBuilder::Make(const Replacement& replacement) {
  for (const auto& [index, hole] : llvm::enumerate(replacement.holes))
    llvm::is_contained(replacement.argument_holes, index) ? ArgumentHole(hole)
                                                          : Hole(hole);
  return Replace(replacement.tokens, replacement.text, replacement.includes);
}

bool BindsTightly(const Expr& expression) {
  const Expr* written = expression.IgnoreUnlessSpelledInSource();
  if (const auto* overloaded = dyn_cast<CXXOperatorCallExpr>(written)) {
    return overloaded->getOperator() == OO_Subscript ||
           overloaded->getOperator() == OO_Call;
  }
  return isa<DeclRefExpr, MemberExpr, CXXDependentScopeMemberExpr, CallExpr,
             ParenExpr, ArraySubscriptExpr, CXXNamedCastExpr,
             CXXFunctionalCastExpr, CXXConstructExpr, CXXThisExpr,
             IntegerLiteral, FloatingLiteral, clang::StringLiteral,
             CXXBoolLiteralExpr>(written);
}

}  // namespace fluid2phi
