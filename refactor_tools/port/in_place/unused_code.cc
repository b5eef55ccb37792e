#include "port/in_place/unused_code.h"

namespace fluid2phi {

bool Mentions::Has(const std::string& word, const std::set<Span>& own) {
  SourceFiles& files = tree_.files();
  const std::string& home = own.begin()->file;
  for (const std::string& path : project_) {
    if (!files.HasWord(path, word) || (files.Reach(path).count(home) == 0 &&
                                       files.Reach(home).count(path) == 0))
      continue;
    const SourceText& text = files.Text(path);
    for (const Token& token : text.Tokens()) {
      const auto holds = [&](const Span& span) {
        return span.file == path && span.range.Contains(token.range);
      };
      if (text.Text(token) == word && llvm::none_of(own, holds) &&
          llvm::none_of(ignored_, holds))
        return true;
    }
  }
  return false;
}

}  // namespace fluid2phi
