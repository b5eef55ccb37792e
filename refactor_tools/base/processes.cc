#include "base/processes.h"

#include <atomic>
#include <chrono>
#include <future>

#include "base/files.h"
#include "base/progress.h"
#include "llvm/Support/Program.h"

namespace fluid2phi {

void RunInParallel(const std::string& step, size_t count, unsigned jobs,
                   const std::function<std::string(size_t)>& work) {
  std::atomic<size_t> next = 0;
  Progress progress(step);
  std::vector<std::future<void>> threads;
  while (threads.size() < std::min<size_t>(jobs, count)) {
    threads.push_back(std::async(std::launch::async, [&] {
      for (size_t index = next++; index < count; index = next++) {
        progress.Advance(count, work(index));
      }
    }));
  }
  for (std::future<void>& thread : threads) thread.get();
}

int RunProcess(const std::vector<std::string>& command, const fs::path& log,
               unsigned seconds, const std::function<void()>& watch) {
  const auto program = llvm::sys::findProgramByName(command.front());
  if (!program)
    throw CannotRun(command.front() +
                    " is not installed; `fluid2phi doctor` says how to get it");
  // coreutils keeps the limit: LLVM's uses an alarm, which threads would share.
  const auto timeout = llvm::sys::findProgramByName("timeout");
  const std::string limit = std::to_string(seconds);
  std::vector<StringRef> arguments(command.begin(), command.end());
  const bool limited = seconds > 0 && timeout;
  if (limited)
    arguments.insert(arguments.begin(),
                     {*timeout, "--foreground", "--signal=KILL", limit});

  WriteFile(log, "");
  const std::string log_path = log.string();
  auto status = std::async(std::launch::async, [&] {
    return llvm::sys::ExecuteAndWait(limited ? *timeout : *program, arguments,
                                     std::nullopt,
                                     {{""}, {log_path}, {log_path}});
  });
  while (watch && status.wait_for(std::chrono::milliseconds(200)) !=
                      std::future_status::ready)
    watch();
  if (watch) watch();
  constexpr int kFirstSignalStatus = 124;
  const int code = status.get();
  return limited && code >= kFirstSignalStatus ? -1 : code;
}

fs::path OwnExecutable() { return fs::read_symlink("/proc/self/exe"); }

std::string FindProgram(const std::string& name) {
  if (name.empty()) return "";
  const auto found = llvm::sys::findProgramByName(name);
  return found && fs::exists(*found) ? *found : "";
}

}  // namespace fluid2phi
