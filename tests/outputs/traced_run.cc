#include "traced_run.h"

#include <fcntl.h>
#include <gtest/gtest.h>
#include <sys/ptrace.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <set>

#include "base/files.h"

namespace fluid2phi::test {
namespace {

// The start of Linux's ptrace_syscall_info, which glibc 2.28 does not declare.
struct SystemCall {
  static constexpr int kRequest = 0x420e;
  static constexpr uint8_t kEntry = 1;

  uint8_t stop;
  uint32_t architecture;
  uint64_t instruction_pointer;
  uint64_t stack_pointer;
  uint64_t number;
  std::array<uint64_t, 6> arguments;
};

}  // namespace

TracedRun::TracedRun(const std::function<void()>& action) : child_(fork()) {
  if (child_ == 0) {
    const int nowhere = open("/dev/null", O_WRONLY);
    dup2(nowhere, STDOUT_FILENO);
    dup2(nowhere, STDERR_FILENO);
    std::signal(SIGXFSZ, SIG_IGN);
    if (ptrace(PTRACE_TRACEME, 0, nullptr, nullptr) != 0) _exit(1);
    std::raise(SIGSTOP);
    try {
      action();
    } catch (const CannotRun&) {
      _exit(2);
    }
    _exit(0);
  }
  waitpid(child_, &status_, 0);
  if (!WIFSTOPPED(status_)) throw CannotRun("these tests need ptrace");
  ptrace(PTRACE_SETOPTIONS, child_, nullptr,
         PTRACE_O_TRACESYSGOOD | PTRACE_O_EXITKILL);
}

TracedRun::~TracedRun() {
  if (!WIFSTOPPED(status_)) return;
  kill(child_, SIGKILL);
  waitpid(child_, nullptr, 0);
}

bool TracedRun::Advance(int count) {
  while (count > 0 && WIFSTOPPED(status_)) {
    ptrace(PTRACE_SYSCALL, child_, nullptr, nullptr);
    waitpid(child_, &status_, 0);
    if (WIFSTOPPED(status_) && IsAboutToChangeFile()) --count;
  }
  return WIFSTOPPED(status_);
}

void TracedRun::FillDisk(int bytes) const {
  const rlimit limit{static_cast<rlim_t>(bytes), static_cast<rlim_t>(bytes)};
  EXPECT_EQ(prlimit(child_, RLIMIT_FSIZE, &limit, nullptr), 0);
}

bool TracedRun::Finish() {
  while (Advance()) {
  }
  EXPECT_TRUE(WIFEXITED(status_)) << "wait status " << status_;
  return status_ == 0;
}

bool TracedRun::IsAboutToChangeFile() const {
  // A stop before any of these would repeat the stop after it.
  static const std::set<uint64_t> harmless = {
      SYS_brk,        SYS_close,          SYS_faccessat2,
      SYS_fcntl,      SYS_flock,          SYS_fstat,
      SYS_fsync,      SYS_getcwd,         SYS_getdents64,
      SYS_geteuid,    SYS_getegid,        SYS_llistxattr,
      SYS_newfstatat, SYS_pread64,        SYS_read,
      SYS_readlinkat, SYS_rt_sigprocmask,
#ifdef SYS_readlink
      SYS_access,     SYS_readlink,
#endif
  };
  SystemCall call{};
  if (syscall(SYS_ptrace, SystemCall::kRequest, child_, sizeof(call), &call) <
      0)
    throw CannotRun("these tests need Linux 5.3 or later");
  if (call.stop != SystemCall::kEntry) return false;
  if (call.number == SYS_openat) return (call.arguments[2] & O_ACCMODE) != 0;
  return harmless.count(call.number) == 0;
}

}  // namespace fluid2phi::test
