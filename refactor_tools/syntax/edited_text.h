// Applies edits to a whole file. Every byte outside them stays as it is.
#pragma once

#include <utility>

#include "base/source_text.h"

namespace fluid2phi {

// The pairs that cannot both be made: they overlap, and neither lies in a hole
// of the other or in text that it drops.
std::vector<std::pair<const Edit*, const Edit*>> FindClashes(
    std::vector<const Edit*> edits);
bool DropsCommentOrDirective(const SourceText& text, const Edit& edit);

class EditedText {
 public:
  // Equal edits count once. A line break in an edit becomes the file's own, and
  // an edit to nothing takes its line along if that is then empty.
  EditedText(const SourceText& text, std::vector<const Edit*> edits);

  const std::string& bytes() const { return bytes_; }
  // Where a byte came from, or the edit that made it.
  uint32_t OriginOf(uint32_t offset) const;

 private:
  struct Piece {
    uint32_t begin = 0;
    uint32_t origin = 0;
    bool is_copy = false;
  };

  void Render(Range range);
  void Apply(const Edit& edit);
  void Copy(Range range);
  Range WithEmptiedLines(Range removed, uint32_t position);

  const SourceText* text_;
  std::vector<const Edit*> edits_;
  // The edits whose holes are being filled.
  std::vector<const Edit*> open_;
  std::string bytes_;
  std::vector<Piece> pieces_;
};

// Whether a comment keeps the lines of `range` as they are.
bool IsOptedOut(const SourceText& text, Range range);

}  // namespace fluid2phi
