// Places in source files, and changes to them, as plain data.
#pragma once

#include <cstdint>
#include <string>
#include <vector>
#include "base/source_kinds.h"
#include "base/span.h"
#include "facts/annotations.h"
#include "report/diagnostic.h"

namespace fluid2phi {

// Replaces a range. In `text`, $0 to $9 stand for the holes: ranges of the same
// file, with their own edits applied.
struct Edit {
  Range range;
  std::string text;
  std::vector<Range> holes;
  Annotations marks;
  // Made from a template as it is written. Its instantiations know better.
  bool is_guess = false;

  std::vector<std::string> Includes() const {
    std::vector<std::string> includes;
    for (const Annotation& each : marks) {
      if (const auto* need = std::get_if<NeedsInclude>(&each))
        includes.push_back(need->include);
    }
    return includes;
  }
  FLUID2PHI_FIELDS(Edit, range, text, holes, marks, is_guess)
};

}  // namespace fluid2phi
