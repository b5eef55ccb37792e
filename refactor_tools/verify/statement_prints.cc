#include "verify/statement_prints.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/xxhash.h"
#include "tree/unified_diff.h"

namespace fluid2phi {
namespace {

// The statement's depth in its function as a letter, then a hash of its words.
constexpr size_t kPrintWidth = 7;
constexpr char kOutsideFunctions = 'g';

std::string PrintOnEachLine(StringRef prints) {
  std::string lines;
  for (; !prints.empty(); prints = prints.substr(kPrintWidth))
    lines += prints.take_front(kPrintWidth).str() + "\n";
  return lines;
}

}  // namespace

std::string StatementPrints(const Outline& outline) {
  std::string prints;
  for (const Statement& statement : outline.statements()) {
    char depth = kOutsideFunctions;
    for (size_t outer = statement.parent;
         outer != kNoStatement && outline[outer].function != kNoStatement &&
         depth < 'z';
         outer = outline[outer].parent)
      ++depth;
    prints += depth;
    prints += llvm::utohexstr(
        llvm::xxHash64(llvm::join(statement.words, " ")) % (1 << 24),
        /*LowerCase=*/true, kPrintWidth - 1);
  }
  return prints;
}

std::set<size_t> EditedStatements(StringRef earlier_prints,
                                  const Outline& outline) {
  const std::string prints = StatementPrints(outline);
  const std::string signs =
      DiffSigns(PrintOnEachLine(earlier_prints), PrintOnEachLine(prints));
  const size_t count = outline.statements().size();
  const auto depth_of = [&prints](size_t index) {
    return prints[index * kPrintWidth];
  };
  std::set<size_t> edited;
  size_t earlier = 0;
  size_t next = 0;
  for (size_t at = 0; at < signs.size(); ++at) {
    if (signs[at] == '+') edited.insert(next);
    // Of a run of deletions only the first counts, as the others may have been
    // inside it.
    const size_t behind = signs.find_first_not_of('-', at);
    if (signs[at] == '-' && (at == 0 || signs[at - 1] != '-') &&
        (behind == std::string::npos || signs[behind] != '+')) {
      // A statement of the same block runs when the deleted one would have.
      const char depth = earlier_prints[earlier * kPrintWidth];
      size_t neighbour = next;
      if (next == count || depth_of(next) != depth ||
          llvm::is_contained({"else", "case", "default"},
                             outline[next].words.front())) {
        do {
          --neighbour;
        } while (neighbour < count && depth_of(neighbour) > depth);
      }
      if (neighbour < count && outline[neighbour].function != kNoStatement &&
          depth > kOutsideFunctions)
        edited.insert(neighbour);
    }
    earlier += signs[at] != '+' ? 1 : 0;
    next += signs[at] != '-' ? 1 : 0;
  }
  return edited;
}

}  // namespace fluid2phi
