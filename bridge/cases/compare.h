#pragma once

#include <string>

#include "cases/case.h"

namespace fluid2phi::checker {

struct Leniency {
  // Relative and absolute. At zero, numbers are compared bit for bit, with all
  // NaNs equal.
  double tolerance = 0;
  // The port's InferMeta may give -1, and leave checks to the kernel.
  bool shape_in_kernel = false;
  // LoD levels at build time are not compared.
  bool any_lod_level = false;
  // Nor are the types that the InferMeta gives.
  bool any_inferred_type = false;
};

// How a port differs from its original. It is empty if they agree.
struct Disagreement {
  Disagreement() = default;
  // NOLINTNEXTLINE(google-explicit-constructor): most are only a text.
  Disagreement(std::string what) : text(std::move(what)) {}

  bool empty() const { return text.empty(); }
  // With `context` before its text, unless it is empty.
  Disagreement In(const std::string& context) const;

  std::string text;
  // Whether only elements differ, so that rounding or chance may be the cause.
  bool is_about_values = false;
};

// The original's results for one case, under each of the two poisons.
class Reference {
 public:
  // Both finished, and outlive this.
  Reference(const Outcome& first, const Outcome& second);

  // Whether the two runs agree on every byte that they wrote.
  bool IsStable(double tolerance = 0) const;
  // Whether any number was written that is not NaN.
  bool has_substance() const { return substance_; }
  // The first output of which a part was never written, and how much.
  const std::string& unwritten_output() const { return unwritten_output_; }
  double unwritten_share() const { return unwritten_share_; }

  // The first way in which `port` differs; empty if it agrees.
  Disagreement Difference(const Outcome& port,
                          const Leniency& leniency = {}) const;
  // These two leave out what an InferMeta gave, so they serve for another run
  // of the original too. The first also compares the inputs after the run.
  Disagreement RunDifference(const Outcome& run, double tolerance) const;
  Disagreement OutputDifference(const Outcome& run, double tolerance) const;

 private:
  const Outcome& first_;
  const Outcome& second_;
  bool substance_ = false;
  std::string unwritten_output_;
  double unwritten_share_ = 0;
};

// Empty if both finish, or both reject the case with one class of error.
std::string EndingDifference(const Outcome& original, const Outcome& port);
// Of two build-time outcomes.
std::string BuildTimeDifference(const Outcome& original, const Outcome& port,
                                const Leniency& leniency);
// Whether an InferMeta gave the types that the original's kernel made.
std::string InferredTypeDifference(const TensorsBySlot& made,
                                   const TensorsBySlot& inferred);

}  // namespace fluid2phi::checker
