#include "checker/run/worker.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstring>
#include <fstream>
#include <optional>

#include "checker/run/faults.h"
#include "checker/run/flushed_subnormals.h"
#include "checker/run/redzones.h"
#include "checker/run/watched_devices.h"
#include "checker/run/wire.h"
#include "fluid2phi/half_rounding.h"
#include "paddle/common/enforce.h"

namespace fluid2phi::checker {

struct Worker::Request {
  enum class Job {
    kExecute,
    kChooseKernel,
    kMakeGradients,
    kResetCounts,
    kWriteCounts
  };
  Job job = Job::kExecute;
  Case call;
  RunSettings settings;
  std::set<std::string> unwanted;
  std::string counts_folder;
  FLUID2PHI_MEMBERS(job, call, settings, unwanted, counts_folder)
};

namespace {

constexpr int kWallSeconds = 60;

template <typename Message>
void Send(int socket, const Message& message) {
  std::string bytes(sizeof(uint64_t), '\0');
  wire::Put(message, &bytes);
  const uint64_t size = bytes.size() - sizeof(size);
  std::memcpy(bytes.data(), &size, sizeof(size));
  send(socket, bytes.data(), bytes.size(), MSG_NOSIGNAL);
}

// Empty if the other end is gone, or talks nonsense.
template <typename Message>
std::optional<Message> Receive(int socket) {
  uint64_t size = 0;
  if (recv(socket, &size, sizeof(size), MSG_WAITALL) != sizeof(size))
    return std::nullopt;
  try {
    std::string bytes(size, '\0');
    if (recv(socket, bytes.data(), size, MSG_WAITALL) !=
        static_cast<ssize_t>(size))
      return std::nullopt;
    std::string_view rest = bytes;
    return wire::Get<Message>(&rest);
  } catch (const std::exception&) {
    return std::nullopt;
  }
}

// What RLIMIT_DATA counts so far. A sanitizer has reserved terabytes of it.
rlim_t DataBytes() {
  rlim_t pages = 0;
  std::ifstream sizes("/proc/self/statm");
  for (int field = 0; field < 6; ++field) sizes >> pages;
  return pages * sysconf(_SC_PAGESIZE);
}

void ConfineChild(bool is_on_real_gpu) {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  const int null = open("/dev/null", O_RDWR);
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO})
    dup2(null, stream);
  const rlimit no_core{0, 0};
  setrlimit(RLIMIT_CORE, &no_core);
  // CUDA reserves far more address space than it uses.
  const rlim_t bytes = DataBytes() + (rlim_t{4} << 30);
  const rlimit memory{bytes, bytes};
  if (!is_on_real_gpu) setrlimit(RLIMIT_DATA, &memory);
}

// A hang is told by processor time, which a busy machine does not inflate.
void ArmTimers(int processor_seconds) {
  const itimerval limit{{}, {processor_seconds, 0}};
  setitimer(ITIMER_PROF, &limit, nullptr);
  alarm(processor_seconds > 0 ? kWallSeconds + processor_seconds : 0);
}

// A library that counts no lines lacks these functions.
void CallGcov(void* library, const char* name) {
  if (void* function = dlsym(library, name))
    reinterpret_cast<void (*)()>(function)();
}

}  // namespace

void* LoadLibrary(const std::string& path) {
  // Lazy, because an original may call helpers only from operators not under
  // test.
  void* library = dlopen(path.c_str(), RTLD_LAZY | RTLD_LOCAL);
  PADDLE_ENFORCE_NOT_NULL(library,
                          common::errors::Unavailable("%s", dlerror()));
  return library;
}

bool CanLoad(const std::string& path) {
  const pid_t child = fork();
  if (child == 0) {
    alarm(kWallSeconds);
    const bool loaded = dlopen(path.c_str(), RTLD_LAZY | RTLD_LOCAL) != nullptr;
    if (!loaded) std::fprintf(stderr, "%s\n", dlerror());
    _exit(loaded ? 0 : 1);
  }
  int status = 0;
  return child > 0 && waitpid(child, &status, 0) == child && status == 0;
}

void Worker::Start() {
  int ends[2];
  child_ = socketpair(AF_UNIX, SOCK_STREAM, 0, ends) == 0 ? fork() : -1;
  PADDLE_ENFORCE(child_ >= 0,
                 common::errors::Unavailable("Cannot start a process: %s.",
                                             std::strerror(errno)));
  close(ends[child_ == 0 ? 0 : 1]);
  if (child_ == 0) Serve(ends[1]);
  socket_ = ends[0];
  faults_survived_ = 0;
}

