#include "syntax/edited_text.h"

#include "llvm/ADT/StringExtras.h"

namespace fluid2phi {
namespace {

// An insertion goes before the edit that starts there, and an outer edit before
// an inner. Of one range, the edit that keeps all of it is the outer.
void SortEdits(std::vector<const Edit*>* edits) {
  const auto key = [](const Edit* edit) {
    return std::tuple(edit->range.begin, !edit->range.empty(), ~edit->range.end,
                      !llvm::is_contained(edit->holes, edit->range));
  };
  llvm::stable_sort(
      *edits, [&key](const Edit* a, const Edit* b) { return key(a) < key(b); });
}

bool Nests(const Edit& outer, const Edit& inner) {
  if (!outer.range.Contains(inner.range)) return false;
  if (outer.range == inner.range)
    return outer == inner || llvm::is_contained(outer.holes, inner.range);
  return llvm::all_of(outer.holes, [&inner](Range hole) {
    return hole.empty() || hole.Contains(inner.range) ||
           hole.end <= inner.range.begin || inner.range.end <= hole.begin;
  });
}

}  // namespace

std::vector<std::pair<const Edit*, const Edit*>> FindClashes(
    std::vector<const Edit*> edits) {
  SortEdits(&edits);
  std::vector<std::pair<const Edit*, const Edit*>> clashes;
  for (auto outer = edits.begin(); outer != edits.end(); ++outer) {
    for (auto inner = outer + 1;
         inner != edits.end() && (*inner)->range.begin < (*outer)->range.end;
         ++inner) {
      if (!Nests(**outer, **inner)) clashes.emplace_back(*outer, *inner);
    }
  }
  return clashes;
}

bool DropsCommentOrDirective(const SourceText& text, const Edit& edit) {
  std::vector<Range> kept = edit.holes;
  kept.push_back({edit.range.end, edit.range.end});
  llvm::sort(kept);
  uint32_t position = edit.range.begin;
  for (const Range hole : kept) {
    const Range gap{position, std::max(position, hole.begin)};
    if (!text.CommentsIn(gap).empty() ||
        llvm::any_of(text.Tokens(gap), [&text](const Token& token) {
          return token.starts_line && text.Text(token) == "#";
        }))
      return true;
    position = std::max(position, hole.end);
  }
  return false;
}

EditedText::EditedText(const SourceText& text, std::vector<const Edit*> edits,
                       std::optional<Range> range)
    : text_(&text), edits_(std::move(edits)) {
  SortEdits(&edits_);
  std::set<std::pair<Range, std::string_view>> seen;
  llvm::erase_if(edits_, [&seen](const Edit* edit) {
    return !seen.emplace(edit->range, edit->text).second;
  });
  const auto size = static_cast<uint32_t>(text.bytes().size());
  Render(range.value_or(Range{0, size}));
  for (const Edit* edit : edits_) {
    if (!range && edit->range.begin == size) Apply(*edit);
  }
  edits_.clear();
}

// No more than `free` is taken. Between two blank lines, one of them goes too.
Range EditedText::WithEmptiedLines(Range removed, Range free) {
  Range lines = text_->WithLine(removed);
  if (lines == removed || !free.Contains(lines)) return removed;
  const std::string ending = text_->LineEnding();
  const std::string before =
      bytes_.substr(bytes_.size() - std::min<size_t>(bytes_.size(), 4)) +
      std::string(text_->Text(Range{free.begin, lines.begin}));
  if (StringRef(before).ends_with(ending + ending) &&
      text_->bytes().compare(lines.end, ending.size(), ending) == 0 &&
      lines.end < free.end)
    lines.end += ending.size();
  return lines;
}

void EditedText::Render(Range range) {
  uint32_t position = range.begin;
  // Insertions at the start of a line still count once the line before is gone.
  uint32_t covered = range.begin;
  const Edit* applied = nullptr;
  auto next = llvm::partition_point(edits_, [range](const Edit* each) {
    return each->range.begin < range.begin;
  });
  for (; next != edits_.end() && (*next)->range.begin < range.end; ++next) {
    const Edit& edit = **next;
    const bool is_outside = !open_.empty() && edit.range.empty() &&
                            edit.range.begin == open_.back()->range.begin;
    if (!range.Contains(edit.range) || is_outside ||
        llvm::is_contained(open_, &edit))
      continue;
    if (edit.range.begin < covered) {
      if (edit.range.end > covered ||
          (edit.range == applied->range && !Nests(*applied, edit)))
        StartPiece(Piece::Kind::kClash, edit.range, edit.annotations);
      continue;
    }
    const Range replaced =
        edit.text.empty() ? WithEmptiedLines(edit.range, {position, range.end})
                          : edit.range;
    Copy({position, std::max(position, replaced.begin)});
    Apply(edit);
    position = std::max(position, replaced.end);
    covered = edit.range.end;
    applied = &edit;
  }
  Copy({position, range.end});
}

void EditedText::Apply(const Edit& edit) {
  open_.push_back(&edit);
  StartPiece(Piece::Kind::kEdited, edit.range, edit.annotations);
  for (size_t i = 0; i < edit.text.size(); ++i) {
    const size_t hole = edit.text[i] == '$' && llvm::isDigit(edit.text[i + 1])
                            ? edit.text[i + 1] - '0'
                            : SIZE_MAX;
    if (hole < edit.holes.size()) {
      Render(edit.holes[hole]);
      StartPiece(Piece::Kind::kEdited, edit.range);
      ++i;
    } else if (edit.text[i] == '\n') {
      bytes_ += text_->LineEnding();
    } else {
      bytes_ += edit.text[i];
    }
  }
  open_.pop_back();
}

void EditedText::Copy(Range range) {
  StartPiece(Piece::Kind::kCopied, range);
  bytes_ += text_->Text(range);
}

void EditedText::StartPiece(Piece::Kind kind, Range origin,
                            Annotations annotations) {
  pieces_.push_back({kind, static_cast<uint32_t>(bytes_.size()), origin,
                     std::move(annotations)});
}

uint32_t EditedText::OriginOf(uint32_t offset) const {
  const Piece& piece = *std::prev(llvm::partition_point(
      pieces_, [offset](const Piece& each) { return each.begin <= offset; }));
  return piece.origin.begin +
         (piece.kind == Piece::Kind::kCopied ? offset - piece.begin : 0);
}

bool IsOptedOut(const SourceText& text, Range range) {
  const auto says = [&text](Range lines, bool for_next_line) {
    const std::string_view all = text.Text(lines);
    constexpr std::string_view kMarker = "fluid2phi: keep";
    for (size_t at = all.find(kMarker); at != std::string_view::npos;
         at = all.find(kMarker, at + 1)) {
      const auto offset = static_cast<uint32_t>(lines.begin + at);
      const bool is_comment = text.TokenBefore(offset + 1).end <= offset;
      if (is_comment && StringRef(all.substr(at + kMarker.size()))
                                .starts_with("-next-line") == for_next_line)
        return true;
    }
    return false;
  };
  const Range lines = text.Lines(range);
  return says(lines, false) ||
         (lines.begin > 0 &&
          says(text.Lines({lines.begin - 1, lines.begin}), true));
}

std::string Applied(const SourceText& text, ArrayRef<Edit> edits) {
  const auto pointers = llvm::make_pointer_range(edits);
  return EditedText(text, {pointers.begin(), pointers.end()}).bytes();
}

}  // namespace fluid2phi
