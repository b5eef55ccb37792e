#include "syntax/includes.h"

#include <map>

namespace fluid2phi {
namespace {

std::string Written(const IncludeLine& include) {
  return include.is_angled ? "<" + include.name + ">"
                           : '"' + include.name + '"';
}

// Behind the include guard, or else the licence.
uint32_t StartOfCode(const SourceText& text) {
  const Range first = text.Directive(text.Tokens().front().range.begin);
  if (StringRef(text.Text(first)).ends_with("pragma once"))
    return text.Lines(first).end;
  if (!text.Branches().empty() && text.Branches().front().condition.empty() &&
      text.Branches().front().directives.front() == first)
    return text.Lines(text.TokenAfter(first.end)).end;
  const Range licence = text.LicenceHeader();
  const size_t blank = text.Text(licence).find(std::string(text.LineEnding()) +
                                               text.LineEnding());
  const bool stands_apart =
      StringRef(text.Text(Range{licence.end, first.begin})).count('\n') > 1;
  if (stands_apart || blank == std::string_view::npos ||
      StringRef(text.Text(licence)).contains("/*"))
    return stands_apart ? text.Lines(first).begin : licence.begin;
  return text
      .Lines({static_cast<uint32_t>(licence.begin + blank),
              static_cast<uint32_t>(licence.begin + blank + 1)})
      .end;
}

}  // namespace

bool IsSeenBy(const SourceText& text, uint32_t offset, Range users) {
  int depth = 0;
  for (const Token& token : text.Tokens({0, offset}))
    depth += static_cast<int>(text.Text(token) == "{") -
             static_cast<int>(text.Text(token) == "}");
  return depth == 0 && offset <= users.begin &&
         llvm::all_of(text.Branches(), [&](const Branch& branch) {
           return !branch.content.Contains({offset, offset}) ||
                  branch.content.Contains(users);
         });
}

std::vector<IncludeLine> RealIncludes(const SourceText& text) {
  std::vector<IncludeLine> includes = IncludeLines(text.bytes());
  llvm::erase_if(includes, [&text](const IncludeLine& each) {
    return text.WordBefore(each.name_range.begin - 1) != "include" ||
           text.TokenBefore(each.name_range.begin).begin !=
               each.name_range.begin - 1;
  });
  return includes;
}

std::vector<Edit> AddIncludes(const SourceText& text,
                              const std::set<std::string>& includes,
                              Range users) {
  std::vector<IncludeLine> seen = RealIncludes(text);
  llvm::erase_if(seen, [&](const IncludeLine& each) {
    return !IsSeenBy(text, each.name_range.begin, users);
  });
  std::map<uint32_t, std::string> lines;
  for (const std::string& include : includes) {
    if (include.empty() ||
        llvm::any_of(seen, [&include](const IncludeLine& each) {
          return Written(each) == include;
        }))
      continue;
    // A source file's first #include is its own header.
    const auto later = llvm::find_if(seen, [&](const IncludeLine& each) {
      const bool is_first_of_own =
          &each == &seen.front() &&
          !StringRef(each.name).starts_with("paddle/fluid/framework/");
      return !is_first_of_own && StringRef(each.name).starts_with("paddle/") &&
             Written(each) > include;
    });
    const uint32_t at =
        seen.empty() ? StartOfCode(text)
        : later != seen.end()
            ? std::max(text.Lines(later->name_range).begin,
                       text.LicenceHeader().begin)
            : text.Lines(text.Directive(seen.back().name_range.begin)).end;
    lines[at] += "#include " + include + "\n";
  }
  std::vector<Edit> edits;
  edits.reserve(lines.size());
  for (const auto& [at, added] : lines) edits.push_back({{at, at}, added});
  return edits;
}

}  // namespace fluid2phi
