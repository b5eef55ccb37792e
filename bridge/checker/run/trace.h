// What a run did inside one library that was compiled with
// -fsanitize-coverage=trace-pc,trace-cmp. Other libraries leave no trace.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "cases/case.h"

namespace fluid2phi::checker {

// A basic block, or a comparison.
struct Site {
  enum Seen : uint8_t { kLess = 1, kEqual = 2, kGreater = 4, kOther = 8 };
  enum class Kind : uint8_t { kBlock, kIntegers, kConstantAndInteger, kReals };

  uint32_t offset = 0;
  Kind kind = Kind::kBlock;
  // The ways in which it went.
  uint8_t seen = 0;
  // The operands that came closest.
  double left = 0;
  double right = 0;
};

struct Trace {
  std::vector<Site> sites;
  // Basic blocks run: a measure of work that every machine agrees on.
  int64_t steps = 0;
  FLUID2PHI_MEMBERS(sites, steps)
};

// Chooses the loaded library whose sites are recorded.
void TraceLibrary(const std::string& path);
// `on_limit` is called at step `limit`, and must not return.
void StartTrace(bool with_sites, int64_t limit, void (*on_limit)());
Trace FinishTrace();

}  // namespace fluid2phi::checker
