// Runs the threads of one block, each on a fiber.
#pragma once

#include <optional>
#include <random>
#include <string>
#include <vector>

#include "fault.h"
#include "fiber_pool.h"
#include "fluid2phi/emulator/thread_groups.h"

namespace fluid2phi::emulator {

struct Kernel {
  const char* name;
  std::vector<char> parameters;
  void (*thread)(void* parameters);
};

class BlockRunner {
 public:
  static BlockRunner& Instance();

  // Runs the block at blockIdx. Without `random`, its threads advance together.
  // Throws a Fault.
  void Run(const Kernel& kernel, std::mt19937_64* random);

  // The rest is for the thread that is running.
  // Lets the other threads have their turn.
  void Yield();
  void YieldIfInStep() {
    if (random_ == nullptr) Yield();
  }
  int MeetBlock(bool vote);
  const void* const* ShowToBlock(const void* own);
  WarpValues MeetWarp(unsigned mask, uint64_t own);
  // `what` continues a sentence about the thread.
  [[noreturn]] void Fail(cudaError_t status, const std::string& what);

  bool IsOnAStack(const volatile void* address) const {
    return fibers_.IsOnAStack(address);
  }

 private:
  static constexpr int kMaxThreads = kLimits.maxThreadsPerBlock;
  struct Thread {
    uint3 index;
    FiberPool::Fiber* fiber = nullptr;
    bool has_returned = false;
    // Set while it waits for its warp.
    WarpValues* warp_values = nullptr;
    unsigned mask = 0;
    uint64_t value = 0;
  };

  BlockRunner();
  static void RunThread();
  void Resume(int thread);
  // Releases the lanes that wait with the mask of `thread`, if no other is
  // still to come or `regardless`.
  void ReleaseWarp(int thread, bool regardless);
  void ReleaseWhenAllWait();

  FiberPool fibers_;
  const Kernel* kernel_ = nullptr;
  std::mt19937_64* random_ = nullptr;
  std::vector<Thread> threads_;
  int current_ = 0;
  // The threads of this round, those of the next, and those at the barrier.
  std::vector<int> round_;
  std::vector<int> ready_;
  std::vector<int> at_barrier_;
  int waiting_for_warp_ = 0;
  // At the barrier that is filling, and at the last one.
  int ayes_ = 0;
  int last_ayes_ = 0;
  std::optional<Fault> fault_;
};

// Set on the host thread that runs a block, while one of its threads runs.
inline thread_local BlockRunner* running_block = nullptr;

}  // namespace fluid2phi::emulator
