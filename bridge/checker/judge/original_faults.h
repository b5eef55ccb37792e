// What is wrong with the original itself, as far as cases show it.
#pragma once

#include <map>
#include <vector>

#include "checker/judge/two_paths.h"

namespace fluid2phi::checker {

struct OriginalFault {
  // The name of its diagnostic, such as "out-of-bounds".
  std::string kind;
  // Follows "the original".
  std::string message;
  int cases = 0;
  // The plainest that showed it.
  Case example;
};

class OriginalFaults {
 public:
  void Consider(const OperatorFacts& op, const Case& call,
                const Finding& finding);
  std::vector<OriginalFault> All() const;

 private:
  void Add(const std::string& kind, const std::string& key,
           const std::string& message, const Case& call);

  std::map<std::string, OriginalFault> faults_;
};

}  // namespace fluid2phi::checker
