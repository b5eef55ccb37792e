#include "verify/line_coverage.h"

#include "base/quoting.h"
#include "llvm/ADT/StringExtras.h"

namespace fluid2phi {

void LineCoverage::AddLiterals(const Outline& outline, size_t function) {
  if (function == kNoStatement) return;
  for (size_t index = function; index < outline[function].end; ++index) {
    for (const StringRef word : outline[index].words) {
      if (llvm::isDigit(word.front()) || word.front() == '"')
        literals.insert(word.str());
    }
  }
}

bool LineCoverage::LacksOriginalLines() const {
  return 100 * CountReached(original) < kPercentOfLinesNeeded * original.size();
}

bool LineCoverage::LacksEditedLines() const {
  return CountReached(edited) < edited.size();
}

size_t CountReached(const ReachedLines& lines) {
  return llvm::count_if(lines, [](const auto& line) { return line.second; });
}

json::Object LinesToJson(const ReachedLines& lines) {
  json::Array missed;
  for (const auto& [place, reached] : lines) {
    if (!reached)
      missed.push_back(json::Object{{"file", ValidUtf8(place.first)},
                                    {"line", place.second}});
  }
  const double share = lines.empty()
                           ? 0
                           : static_cast<double>(CountReached(lines)) /
                                 static_cast<double>(lines.size());
  return json::Object{{"share", share},
                      {"reached", CountReached(lines)},
                      {"total", lines.size()},
                      {"missed", std::move(missed)}};
}

std::string MissedLinesText(const ReachedLines& lines) {
  std::string text;
  std::string file;
  for (auto line = lines.begin(); line != lines.end(); ++line) {
    if (line->second) continue;
    const auto& [path, first] = line->first;
    while (std::next(line) != lines.end() && !std::next(line)->second &&
           std::next(line)->first.first == path)
      ++line;
    StrAppend(&text, text.empty() ? "" : ", ",
              std::exchange(file, path) == path
                  ? ""
                  : fs::path(path).filename().string() + ":",
              first);
    if (line->first.second != first) StrAppend(&text, "-", line->first.second);
  }
  return text;
}

}  // namespace fluid2phi
