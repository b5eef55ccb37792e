#pragma once

#include <optional>
#include <vector>

#include "checker/inputs/constraints.h"
#include "checker/inputs/feedback.h"
#include "checker/run/worker.h"

namespace fluid2phi::checker {

// What the search has its cases run by.
class Laboratory {
 public:
  struct Trial {
    Run original;
    Trace port;
    // Whether the original ran to a result that can be relied on.
    bool is_sound = false;
  };

  virtual ~Laboratory() = default;
  virtual Trial Try(const Case& call) = 0;
  virtual std::vector<MadeOperator> MakeGradients(
      const Case& forward, const std::set<std::string>& unwanted) = 0;
};

// Finds cases that the original accepts. It starts from a fresh recipe, from
// one that worked before, or from one that came near an untaken branch, and
// repairs what the original rejects. A gradient's case comes from a run of its
// forward operator.
class InputSearch {
 public:
  InputSearch(const OperatorFacts& op, const Constraints& constraints,
              Laboratory* laboratory, Random* random)
      : op_(op),
        root_(op.root()),
        constraints_(constraints),
        laboratory_(*laboratory),
        random_(*random) {}

  // How hard it aims at the branches that no case has taken. The greater
  // efforts guess at computed operands, and can afford some huge tensors.
  enum class Effort { kPlain, kKeen, kThorough };
  void Press(Effort effort);

  // One attempt. A gradient may have a type that its forward operator lacks:
  // that one then runs as `forward_dtype`, and its tensors are converted.
  void Next(phi::DataType dtype, phi::DataType forward_dtype);
  // Tries a user's call of the first forward operator, and varies it later.
  // Returns whether the original accepted it.
  bool StartFrom(const Case& call);

 private:
  struct Accepted {
    Case call;
    Laboratory::Trial trial;
  };

  bool TryAim();
  bool Affords(int64_t elements);
  // These two return whether the case ran a block that none had run before.
  bool Remember(Recipe recipe, const Accepted& forward);
  bool Pursue(Recipe recipe, int max_repairs, int64_t max_elements);
  std::optional<Accepted> Climb(int max_repairs, int64_t max_elements,
                                Recipe* recipe);
  std::optional<Accepted> Differentiate(const OperatorFacts& op,
                                        const Recipe& recipe, Accepted forward);

  const OperatorFacts& op_;
  const OperatorFacts& root_;
  const Constraints& constraints_;
  Laboratory& laboratory_;
  Random& random_;
  Feedback feedback_;
  // Those that the original accepted, and of them those that went somewhere
  // new.
  std::vector<std::shared_ptr<const Recipe>> accepted_, novel_;
  std::optional<phi::DataType> convert_to_;
  uint64_t next_subset_ = 0;
  Effort effort_ = Effort::kPlain;
  // More where the first case that a user gave is larger, so that it is varied.
  int64_t usual_elements_ = kUsualElements;
  int large_cases_ = 0;
  // What further large cases may have together.
  int64_t elements_left_ = 0;
};

}  // namespace fluid2phi::checker
