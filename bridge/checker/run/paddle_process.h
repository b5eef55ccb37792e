// The Python process in which a package's port runs: paddle/serve.py.
#pragma once

#include <sys/types.h>

#include <cstdio>
#include <optional>
#include <string>
#include <vector>

#include "cases/case.h"
#include "paddle/phi/common/place.h"

namespace fluid2phi::checker {

struct PaddleSettings {
  // Starts serve.py on the package.
  std::vector<std::string> command;
  // As JSON: the Python function, and its parameters by fluid's names.
  std::string function;
};

class PaddleProcess {
 public:
  PaddleProcess(const PaddleSettings& settings, const phi::Place& place);
  PaddleProcess(const PaddleProcess&) = delete;
  PaddleProcess& operator=(const PaddleProcess&) = delete;
  ~PaddleProcess();

  // Empty if no call of the function is this case. Throws if Paddle or the
  // package does not start.
  std::optional<Outcome> Execute(const Case& call, int processor_seconds);
  // The next case gets a process that no earlier one can have damaged.
  void Restart() const;
  // Sends "reset" or "dump" to gcov's counters in the package, and waits.
  void TellCounters(const std::string& word);
  // Whether the last outcome is the predictor's, which was not eager mode's.
  bool was_in_predictor() const { return was_in_predictor_; }
  // What the forward operator gave, if the last outcome came from autograd.
  const std::optional<Outcome>& forward_results() const {
    return forward_results_;
  }

 private:
  void Send(const std::string& line) const;

  std::string function_;
  pid_t server_ = -1;
  FILE* socket_ = nullptr;
  bool was_in_predictor_ = false;
  std::optional<Outcome> forward_results_;
};

}  // namespace fluid2phi::checker
