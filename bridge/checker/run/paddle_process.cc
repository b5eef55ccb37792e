#include "checker/run/paddle_process.h"

#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstring>
#include <memory>
#include <nlohmann/json.hpp>

#include "absl/strings/str_cat.h"
#include "cases/case_file.h"
#include "paddle/common/enforce.h"

namespace fluid2phi::checker {
namespace {

[[noreturn]] void BecomeServer(std::vector<std::string> command, int socket) {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  dup2(socket, STDIN_FILENO);
  dup2(socket, STDOUT_FILENO);
  // New tensors then hold the poison, so that an unwritten one shows.
  setenv("FLAGS_use_system_allocator", "1", 1);
  setenv("MALLOC_PERTURB_", std::to_string(kFirstPoison ^ 0xff).c_str(), 1);
  std::vector<char*> arguments;
  arguments.reserve(command.size() + 1);
  for (std::string& each : command) arguments.push_back(each.data());
  arguments.push_back(nullptr);
  execv(arguments.front(), arguments.data());
  _exit(1);
}

Outcome FinishedRun(nlohmann::json answer) {
  for (const char* key : {"outputs", "inputs", "inferred"})
    answer.emplace(key, nlohmann::json::object());
  return answer.get<Outcome>();
}

}  // namespace

PaddleProcess::PaddleProcess(const PaddleSettings& settings,
                             const phi::Place& place)
    : function_(settings.function) {
  int ends[2];
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) == 0)
    server_ = fork();
  PADDLE_ENFORCE(server_ >= 0,
                 common::errors::Unavailable("Cannot start a process: %s.",
                                             std::strerror(errno)));
  if (server_ == 0) {
    std::vector<std::string> command = settings.command;
    command.emplace_back(place == phi::CPUPlace() ? "cpu" : "gpu");
    BecomeServer(std::move(command), ends[1]);
  }
  close(ends[1]);
  socket_ = fdopen(ends[0], "r");
}

PaddleProcess::~PaddleProcess() {
  kill(server_, SIGKILL);
  waitpid(server_, nullptr, 0);
  std::fclose(socket_);
}

void PaddleProcess::Send(const std::string& line) const {
  send(fileno(socket_), line.data(), line.size(), MSG_NOSIGNAL);
}

void PaddleProcess::Restart() const { Send("restart\n"); }

void PaddleProcess::TellCounters(const std::string& word) {
  Send(word + "\n");
  for (int c = 0; c != '\n' && c != EOF;) c = std::fgetc(socket_);
}

std::optional<Outcome> PaddleProcess::Execute(const Case& call,
                                              int processor_seconds) {
  using End = Outcome::End;
  Send(absl::StrCat(R"({"function":)", function_, R"(,"seconds":)",
                    processor_seconds, R"(,"call":)", JsonText(call), "}\n"));
  char* line = nullptr;
  size_t capacity = 0;
  const bool was_answered = getline(&line, &capacity, socket_) > 0;
  const std::unique_ptr<char, void (*)(void*)> owner(line, &std::free);
  if (!was_answered) throw std::runtime_error("Paddle's Python has ended.");
  nlohmann::json answer = nlohmann::json::parse(line);
  if (answer.contains("broken"))
    throw std::runtime_error("The package does not run in Paddle: " +
                             answer.at("broken").get<std::string>());
  was_in_predictor_ = answer.contains("in_predictor");
  forward_results_.reset();
  if (answer.contains("forward"))
    forward_results_ = FinishedRun(answer.at("forward"));
  if (answer.contains("skipped")) return std::nullopt;
  for (const auto& [key, end] : {std::pair("rejected", End::kRejected),
                                 {"crashed", End::kCrashed},
                                 {"hung", End::kHung}}) {
    if (answer.contains(key)) return Outcome{end, {answer.at(key)}};
  }
  return FinishedRun(std::move(answer));
}

}  // namespace fluid2phi::checker