Run Worker::Answer(const Request& request) const {
  const RunSettings& settings = request.settings;
  Run run;
  // A GPU's first launch may compile the kernel.
  ArmTimers(is_on_real_gpu() ? kWallSeconds : settings.processor_seconds);
  half_rounding.differed = false;
  StartTrace(settings.with_sites, settings.max_steps, &AbandonAsHung);
  // Outside the run, since a fault skips its destructors.
  std::optional<FlushedSubnormals> flushed;
  if (settings.flushes_subnormals) flushed.emplace();
  const std::optional<Outcome> fault = RunUntilFault([&] {
    ApplyMemorySettings(settings.memory);
    ApplySchedule(settings.schedule);
    if (request.job == Request::Job::kExecute) {
      run.outcome =
          checker::Execute(request.call, route_, place_, settings.repeats);
    } else if (request.job == Request::Job::kChooseKernel) {
      run.outcome.kernel.dtype = ChosenKernelType(request.call, place_);
    } else {
      run.gradients = RunGradMaker(request.call, request.unwanted);
    }
  });
  flushed.reset();
  ForgetRedzonesOnStack();
  run.trace = FinishTrace();
  run.rounded_otherwise = half_rounding.differed;
  if (fault) run.outcome = *fault;
  run.spoils_process = fault && is_emulated_;
  if (!run.spoils_process) {
    if (const std::optional<Outcome> on_gpu = TakeGpuFault(run.outcome))
      run.outcome = *on_gpu;
  }
  ArmTimers(0);
  return run;
}

void Worker::Serve(int socket) const {
  try {
    ConfineChild(is_on_real_gpu());
    half_rounding.as_phi = true;
    void* library = nullptr;
    if (!library_.empty()) {
      library = LoadLibrary(library_);
      TraceLibrary(library_);
      UseRedzonesOf(library);
    }
    InstallGuardedHost();
    InstallWatchedDevices(place_);
    CatchHarmlessFaults();
    while (const std::optional<Request> request = Receive<Request>(socket)) {
      Run run;
      if (request->job == Request::Job::kResetCounts) {
        CallGcov(library, "__gcov_reset");
      } else if (request->job == Request::Job::kWriteCounts) {
        setenv("GCOV_PREFIX", request->counts_folder.c_str(), 1);
        CallGcov(library, "__gcov_dump");
      } else {
        run = Answer(*request);
      }
      Send(socket, run);
    }
  } catch (const std::exception& error) {
    Send(socket, Run{{Outcome::End::kCrashed, {error.what()}}});
  }
  _exit(0);
}

Run Worker::Ask(const Request& request) {
  // Each may leak what the run had allocated, but a GPU's child is slow to
  // start.
  const int most_faults = is_on_real_gpu() ? 2000 : 50;
  if (child_ < 0) Start();
  Send(socket_, request);
  if (std::optional<Run> run = Receive<Run>(socket_)) {
    const Outcome& outcome = run->outcome;
    const bool faulted = outcome.end == Outcome::End::kCrashed ||
                         outcome.end == Outcome::End::kHung;
    if (faulted && (outcome.failure.kind.empty() || run->spoils_process ||
                    ++faults_survived_ == most_faults))
      Stop();
    return std::move(*run);
  }
  const int status = Stop();
  if (!WIFSIGNALED(status))
    return {{Outcome::End::kCrashed, {"the process exited"}}};
  if (WTERMSIG(status) == SIGPROF || WTERMSIG(status) == SIGALRM)
    return {{Outcome::End::kHung, {"timed out"}}};
  return {{Outcome::End::kCrashed, {strsignal(WTERMSIG(status))}}};
}

Run Worker::Execute(const Case& call, const RunSettings& settings) {
  return Ask({Request::Job::kExecute, call, settings});
}

bool Worker::ChoosesAKernel(const Case& call) {
  return Ask({Request::Job::kChooseKernel, call}).outcome.kernel.dtype !=
         phi::DataType::UNDEFINED;
}

std::vector<MadeOperator> Worker::MakeGradients(
    const Case& forward, const std::set<std::string>& unwanted) {
  return Ask({Request::Job::kMakeGradients, forward, {}, unwanted}).gradients;
}

void Worker::StartCounting() {
  Stop();
  Ask({Request::Job::kResetCounts});
}

void Worker::WriteCounts(const std::string& folder) {
  Ask({Request::Job::kWriteCounts, {}, {}, {}, folder});
}

int Worker::Stop() {
  if (child_ < 0) return 0;
  close(socket_);
  kill(child_, SIGKILL);
  int status = 0;
  waitpid(std::exchange(child_, -1), &status, 0);
  return status;
}

}  // namespace fluid2phi::checker
