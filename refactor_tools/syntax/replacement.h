#pragma once

#include <string>
#include <vector>
#include "clang/Basic/SourceLocation.h"

namespace fluid2phi {

// An edit in terms of the AST's locations. Unit::Replace turns it into an Edit
// for a port, and EditBuilder::Make for a rewrite.
struct Replacement {
  clang::SourceRange tokens;
  // $0 to $9 stand for the holes: source text that is kept.
  std::string text;
  std::vector<clang::SourceRange> holes;
  std::vector<std::string> includes;
  // The holes that are whole arguments, which take the comments before them
  // along.
  std::vector<size_t> argument_holes;

  // Adds a hole, and returns what stands for it in the text.
  std::string Hole(clang::SourceRange kept) {
    holes.push_back(kept);
    return "$" + std::to_string(holes.size() - 1);
  }
};

}  // namespace fluid2phi
