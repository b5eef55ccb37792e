// Places in source files, and changes to them, as plain data.
#pragma once

#include <cstdint>
#include <string>
#include <vector>
#include "base/source_kinds.h"
#include "base/span.h"
#include "report/diagnostic.h"

namespace fluid2phi {

// Something that holds of the text at an offset, and so only counts if that
// text survives into the port.
struct Mark {
  enum class Kind {
    kUses,        // The user's entity `value`.
    kUserHeader,  // The user's header `value` must come first.
    kInclude,     // `value` as it is written after #include.
    kProblem,     // `value` is the id, `detail` the message.
    kMayUse,      // Code that the parse skipped spells the entity's name.
    kState,       // The variable that UnitFacts::states has as `value`.
    kFlag,        // A default stands in for the framework's flag `value`.
  };
  uint32_t offset = 0;
  Kind kind = Kind::kUses;
  std::string value;
  std::string detail;
  FLUID2PHI_FIELDS(Mark, offset, kind, value, detail)
};

// Replaces a range. In `text`, $0 to $9 stand for the holes: ranges of the same
// file, with their own edits applied.
struct Edit {
  Range range;
  std::string text;
  std::vector<Range> holes;
  std::vector<Mark> marks;
  // Made from a template as it is written. Its instantiations know better.
  bool is_guess = false;
  FLUID2PHI_FIELDS(Edit, range, text, holes, marks, is_guess)
};

}  // namespace fluid2phi
