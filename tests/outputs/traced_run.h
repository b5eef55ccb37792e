// A child process that a test steps through, one system call at a time.
#pragma once

#include <sys/types.h>

#include <functional>

namespace fluid2phi::test {

class TracedRun {
 public:
  // The child prints nothing, and stands still before `action`.
  explicit TracedRun(const std::function<void()>& action);
  TracedRun(const TracedRun&) = delete;
  // Kills the child where it stands.
  ~TracedRun();

  // Runs until just before the `count`th next system call that can change a
  // file. False if the child ended first.
  bool Advance(int count = 1);
  // From now on, no file of the child can be written beyond `bytes`.
  void FillDisk(int bytes) const;
  // False if the action threw CannotRun.
  bool Finish();

 private:
  bool IsAboutToChangeFile() const;

  pid_t child_;
  int status_ = 0;
};

}  // namespace fluid2phi::test
