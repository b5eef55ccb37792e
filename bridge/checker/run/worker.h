#pragma once

#include <sys/types.h>

#include <string>

#include "checker/run/execute.h"
#include "checker/run/poisoned_memory.h"
#include "checker/run/trace.h"
#include "fluid2phi/emulated_gpu.h"

namespace fluid2phi::checker {

// Throws if the library cannot be loaded. Its symbols stay its own. Returns its
// handle.
void* LoadLibrary(const std::string& path);
// Tries in a child process, which says on stderr why not.
bool CanLoad(const std::string& path);

inline constexpr int64_t kDefaultSteps = 20'000'000;

struct RunSettings {
  MemorySettings memory;
  bool with_sites = false;
  bool flushes_subnormals = false;
  // Beyond these, a run counts as hung.
  int64_t max_steps = kDefaultSteps;
  int processor_seconds = 3;
  int repeats = 1;
  GpuSchedule schedule;
};

struct Run {
  Outcome outcome;
  Trace trace;
  std::vector<MadeOperator> gradients;
  // Fluid's half types round as phi's do during a check, so that the comparison
  // can stay exact. This says whether that changed any number.
  bool rounded_otherwise = false;
  // Whether it was cut short where the emulated GPU cannot go on.
  bool spoils_process = false;
  FLUID2PHI_MEMBERS(outcome, trace, gradients, rounded_otherwise,
                    spoils_process)
};

// A child process that runs cases on one route. A crash or a hang costs that
// case alone.
class Worker {
 public:
  // The child loads and traces `library`, unless that is empty.
  Worker(Route route, phi::Place place, std::string library,
         bool is_emulated = false)
      : route_(route),
        place_(place),
        library_(std::move(library)),
        is_emulated_(is_emulated) {}
  Worker(const Worker&) = delete;
  Worker& operator=(const Worker&) = delete;
  ~Worker() { Stop(); }

  Run Execute(const Case& call, const RunSettings& settings = {});
  // Whether the fluid operator gets that far.
  bool ChoosesAKernel(const Case& call);
  std::vector<MadeOperator> MakeGradients(
      const Case& forward, const std::set<std::string>& unwanted);
  // The next case gets a new child. Returns this one's wait status.
  int Stop();
  // Starts a new child, whose line counts are all zero.
  void StartCounting();
  // Writes them as gcov does with `folder` as its GCOV_PREFIX.
  void WriteCounts(const std::string& folder);

 private:
  struct Request;

  bool is_on_real_gpu() const {
    return place_ != phi::CPUPlace() && !is_emulated_;
  }
  Run Ask(const Request& request);
  void Start();
  [[noreturn]] void Serve(int socket) const;
  Run Answer(const Request& request) const;

  Route route_;
  phi::Place place_;
  std::string library_;
  bool is_emulated_;
  pid_t child_ = -1;
  int socket_ = -1;
  int faults_survived_ = 0;
};

}  // namespace fluid2phi::checker
