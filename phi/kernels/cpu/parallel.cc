// Not OpenMP: its barrier makes a system call and waits for threads that have yet to wake, which costs more than a kernel on 10^5 bytes takes; and libgomp hangs after fork().
#include "cpu/parallel.h"

#include <pthread.h>
#include <sched.h>

#include <algorithm>
#include <atomic>
#include <chrono>
#include <condition_variable>
#include <cstdlib>
#include <exception>
#include <mutex>
#include <thread>
#include <utility>
#include <vector>

#include "absl/strings/numbers.h"
#include "paddle/common/enforce.h"

namespace fluid2phi::kernels {
namespace {

using Work = absl::FunctionRef<void(int64_t, int64_t)>;

constexpr int64_t kLeastBytesPerThread = 64 << 10;
constexpr int kMostThreads = 256;

// Spins for a moment. False when it has lasted too long.
template <typename Condition>
bool SpinUntil(Condition condition) {
  const auto give_up = std::chrono::steady_clock::now() + std::chrono::microseconds(200);
  do {
    for (int i = 0; i < 64; ++i) {
      if (condition()) return true;
#ifdef __x86_64__
      __builtin_ia32_pause();
#endif
    }
  } while (std::chrono::steady_clock::now() < give_up);
  return false;
}

// Is offered one range at a time. If it is slow to take it, the caller takes it back.
class alignas(64) Worker {
 public:
  void Offer(const Work* work, int64_t begin, int64_t end) {
    work_ = work;
    begin_ = begin;
    end_ = end;
    state_ = State::kOffered;
    if (!started_) {
      std::thread(&Worker::Serve, this).detach();
      started_ = true;
    }
    if (asleep_.load() && asleep_.exchange(false)) {
      const std::lock_guard lock(mutex_);
      wake_.notify_one();
    }
  }

  std::exception_ptr Finish() {
    RunIfOffered();
    while (!SpinUntil([this] { return state_ == State::kIdle; })) std::this_thread::yield();
    return failure_ ? std::exchange(failure_, nullptr) : nullptr;
  }

 private:
  enum class State { kIdle, kOffered, kTaken };

  void RunIfOffered() {
    State expected = State::kOffered;
    if (state_ != expected || !state_.compare_exchange_strong(expected, State::kTaken)) return;
    try {
      (*work_)(begin_, end_);
    } catch (...) {
      failure_ = std::current_exception();
    }
    state_.store(State::kIdle, std::memory_order_release);
  }

  [[noreturn]] void Serve() {
    while (true) {
      if (SpinUntil([this] { return state_ == State::kOffered; })) {
        RunIfOffered();
        continue;
      }
      std::unique_lock lock(mutex_);
      asleep_ = true;
      wake_.wait(lock, [this] { return !asleep_ || state_ == State::kOffered; });
    }
  }

  std::atomic<State> state_ = State::kIdle;
  std::atomic<bool> asleep_ = false;
  bool started_ = false;
  const Work* work_ = nullptr;
  int64_t begin_ = 0;
  int64_t end_ = 0;
  std::exception_ptr failure_;
  std::mutex mutex_;
  std::condition_variable wake_;
};

int ThreadCount() {
  if (const char* text = std::getenv("FLUID2PHI_NUM_THREADS")) {
    int count = 0;
    PADDLE_ENFORCE(absl::SimpleAtoi(text, &count) && count >= 1 && count <= kMostThreads,
       common::errors::InvalidArgument("FLUID2PHI_NUM_THREADS takes a number from 1 to %d, not \"%s\".", kMostThreads, text));
    return count;
  }
  cpu_set_t allowed;
  return sched_getaffinity(0, sizeof(allowed), &allowed) == 0 ? std::min(CPU_COUNT(&allowed), kMostThreads) : 1;
}

struct Pool {
  std::atomic<bool> in_use = false;
  std::vector<Worker> workers = std::vector<Worker>(ThreadCount() - 1);
};

// Never freed, as its threads never end. A forked child has none of them, so it starts afresh.
Pool& ThePool() {
  static Pool* pool = [] {
    auto* first = new Pool;
    pthread_atfork(nullptr, nullptr, [] { pool = new Pool; });
    return first;
  }();
  return *pool;
}

}  // namespace

void ParallelFor(int64_t count, int64_t bytes_each, Work work) {
  const int64_t worthwhile = std::min(count, count * bytes_each / kLeastBytesPerThread);
  if (worthwhile < 2) return work(0, count);
  Pool& pool = ThePool();
  if (pool.workers.empty() || pool.in_use.exchange(true, std::memory_order_acquire)) return work(0, count);

  // The same thread gets the same range each time, which its cache may still hold.
  const int64_t parts = std::min<int64_t>(worthwhile, pool.workers.size() + 1);
  const int64_t alignment = count >= parts * 1024 ? 64 : 1;
  const auto start = [&](int64_t part) { return part == parts ? count : count * part / parts / alignment * alignment; };
  std::exception_ptr failure;
  try {
    for (int64_t part = 1; part < parts; ++part) pool.workers[part - 1].Offer(&work, start(part), start(part + 1));
    work(0, start(1));
  } catch (...) {
    failure = std::current_exception();
  }
  for (int64_t part = 1; part < parts; ++part) {
    if (std::exception_ptr thrown = pool.workers[part - 1].Finish()) failure = thrown;
  }
  pool.in_use.store(false, std::memory_order_release);
  if (failure) std::rethrow_exception(failure);
}

}  // namespace fluid2phi::kernels
