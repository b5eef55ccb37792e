// Places in source files, and changes to them, as plain data.
#pragma once

#include <string>
#include <vector>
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
  Annotations annotations;
  // Set if it comes from an uninstantiated template. An edit from an
  // instantiation overrides it.
  bool is_guess = false;

  std::vector<std::string> Includes() const {
    std::vector<std::string> includes;
    for (const Annotation& each : annotations) {
      if (const auto* need = std::get_if<NeedsInclude>(&each))
        includes.push_back(need->include);
    }
    return includes;
  }
  FLUID2PHI_FIELDS(Edit, range, text, holes, annotations, is_guess)
};

}  // namespace fluid2phi
