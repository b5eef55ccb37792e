#include "tree/unified_diff.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "absl/strings/escaping.h"
#include "base/vocabulary.h"
#include "llvm/ADT/DenseMap.h"

namespace fluid2phi {
namespace {

constexpr size_t kContextLines = 3;

struct DiffLine {
  // With its line ending.
  StringRef text;
  // Equal for equal texts.
  int id = 0;
  bool is_kept = false;
};
using DiffLines = ArrayRef<DiffLine*>;

std::vector<DiffLine> SplitLines(StringRef text,
                                 llvm::DenseMap<StringRef, int>* ids) {
  std::vector<DiffLine> lines;
  while (!text.empty()) {
    const StringRef line =
        text.take_front(std::min(text.find('\n'), text.size() - 1) + 1);
    lines.push_back({line, ids->try_emplace(line, ids->size()).first->second});
    text = text.drop_front(line.size());
  }
  return lines;
}

// A line that the other side lacks cannot be kept. Most changed lines are such,
// so leaving them out spares most of the search.
std::vector<DiffLine*> LinesAlsoIn(const std::vector<DiffLine>& other,
                                   std::vector<DiffLine>* lines, int id_count) {
  std::vector<bool> is_in_other(id_count);
  for (const DiffLine& line : other) is_in_other[line.id] = true;
  std::vector<DiffLine*> shared;
  for (DiffLine& line : *lines) {
    if (is_in_other[line.id]) shared.push_back(&line);
  }
  return shared;
}

// A point halfway along a shortest edit script, found from both ends at once
// (Myers 1986, section 4b). Neither side is empty, and their ends differ.
std::pair<int, int> MiddleOfEdit(DiffLines a, DiffLines b) {
  const int n = a.size();
  const int m = b.size();
  // By diagonal x - y, how far in `a` each search has come from its own end.
  std::vector<int> reached[2];
  for (std::vector<int>& each : reached) each.assign(n + m + 3, -1);
  const auto at = [&](int search, int diagonal) -> int& {
    return reached[search][diagonal + m + 1];
  };
  for (int edits = 0;; ++edits) {
    for (const int backward : {0, 1}) {
      for (int k = -edits; k <= edits; k += 2) {
        if (k < -m || k > n) continue;
        int x = edits == 0 ? 0 : at(backward, k);
        const int removing = at(backward, k - 1);
        const int adding = at(backward, k + 1);
        if (removing >= 0 && removing < n) x = std::max(x, removing + 1);
        if (adding >= 0 && adding - k <= m) x = std::max(x, adding);
        if (x < 0) continue;
        int y = x - k;
        while (x < n && y < m &&
               (backward ? a[n - 1 - x]->id == b[m - 1 - y]->id
                         : a[x]->id == b[y]->id)) {
          ++x;
          ++y;
        }
        at(backward, k) = x;
        const int opposite = at(1 - backward, n - m - k);
        if (opposite >= 0 && x + opposite >= n)
          return backward ? std::pair(n - x, m - y) : std::pair(x, y);
      }
    }
  }
}

void MarkKeptLines(DiffLines a, DiffLines b) {
  while (!a.empty() && !b.empty() && a.front()->id == b.front()->id) {
    a.front()->is_kept = b.front()->is_kept = true;
    a = a.drop_front();
    b = b.drop_front();
  }
  while (!a.empty() && !b.empty() && a.back()->id == b.back()->id) {
    a.back()->is_kept = b.back()->is_kept = true;
    a = a.drop_back();
    b = b.drop_back();
  }
  if (a.empty() || b.empty()) return;
  const auto [x, y] = MiddleOfEdit(a, b);
  MarkKeptLines(a.take_front(x), b.take_front(y));
  MarkKeptLines(a.drop_front(x), b.drop_front(y));
}

struct DiffRow {
  char sign;
  StringRef text;
  // How many lines of each side come before it.
  size_t old_index, new_index;
};

std::vector<DiffRow> DiffRows(StringRef before, StringRef after) {
  llvm::DenseMap<StringRef, int> ids;
  std::vector<DiffLine> a = SplitLines(before, &ids);
  std::vector<DiffLine> b = SplitLines(after, &ids);
  MarkKeptLines(LinesAlsoIn(b, &a, ids.size()), LinesAlsoIn(a, &b, ids.size()));
  std::vector<DiffRow> rows;
  for (size_t i = 0, j = 0; i < a.size() || j < b.size();) {
    const char sign = i < a.size() && !a[i].is_kept   ? '-'
                      : j < b.size() && !b[j].is_kept ? '+'
                                                      : ' ';
    rows.push_back({sign, sign == '+' ? b[j].text : a[i].text, i, j});
    if (sign != '+') ++i;
    if (sign != '-') ++j;
  }
  return rows;
}

void AppendHunk(ArrayRef<DiffRow> rows, std::string* patch) {
  const auto range = [&](size_t index, char other_sign) {
    const size_t count = llvm::count_if(
        rows, [&](const DiffRow& row) { return row.sign != other_sign; });
    return StrCat(count == 0 ? index : index + 1, ",", count);
  };
  StrAppend(patch, "@@ -", range(rows.front().old_index, '+'), " +",
            range(rows.front().new_index, '-'), " @@\n");
  for (const DiffRow& row : rows) {
    *patch += row.sign;
    *patch += row.text;
    if (row.text.back() != '\n') *patch += "\n\\ No newline at end of file\n";
  }
}

void AppendHunks(ArrayRef<DiffRow> rows, std::string* patch) {
  size_t begin = 0;
  size_t end = 0;
  for (size_t i = 0; i < rows.size(); ++i) {
    if (rows[i].sign == ' ') continue;
    const size_t context = i - std::min(i, kContextLines);
    if (context > end) {
      if (end > 0) AppendHunk(rows.slice(begin, end - begin), patch);
      begin = context;
    }
    end = std::min(rows.size(), i + 1 + kContextLines);
  }
  AppendHunk(rows.slice(begin, end - begin), patch);
}

std::string PatchName(const std::string& path) {
  std::string escaped;
  for (const char c : path) {
    const bool is_plain = static_cast<unsigned char>(c) > 0x7f || c == '\'';
    escaped += is_plain ? std::string(1, c) : absl::CEscape(std::string(1, c));
  }
  // Without the quotes, `patch` ends a name at its first space.
  return escaped == path && !llvm::is_contained(path, ' ')
             ? path
             : '"' + escaped + '"';
}

}  // namespace

std::string DiffSigns(const std::string& before, const std::string& after) {
  std::string signs;
  for (const DiffRow& row : DiffRows(before, after)) signs += row.sign;
  return signs;
}

std::string UnifiedDiff(const std::string& path,
                        const std::optional<std::string>& before,
                        const std::optional<std::string>& after) {
  if (before == after) return "";
  const std::string old_name = PatchName("a/" + path);
  const std::string new_name = PatchName("b/" + path);
  std::string patch = "diff --git " + old_name + " " + new_name + "\n";
  if (!before) patch += "new file mode 100644\n";
  if (!after) patch += "deleted file mode 100644\n";
  const std::vector<DiffRow> rows =
      DiffRows(before ? *before : StringRef(), after ? *after : StringRef());
  // An empty file has no hunk. `patch` knows it by git's hash of no bytes.
  if (rows.empty()) {
    return patch +
           (after ? "index 0000000..e69de29\n" : "index e69de29..0000000\n");
  }
  StrAppend(&patch, "--- ", before ? old_name : "/dev/null", "\n+++ ",
            after ? new_name : "/dev/null", "\n");
  AppendHunks(rows, &patch);
  return patch;
}

}  // namespace fluid2phi
