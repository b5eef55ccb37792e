#include "checker/run/faults.h"

#include <unistd.h>

#include <csetjmp>
#include <csignal>
#include <cstdlib>

#include "checker/run/poisoned_memory.h"

namespace fluid2phi::checker {
namespace {

enum Fault {
  kNoFault,
  kGuardFault,
  kNullFault,
  kDivisionFault,
  kIndexFault,
  kStepFault
};

sigjmp_buf way_out;
thread_local bool has_way_out = false;
const void* fault_address = nullptr;

void OnFault(int number, siginfo_t* info, void* /*context*/) {
  constexpr uintptr_t kNearNull = 4096;
  fault_address = info->si_addr;
  if (has_way_out) {
    if (number == SIGFPE) siglongjmp(way_out, kDivisionFault);
    // The kernel gives a wild pointer the address zero too, with another code.
    if (info->si_code == SEGV_MAPERR &&
        reinterpret_cast<uintptr_t>(fault_address) < kNearNull)
      siglongjmp(way_out, kNullFault);
    if (IsInGuard(fault_address)) siglongjmp(way_out, kGuardFault);
  }
  signal(number, SIG_DFL);
  raise(number);
}

}  // namespace

void CatchHarmlessFaults() {
  struct sigaction action{};
  action.sa_sigaction = &OnFault;
  action.sa_flags = SA_SIGINFO | SA_NODEFER;
  for (const int number : {SIGSEGV, SIGFPE})
    sigaction(number, &action, nullptr);
}

std::optional<Outcome> RunUntilFault(const std::function<void()>& work) {
  using End = Outcome::End;
  const auto ended = [](End end, const std::string& message, const char* kind) {
    has_way_out = false;
    return Outcome{end, {message, "", "", "", kind}};
  };
  switch (sigsetjmp(way_out, 0)) {
    case kNoFault:
      has_way_out = true;
      work();
      has_way_out = false;
      return std::nullopt;
    case kGuardFault:
      return ended(End::kCrashed, "it reaches " + DescribeGuard(fault_address),
                   kOutOfBounds);
    case kIndexFault:
      return ended(End::kCrashed, "it indexes outside an array or a container",
                   kOutOfBounds);
    case kNullFault:
      return ended(End::kCrashed, "it follows a null pointer", kNullPointer);
    case kDivisionFault:
      return ended(End::kCrashed, "it divides by zero", "division");
    default:
      return ended(End::kHung, "timed out", "steps");
  }
}

void AbandonAsHung() {
  if (has_way_out) siglongjmp(way_out, kStepFault);
  kill(getpid(), SIGPROF);
}

// What the checks of -fsanitize=bounds and _GLIBCXX_ASSERTIONS call, as
// probes.cmake links them.
// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming)
extern "C" void __ubsan_handle_out_of_bounds(void* /*site*/, void* /*index*/) {
  if (has_way_out) siglongjmp(way_out, kIndexFault);
  std::abort();
}

extern "C" void __wrap__ZSt21__glibcxx_assert_failPKciS0_S0_(
    const char* /*file*/, int /*line*/, const char* /*function*/,
    const char* /*condition*/) {
  __ubsan_handle_out_of_bounds(nullptr, nullptr);
}
// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming)

}  // namespace fluid2phi::checker
