// A macro's definition as text, for expansions that no parse has made.
#pragma once

#include <string>
#include <vector>

#include "base/source_text.h"

namespace fluid2phi {

struct MacroText {
  const SourceText* text = nullptr;
  bool takes_arguments = false;
  std::vector<std::string_view> parameters;
  Range body;
};

// `line` is the whole #define.
MacroText ReadMacro(const SourceText& text, Range name, Range line);
// The body with these arguments. Macros in either are not expanded.
std::string Substitute(const MacroText& macro,
                       const std::vector<std::string>& arguments);

}  // namespace fluid2phi
