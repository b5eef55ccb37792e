#include "base/source_text.h"

#include <algorithm>

#include "clang/Basic/LangOptions.h"
#include "clang/Lex/Lexer.h"
#include "llvm/ADT/StringExtras.h"

namespace fluid2phi {
namespace {

constexpr char kSpace[] = " \t\r\n";

Token::Kind KindOf(const clang::Token& token) {
  if (token.is(clang::tok::raw_identifier)) return Token::Kind::kIdentifier;
  if (token.is(clang::tok::numeric_constant)) return Token::Kind::kNumber;
  return token.is(clang::tok::string_literal) ? Token::Kind::kString
                                              : Token::Kind::kOther;
}

}  // namespace

SourceText::SourceText(std::string bytes) : bytes_(std::move(bytes)) {
  clang::LangOptions language;
  language.CPlusPlus = language.CPlusPlus11 = language.CPlusPlus14 = true;
  language.LineComment = language.RawStringLiterals = true;
  const char* start = bytes_.c_str();
  clang::Lexer lexer(clang::SourceLocation(), language, start, start,
                     start + bytes_.size());
  clang::Token token;
  for (lexer.LexFromRawLexer(token); token.isNot(clang::tok::eof);
       lexer.LexFromRawLexer(token)) {
    const auto end = static_cast<uint32_t>(lexer.getBufferLocation() - start);
    tokens_.push_back({{end - token.getLength(), end},
                       KindOf(token),
                       token.isAtStartOfLine()});
  }
  for (size_t end = bytes_.find('\n'); end != std::string::npos;
       end = bytes_.find('\n', end + 1))
    line_starts_.push_back(end + 1);
  FindBranches();
}

std::pair<uint32_t, uint32_t> SourceText::LineAndColumn(uint32_t offset) const {
  const auto next =
      std::upper_bound(line_starts_.begin(), line_starts_.end(), offset);
  return {next - line_starts_.begin(), offset - *std::prev(next) + 1};
}

Range SourceText::Lines(Range range) const {
  const uint32_t last =
      LineAndColumn(range.empty() ? range.end : range.end - 1).first;
  return {line_starts_[LineAndColumn(range.begin).first - 1],
          last < line_starts_.size() ? line_starts_[last]
                                     : static_cast<uint32_t>(bytes_.size())};
}

std::string SourceText::Indentation(uint32_t offset) const {
  const std::string_view line = Text(Lines({offset, offset}));
  return std::string(line.substr(0, line.find_first_not_of(" \t")));
}

const char* SourceText::LineEnding() const {
  return StringRef(Text(Lines({}))).ends_with("\r\n") ? "\r\n" : "\n";
}

size_t SourceText::IndexAt(uint32_t offset) const {
  return std::partition_point(tokens_.begin(), tokens_.end(),
                              [offset](const Token& token) {
                                return token.range.begin < offset;
                              }) -
         tokens_.begin();
}

ArrayRef<Token> SourceText::Tokens(Range range) const {
  return Tokens().slice(IndexAt(range.begin),
                        IndexAt(range.end) - IndexAt(range.begin));
}

Range SourceText::TokenBefore(uint32_t offset) const {
  const size_t index = IndexAt(offset);
  return index == 0 ? Range() : tokens_[index - 1].range;
}

Range SourceText::TokenAfter(uint32_t offset) const {
  const size_t index = IndexAt(offset);
  return index == tokens_.size() ? Range() : tokens_[index].range;
}

std::vector<Range> SourceText::FreeIdentifiers(Range range) const {
  std::vector<Range> found;
  std::string_view previous;
  for (const Token& token : Tokens(range)) {
    if (token.kind == Token::Kind::kIdentifier && previous != "." &&
        previous != "->" && previous != "::") {
      found.push_back(token.range);
    }
    previous = Text(token);
  }
  return found;
}

std::vector<Range> SourceText::Arguments(uint32_t offset, uint32_t* end) const {
  std::vector<Range> arguments;
  size_t index = IndexAt(offset);
  if (index == tokens_.size() || Text(tokens_[index]) != "(") return {};
  size_t first = index + 1;
  for (int depth = 0; index < tokens_.size(); ++index) {
    const std::string_view text = Text(tokens_[index]);
    depth += static_cast<int>(text == "(") - static_cast<int>(text == ")");
    if (depth > 1 || (depth == 1 && text != ",")) continue;
    if (first < index)
      arguments.push_back(
          {tokens_[first].range.begin, tokens_[index - 1].range.end});
    first = index + 1;
    *end = tokens_[index].range.end;
    if (depth == 0) return arguments;
  }
  return {};
}

std::vector<MacroCall> SourceText::CallsOf(
    ArrayRef<std::string_view> macros) const {
  std::vector<MacroCall> calls;
  for (const Token& token : tokens_) {
    if (!llvm::is_contained(macros, Text(token)) ||
        Text(Directive(token.range.begin)).front() == '#')
      continue;
    MacroCall call{Text(token), token.range};
    call.arguments = Arguments(token.range.end, &call.whole.end);
    if (!call.arguments.empty()) calls.push_back(std::move(call));
  }
  return calls;
}

Range SourceText::WithSemicolon(Range range) const {
  const Range next = TokenAfter(range.end);
  return Text(next) == ";" ? Range{range.begin, next.end} : range;
}

Range SourceText::WithLine(Range range) const {
  const size_t before =
      range.begin == 0 ? 0 : bytes_.find_last_not_of(" \t", range.begin - 1);
  const size_t after = bytes_.find_first_not_of(" \t\r", range.end);
  if (before == std::string::npos || after == std::string::npos) return range;
  if (bytes_[before] != '\n' || bytes_[after] != '\n') return range;
  return {static_cast<uint32_t>(before + 1), static_cast<uint32_t>(after + 1)};
}

Range SourceText::CommentsBefore(uint32_t offset) const {
  size_t begin = std::max(TokenBefore(offset).end, LicenceHeader().end);
  if (begin > 0) {
    const size_t line_end = bytes_.find('\n', begin);
    const size_t block = bytes_.find("/*", begin);
    // A block comment that opens on the token's line runs on to its own end.
    const bool trailing_block =
        block < line_end && block < bytes_.find("//", begin);
    begin = trailing_block ? bytes_.find("*/", block) + 2 : line_end;
  }
  begin = std::min<size_t>(bytes_.find_first_not_of(kSpace, begin), offset);
  return {static_cast<uint32_t>(begin), offset};
}

Range SourceText::CommentAfter(uint32_t offset) const {
  const size_t start =
      std::min(bytes_.find_first_not_of(" \t", offset), bytes_.size());
  if (bytes_.compare(start, 2, "//") != 0) return {};
  return {offset, static_cast<uint32_t>(std::min(
                      bytes_.find_first_of("\r\n", start), bytes_.size()))};
}

std::string SourceText::CommentsIn(Range range) const {
  std::string comments;
  uint32_t position = range.begin;
  const auto take_until = [&](uint32_t end) {
    const StringRef gap = StringRef(Text(Range{position, end})).trim();
    if (gap.starts_with("/")) comments += gap.str() + "\n";
  };
  for (const Token& token : Tokens(range)) {
    take_until(token.range.begin);
    position = token.range.end;
  }
  take_until(range.end);
  return comments;
}

Range SourceText::LicenceHeader() const {
  const size_t begin = bytes_.rfind("\xEF\xBB\xBF", 0) == 0 ? 3 : 0;
  const size_t first_token =
      tokens_.empty() ? bytes_.size() : tokens_.front().range.begin;
  const size_t last = Text(Range{0, static_cast<uint32_t>(first_token)})
                          .find_last_not_of(kSpace);
  return {static_cast<uint32_t>(begin),
          static_cast<uint32_t>(std::max(begin, last + 1))};
}

Range SourceText::Directive(uint32_t offset) const {
  size_t first = IndexAt(offset + 1) - 1;
  while (first > 0 && !tokens_[first].starts_line) --first;
  size_t last = first;
  while (last + 1 < tokens_.size() && !tokens_[last + 1].starts_line) ++last;
  return {tokens_[first].range.begin, tokens_[last].range.end};
}

void SourceText::FindBranches() {
  struct Open {
    size_t branch;
    // "!(a) && !(b) && ", for the arms before this one.
    std::string earlier_failed;
    std::string test;
  };
  std::vector<Open> open;
  for (size_t i = 0; i + 1 < tokens_.size(); ++i) {
    if (!tokens_[i].starts_line || Text(tokens_[i]) != "#") continue;
    const std::string_view keyword = Text(tokens_[i + 1]);
    const Range line = Directive(tokens_[i].range.begin);
    Open arm{branches_.size()};
    std::vector<Range> directives;
    if (keyword.substr(0, 4) == "elif" || keyword == "else" ||
        keyword == "endif") {
      if (open.empty()) continue;
      branches_[open.back().branch].content.end = line.begin;
      directives = branches_[open.back().branch].directives;
      arm.earlier_failed =
          open.back().earlier_failed + "!(" + open.back().test + ") && ";
      open.pop_back();
      if (keyword == "endif") continue;
    } else if (keyword != "if" && keyword != "ifdef" && keyword != "ifndef") {
      continue;
    }
    const Range after_keyword{tokens_[i + 1].range.end, line.end};
    const std::string operand(Text(Range{
        std::min(TokenAfter(after_keyword.begin).begin, line.end), line.end}));
    arm.test = keyword == "ifdef" || keyword == "elifdef"
                   ? "defined(" + operand + ")"
               : keyword == "ifndef" || keyword == "elifndef"
                   ? "!defined(" + operand + ")"
                   : operand;
    std::string condition =
        arm.earlier_failed.empty() ? arm.test
        : keyword == "else"
            ? arm.earlier_failed.substr(0, arm.earlier_failed.size() - 4)
            : arm.earlier_failed + "(" + arm.test + ")";
    if (keyword == "ifndef") {
      const ArrayRef<Token> next =
          Tokens(Directive(TokenAfter(line.end).begin));
      if (next.size() == 3 && Text(next[1]) == "define" &&
          Text(next[2]) == operand)
        condition.clear();
    }
    directives.push_back(line);
    branches_.push_back({directives, {line.end, line.end}, condition});
    open.push_back(arm);
  }
}

std::vector<IncludeLine> IncludeLines(StringRef text) {
  std::vector<IncludeLine> includes;
  for (StringRef line : llvm::split(text, '\n')) {
    line.consume_front("\xEF\xBB\xBF");
    line = line.ltrim();
    if (!line.consume_front("#")) continue;
    line = line.ltrim();
    if (!line.consume_front("include")) continue;
    line = line.ltrim();
    const bool is_angled = line.consume_front("<");
    if (!is_angled && !line.consume_front("\"")) continue;
    const StringRef name = line.take_front(line.find(is_angled ? '>' : '"'));
    const auto begin = static_cast<uint32_t>(name.data() - text.data());
    includes.push_back({name.str(),
                        is_angled,
                        {begin, begin + static_cast<uint32_t>(name.size())}});
  }
  return includes;
}

Range SourceText::LastOfQualifiedName(Range first) const {
  while (WordAfter(first.end) == "::")
    first = TokenAfter(TokenAfter(first.end).end);
  return first;
}

}  // namespace fluid2phi
