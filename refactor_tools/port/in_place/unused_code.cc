#include "port/in_place/unused_code.h"

namespace fluid2phi {

bool Mentions::Has(const std::string& word, const std::set<Span>& own) {
  SourceFiles& files = tree_.files();
  const std::string& home = own.begin()->file;
  std::vector<Code> all = inserted_;
  for (const std::string& path : project_) {
    if (files.HasWord(path, word))
      all.push_back({path, path, &files.Text(path)});
  }
  for (const Code& code : all) {
    if (files.Reach(code.host).count(home) == 0 &&
        files.Reach(home).count(code.host) == 0)
      continue;
    for (const Token& token : code.text->Tokens()) {
      const auto holds = [&](const Span& span) {
        return span.file == code.name && span.range.Contains(token.range);
      };
      if (code.text->Text(token) == word && llvm::none_of(own, holds) &&
          llvm::none_of(ignored_, holds))
        return true;
    }
  }
  return false;
}

}  // namespace fluid2phi
