// What a kernel or an InferShape shows of whether its outputs ran in place.
#pragma once

#include <map>
#include <set>
#include <string>
#include "base/span.h"

namespace fluid2phi {

// How a kernel fills one output.
struct OutputUse {
  // Why the result depends on what the output held before the run.
  enum class Dependence { kNone, kPartlyWritten, kReadFirst };
  Dependence dependence = Dependence::kNone;
  Span where;
  // The inputs whose element at the same position goes into a stored element,
  // and the inputs whose values decide which elements are stored.
  std::set<std::string> built_from;
  std::set<std::string> steered_by;
  // The inputs that a scatter could overwrite: the output is stored to in one
  // place, at an index from another tensor, and they are only read at that
  // index.
  std::set<std::string> scatters_over;
  FLUID2PHI_FIELDS(OutputUse, dependence, where, built_from, steered_by,
                   scatters_over)
};

// A check that fails unless the output is the input.
struct SamenessCheck {
  std::string input;
  std::string output;
  bool in_every_run = false;
  Span where;
  FLUID2PHI_FIELDS(SamenessCheck, input, output, in_every_run, where)
};

struct MemoryFacts {
  // Only the outputs whose memory the code touches are listed.
  std::map<std::string, OutputUse> outputs;
  // The inputs whose elements it reads, and those that it overwrites.
  std::set<std::string> read_inputs;
  std::set<std::string> written_inputs;
  std::set<SamenessCheck> checks;
  // By output, the inputs whose dims it is given.
  std::map<std::string, std::set<std::string>> shaped_like;
  FLUID2PHI_FIELDS(MemoryFacts, outputs, read_inputs, written_inputs, checks,
                   shaped_like)
};

}  // namespace fluid2phi
