// Tells on standard error how far a stage of the run is.
#pragma once

#include <chrono>
#include <mutex>
#include <string>

namespace fluid2phi {

// "build [120/800] about 14 min left". The estimate is left out until the stage
// has run long enough to give one.
std::string ProgressText(const std::string& stage, size_t done, size_t total,
                         std::chrono::seconds elapsed);

// A terminal gets one line that changes. A log gets about twenty for the stage,
// and one each minute while items finish. Threads may share it.
class Progress {
 public:
  explicit Progress(std::string stage) : stage_(std::move(stage)) {}

  // One more of `total` is done, which is `item`.
  void Advance(size_t total, const std::string& item);
  // Does nothing unless more are done than before.
  void MoveTo(size_t done, size_t total, const std::string& item);

 private:
  using Clock = std::chrono::steady_clock;

  void Show(size_t total, const std::string& item);

  const std::string stage_;
  const Clock::time_point start_ = Clock::now();
  std::mutex mutex_;
  Clock::time_point last_shown_ = start_;
  size_t done_ = 0;
};

}  // namespace fluid2phi
