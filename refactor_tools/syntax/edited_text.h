// Applies edits to a text. Every byte outside them stays as it is.
#pragma once

#include <utility>

#include <optional>
#include "base/source_text.h"
#include "facts/edits.h"

namespace fluid2phi {

// The pairs that cannot both be made: they overlap, and neither lies in a hole
// of the other or in text that it drops.
std::vector<std::pair<const Edit*, const Edit*>> FindClashes(
    std::vector<const Edit*> edits);
bool DropsCommentOrDirective(const SourceText& text, const Edit& edit);

class EditedText {
 public:
  // A stretch of the result.
  struct Piece {
    enum class Kind {
      kCopied,
      kEdited,
      // An edit that could not be made, since another had changed a part of its
      // range.
      kClash,
    };
    Kind kind = Kind::kCopied;
    // Where it starts in the result, and what it came from.
    uint32_t begin = 0;
    Range origin;
    // The annotations of its edit.
    Annotations annotations;
  };

  // Edits `range`, or else the whole text. Equal edits count once. A line break
  // in an edit becomes the file's own, and a deletion takes its line along if
  // that is then empty.
  EditedText(const SourceText& text, std::vector<const Edit*> edits,
             std::optional<Range> range = std::nullopt);

  const std::string& bytes() const { return bytes_; }
  const std::vector<Piece>& pieces() const { return pieces_; }
  // Where a byte came from, or the edit that made it.
  uint32_t OriginOf(uint32_t offset) const;

 private:
  void Render(Range range);
  void Apply(const Edit& edit);
  void Copy(Range range);
  void StartPiece(Piece::Kind kind, Range origin, Annotations annotations = {});
  Range WithEmptiedLines(Range removed, Range free);

  const SourceText* text_;
  std::vector<const Edit*> edits_;
  // The edits whose holes are being filled.
  std::vector<const Edit*> open_;
  std::string bytes_;
  std::vector<Piece> pieces_;
};

// The whole text, once the edits are made.
std::string Applied(const SourceText& text, ArrayRef<Edit> edits);

// Whether a comment keeps the lines of `range` as they are.
bool IsOptedOut(const SourceText& text, Range range);

}  // namespace fluid2phi
