#include "block_runner.h"

#include <alloca.h>

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <memory>
#include <utility>

uint3 threadIdx, blockIdx;
dim3 blockDim, gridDim;

namespace fluid2phi::emulator {
namespace {

// Static, so that kernels may read it.
const void* shown_by_thread[kLimits.maxThreadsPerBlock];

std::string IndexText(uint3 index) {
  return Text("(", index.x, ", ", index.y, ", ", index.z, ")");
}

}  // namespace

BlockRunner::BlockRunner() : fibers_(&RunThread) {}

BlockRunner& BlockRunner::Instance() {
  static auto* const kInstance = new BlockRunner;
  return *kInstance;
}

void BlockRunner::Run(const Kernel& kernel, std::mt19937_64* random) {
  kernel_ = &kernel;
  random_ = random;
  threads_.clear();
  ready_.clear();
  at_barrier_.clear();
  waiting_for_warp_ = ayes_ = 0;
  std::fill_n(shown_by_thread, kMaxThreads, nullptr);
  for (unsigned z = 0; z < blockDim.z; ++z) {
    for (unsigned y = 0; y < blockDim.y; ++y) {
      for (unsigned x = 0; x < blockDim.x; ++x) {
        ready_.push_back(threads_.size());
        threads_.push_back({{x, y, z}});
      }
    }
  }
  while (!ready_.empty()) {
    round_.swap(ready_);
    ready_.clear();
    if (random_ != nullptr) {
      std::shuffle(round_.begin(), round_.end(), *random_);
    } else if (!std::is_sorted(round_.begin(), round_.end())) {
      std::sort(round_.begin(), round_.end());
    }
    for (const int thread : round_) Resume(thread);
    if (ready_.empty()) ReleaseWhenAllWait();
  }
}

void BlockRunner::RunThread() {
  BlockRunner& block = *running_block;
  constexpr size_t kAlignment = 64;
  const std::vector<char>& parameters = block.kernel_->parameters;
  size_t room = parameters.size() + kAlignment;
  void* own = alloca(room);
  std::align(kAlignment, parameters.size(), own, room);
  std::memcpy(own, parameters.data(), parameters.size());
  bool throws = false;
  try {
    block.kernel_->thread(own);
  } catch (...) {
    throws = true;
  }
  if (throws) block.Fail(cudaErrorLaunchFailure, "throws");
  block.threads_[block.current_].has_returned = true;
}

void BlockRunner::Resume(int number) {
  Thread& thread = threads_[number];
  if (thread.fiber == nullptr) thread.fiber = fibers_.Take();
  current_ = number;
  threadIdx = thread.index;
  running_block = this;
  thread.fiber->Resume();
  running_block = nullptr;
  if (fault_) {
    for (const Thread& each : threads_) {
      if (each.fiber != nullptr) fibers_.Abandon(each.fiber);
    }
    throw *std::exchange(fault_, std::nullopt);
  }
  if (!thread.has_returned) return;
  fibers_.Return(std::exchange(thread.fiber, nullptr));
  shown_by_thread[number] = nullptr;
  const int first = number / warpSize * warpSize;
  const int end = std::min<int>(first + warpSize, threads_.size());
  for (int lane = first; waiting_for_warp_ > 0 && lane < end; ++lane)
    ReleaseWarp(lane, /*regardless=*/false);
}

void BlockRunner::Yield() {
  if (round_.size() == 1 && ready_.empty()) return;
  ready_.push_back(current_);
  threads_[current_].fiber->Suspend();
}

int BlockRunner::MeetBlock(bool vote) {
  ayes_ += vote ? 1 : 0;
  at_barrier_.push_back(current_);
  threads_[current_].fiber->Suspend();
  return last_ayes_;
}

const void* const* BlockRunner::ShowToBlock(const void* own) {
  shown_by_thread[current_] = own;
  MeetBlock(false);
  return shown_by_thread;
}

WarpValues BlockRunner::MeetWarp(unsigned mask, uint64_t own) {
  WarpValues values;
  Thread& thread = threads_[current_];
  thread.warp_values = &values;
  thread.mask = mask;
  thread.value = own;
  ++waiting_for_warp_;
  ReleaseWarp(current_, /*regardless=*/false);
  thread.fiber->Suspend();
  return values;
}

void BlockRunner::ReleaseWarp(int thread, bool regardless) {
  if (threads_[thread].warp_values == nullptr) return;
  const unsigned mask = threads_[thread].mask;
  const int first = thread / warpSize * warpSize;
  const int lanes = std::min<int>(warpSize, threads_.size() - first);
  WarpValues values{};
  // Hardware tends to give zero for an absent lane, and promises nothing.
  if (random_ != nullptr)
    std::memset(values.of_lane, kPoison, sizeof(values.of_lane));
  for (int lane = 0; lane < lanes; ++lane) {
    const Thread& each = threads_[first + lane];
    if (each.warp_values != nullptr && each.mask == mask) {
      values.present |= 1U << lane;
      values.of_lane[lane] = each.value;
    } else if (!regardless && !each.has_returned && (mask >> lane & 1) != 0) {
      return;
    }
  }
  for (int lane = 0; lane < lanes; ++lane) {
    if ((values.present >> lane & 1) == 0) continue;
    *std::exchange(threads_[first + lane].warp_values, nullptr) = values;
    ready_.push_back(first + lane);
    --waiting_for_warp_;
  }
}

void BlockRunner::ReleaseWhenAllWait() {
  // Old code names the whole warp in a branch that only some lanes take.
  for (size_t thread = 0; waiting_for_warp_ > 0; ++thread)
    ReleaseWarp(thread, /*regardless=*/true);
  if (!ready_.empty()) return;
  last_ayes_ = std::exchange(ayes_, 0);
  ready_.swap(at_barrier_);
}

void BlockRunner::Fail(cudaError_t status, const std::string& what) {
  running_block = nullptr;
  fault_ = {status,
            Text("in kernel ", kernel_->name, ", thread ", IndexText(threadIdx),
                 " of block ", IndexText(blockIdx), " ", what)};
  threads_[current_].fiber->Suspend();
  std::abort();
}

}  // namespace fluid2phi::emulator
