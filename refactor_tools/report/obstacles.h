// Ranks the causes that keep operators from being ported or verified.
#pragma once

#include "report/report.h"

namespace fluid2phi {

// Counts, for each cause, the operators that it keeps from being ported whole.
class Obstacles {
 public:
  // Does nothing for an operator that is ported whole.
  void Add(const Diagnostic& diagnostic, const std::string& cause,
           OperatorResult* op);
  void AddAnyway(const Diagnostic& diagnostic, const std::string& cause,
                 OperatorResult* op);
  // Those that block most come first.
  std::vector<Obstacle> Ranked() const;

 private:
  std::map<std::pair<Diag, std::string>, Obstacle> by_cause_;
};

// For `port` and `verify`, whose errors tell all that stands in the way.
void RankErrors(Report* report);

}  // namespace fluid2phi
