#include "checker/worker.h"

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
#include <cstring>
#include <nlohmann/json.hpp>
#include <optional>

#include "checker/execute.h"
#include "checker/poisoned_memory.h"

namespace fluid2phi::checker {
namespace {

using nlohmann::json;

// A hang is told by processor time, which a busy machine does not inflate.
constexpr int kProcessorSeconds = 3;
constexpr int kWallSeconds = 60;

void Send(int socket, const json& message) {
  const std::vector<uint8_t> body = json::to_msgpack(message);
  const uint64_t size = body.size();
  send(socket, &size, sizeof(size), MSG_NOSIGNAL);
  send(socket, body.data(), body.size(), MSG_NOSIGNAL);
}

// Empty if the other end is gone.
std::optional<json> Receive(int socket) {
  uint64_t size = 0;
  if (recv(socket, &size, sizeof(size), MSG_WAITALL) != sizeof(size))
    return std::nullopt;
  std::vector<uint8_t> body(size);
  if (recv(socket, body.data(), size, MSG_WAITALL) !=
      static_cast<ssize_t>(size))
    return std::nullopt;
  return json::from_msgpack(body);
}

void ConfineChild(const phi::Place& place) {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  const int null = open("/dev/null", O_RDWR);
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO})
    dup2(null, stream);
  const rlimit no_core{0, 0};
  setrlimit(RLIMIT_CORE, &no_core);
  // CUDA reserves far more address space than it uses.
  const rlimit memory{rlim_t{2} << 30, rlim_t{2} << 30};
  if (place == phi::CPUPlace()) setrlimit(RLIMIT_DATA, &memory);
}

void ArmTimers(bool armed, const phi::Place& place) {
  // A GPU's first launch may compile the kernel.
  const int processor_seconds =
      place == phi::CPUPlace() ? kProcessorSeconds : kWallSeconds;
  const itimerval limit{{}, {armed ? processor_seconds : 0, 0}};
  setitimer(ITIMER_PROF, &limit, nullptr);
  alarm(armed ? kWallSeconds : 0);
}

}  // namespace

void LoadLibrary(const std::string& path) {
  // Lazy, because an original may call helpers only from operators not under
  // test.
  PADDLE_ENFORCE_NOT_NULL(dlopen(path.c_str(), RTLD_LAZY | RTLD_LOCAL),
                          common::errors::Unavailable("%s", dlerror()));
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
}

void Worker::Serve(int socket) const {
  try {
    ConfineChild(place_);
    if (!library_.empty()) LoadLibrary(library_);
    InstallPoisonedMemory(place_);
    while (const std::optional<json> request = Receive(socket)) {
      SetPoison(request->at(1));
      ArmTimers(true, place_);
      const Outcome outcome = Execute(request->at(0), route_, place_);
      ArmTimers(false, place_);
      Send(socket, outcome);
    }
  } catch (const std::exception& error) {
    Send(socket, Outcome{Outcome::End::kCrashed, {error.what()}});
  }
  _exit(0);
}

Outcome Worker::Run(const Case& call, uint8_t poison) {
  if (child_ < 0) Start();
  Send(socket_, json::array({call, poison}));
  if (const std::optional<json> reply = Receive(socket_)) {
    Outcome outcome = *reply;
    // After a CUDA error, the process can launch nothing more.
    if (outcome.failure.message.rfind("(External)", 0) == 0)
      outcome.end = Outcome::End::kCrashed;
    if (outcome.end == Outcome::End::kCrashed) Stop();
    return outcome;
  }
  const int status = Stop();
  if (!WIFSIGNALED(status))
    return {Outcome::End::kCrashed, {"the process exited"}};
  if (WTERMSIG(status) == SIGPROF || WTERMSIG(status) == SIGALRM)
    return {Outcome::End::kHung, {"timed out"}};
  return {Outcome::End::kCrashed, {strsignal(WTERMSIG(status))}};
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
