// Holds the original and the port to what the user's OpTests expect. Both run
// on this project's runtime, so only such a third witness can show a fault in
// it.
#pragma once

#include <functional>
#include <map>
#include <string>

#include "checker/inputs/op_tests.h"
#include "checker/inputs/search.h"
#include "checker/judge/two_paths.h"

namespace fluid2phi::checker {

struct TestResult {
  // A test has the last of these that any of its checks has.
  enum class Kind { kPasses, kSkipped, kOriginalFails, kPortFails };

  Kind kind = Kind::kPasses;
  std::string reason;
};
// By a test's file and name.
using TestResults = std::map<std::pair<std::string, std::string>, TestResult>;

class TestJudge {
 public:
  // Runs a case of the subject on both paths, and counts it as evidence.
  using Examiner = std::function<Finding(const Case&)>;

  TestJudge(const Subject& subject, const std::vector<TestCheck>& all_checks,
            TwoPaths* paths, Laboratory* laboratory, Examiner examine);

  // Adds nothing for a check that is another operator's: a gradient operator
  // judges check_grad, and its forward operator all else.
  void Judge(const TestCheck& check, TestResults* results);

 private:
  std::optional<TestResult> ResultOf(const TestCheck& check);
  std::optional<TestResult> JudgeGradients(const GradientCheck& check,
                                           const Case& forward);
  TestResult JudgeMadeGradient(const GradientCheck& check, const Case& forward,
                               const MadeOperator& made);
  // `fault_in` says what is wrong with the outputs of a run that finished.
  TestResult JudgeBothPaths(
      const Case& call,
      const std::function<std::string(const TensorsBySlot&)>& fault_in);

  const Subject& subject_;
  TwoPaths& paths_;
  Laboratory& laboratory_;
  Examiner examine_;
  int64_t work_per_gradient_;
};

}  // namespace fluid2phi::checker
