// What a user's OpTests check, as op_tests/recording.py wrote it down.
#pragma once

#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "cases/case.h"
#include "checker/operator_facts.h"

namespace fluid2phi::checker {

// One tensor of a slot.
struct SlotEntry {
  std::string slot;
  size_t index = 0;
};

struct ExpectedOutput {
  SlotEntry entry;
  TensorData tensor;
  bool has_lod = false;
};

// A call of check_output.
struct OutputCheck {
  std::vector<ExpectedOutput> expected;
  double absolute_tolerance = 0;
  bool equal_nan = false;
};

// A call of check_grad. The loss is the mean of the means of `outputs`.
struct GradientCheck {
  std::vector<SlotEntry> inputs, outputs;
  // The inputs whose gradients are not asked for.
  std::vector<SlotEntry> unwanted;
  double step = 0;
  double max_relative_error = 0;
  // Whether small gradients are held to a relative error too.
  bool is_strict = false;
  // If the test gives them: one for each input, and one for each output.
  std::vector<TensorData> expected, of_outputs;
  // The operators that have a check of their own as this one's gradient.
  std::set<std::string> checked_gradients;
};

// With neither kind of check, it is only a case.
struct TestCheck {
  std::string file;
  std::string test;
  // Of the first forward operator.
  Case call;
  std::optional<OutputCheck> outputs;
  std::optional<GradientCheck> gradients;
  // Why the test's values make no call, if they do not.
  std::string obstacle;
};

// `source` is {"label", "op_tests", "gradients"}: the test file, the folder of
// its recording for `op.root()`, and the names of that operator's gradients.
void ReadTestChecks(const nlohmann::json& source, const OperatorFacts& op,
                    std::vector<TestCheck>* checks);

}  // namespace fluid2phi::checker
