// Keeps each operator's result until all are in, so that a run which is
// interrupted goes on where it stopped.
#pragma once

#include <functional>
#include <string>

#include "verify/checker_run.h"

namespace fluid2phi {

class Resumption {
 public:
  Resumption(const DualBuild& build, const CheckOptions& options);

  // A result is recalled only for the very same libraries and options.
  CheckerResult RecallOr(const ManifestOperator& op,
                         const std::function<CheckerResult()>& check) const;
  void Finish() const;

 private:
  const DualBuild& build_;
  fs::path folder_;
  std::string stamp_;
};

}  // namespace fluid2phi
