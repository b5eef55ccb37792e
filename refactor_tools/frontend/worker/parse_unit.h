// Parses one source file in this process.
#pragma once

#include <functional>
#include "frontend/parse_request.h"
#include "syntax/unit.h"

namespace fluid2phi {

// What a program does with a parse.
struct ParseHooks {
  // Before the file is read.
  std::function<void(clang::Preprocessor&, Unit*)> watch;
  // Once it has been parsed without an error.
  std::function<void(Unit*)> analyse;
  // As soon as the answer is known. It must not return.
  std::function<void(const UnitFacts&)> finish;
};

void ParseUnit(const ParseRequest& request, const ParseHooks& hooks);

}  // namespace fluid2phi
