// What the outputs of a package's operator start from: zeros, or the values of
// the input that fluid ran them in place on.
#pragma once

#include <functional>
#include <map>
#include <string>

#include "checker/run/worker.h"

namespace fluid2phi::checker {

class OutputStarts {
 public:
  using Execution = std::function<Run(const Case&)>;

  // From PaddleSettings::function.
  explicit OutputStarts(const std::string& function);

  // Runs the original in place wherever the package's kernel runs so.
  Run RunOriginal(const Case& call, const Execution& execute) const;
  // Puts into a finished run what Python should get: the start's values where
  // the original wrote nothing, and the inputs as they were. `again` is the run
  // under the second poison, and `on_zeros` runs the original with none.
  void Complete(const Case& call, const Execution& on_zeros, Outcome* original,
                Outcome* again) const;
  // An output that the original wrote a part of, that has an input's type and
  // dims, and whose start nobody has stated. Empty if there is none.
  std::string UnstatedStart(const Case& call, const Outcome& original,
                            const Outcome& again) const;
  // What the original gives when its outputs start as the package's do.
  Outcome RunFromStarts(const Case& call, const Execution& on_zeros) const;

 private:
  struct Start {
    enum class Sharing { kCopy, kSameOnDemand, kSame };
    // Empty for zeros.
    std::string input;
    Sharing sharing = Sharing::kCopy;
  };
  const std::map<std::string, Start>& Of(const std::string& op) const;
  // With the outputs that get a copy of an input holding that.
  Case WithCopies(Case call, const Outcome& original) const;
  Case InPlace(Case call, Start::Sharing least) const;

  // By operator and output.
  std::map<std::string, std::map<std::string, Start>> starts_;
};

}  // namespace fluid2phi::checker
