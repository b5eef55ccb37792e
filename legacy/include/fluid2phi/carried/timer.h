#pragma once

#include <chrono>

namespace paddle {
namespace platform {

// A stopwatch. The time and the count only advance when it is paused.
class Timer {
 public:
  void Reset() { *this = Timer(); }
  void Start() {
    Reset();
    Resume();
  }
  void Resume() {
    resumed_ = std::chrono::steady_clock::now();
    is_running_ = true;
  }
  void Pause() {
    if (!is_running_) return;
    elapsed_ += std::chrono::steady_clock::now() - resumed_;
    ++pauses_;
    is_running_ = false;
  }
  int Count() const { return pauses_; }
  double ElapsedSec() const { return elapsed_.count(); }
  double ElapsedMS() const { return 1e3 * ElapsedSec(); }
  double ElapsedUS() const { return 1e6 * ElapsedSec(); }

 private:
  std::chrono::steady_clock::time_point resumed_;
  std::chrono::duration<double> elapsed_{0};
  int pauses_ = 0;
  bool is_running_ = false;
};

}  // namespace platform
}  // namespace paddle
