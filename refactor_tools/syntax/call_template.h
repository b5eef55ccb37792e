// Replaces a call by the template of its rule, for a port or for a rewrite.
#pragma once

#include <optional>
#include <string>
#include "syntax/cursor.h"

namespace fluid2phi {

struct FilledTemplate {
  Replacement replacement;
  // The declaration of a device context that the function gets for it.
  std::optional<Edit> introduction;
  // Set if the call cannot be replaced so.
  std::optional<Refusal> obstacle;
};

// `text` is the rule's `to`, or a variation of it. The cursor is at the call,
// and `at` is the location of its name.
FilledTemplate FillTemplate(const Rule& rule, const std::string& text,
                            const Call& call, clang::SourceLocation at,
                            Cursor* cursor);

// The conditions of rules that can be told from a call's arguments alone.
bool ArgumentsFit(Rule::When condition, const Call& call);

}  // namespace fluid2phi
