// Not OpenMP: its barrier makes a system call and waits for threads that have
// yet to wake, which costs more than a kernel on 10^5 bytes takes; and libgomp
// hangs after fork().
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
#include <system_error>
#include <thread>
#include <utility>
#include <vector>

#include "absl/strings/numbers.h"
#include "paddle/common/enforce.h"

namespace fluid2phi::kernels {
namespace {

// What the caller gets through while its offer reaches another core and the
// answer comes back.
constexpr int64_t kHeadStartBytes = 24 << 10;
constexpr int kMostThreads = 256;

// Spins for a moment. False when it has lasted too long.
template <typename Condition>
bool SpinUntil(Condition condition) {
  const auto give_up =
      std::chrono::steady_clock::now() + std::chrono::microseconds(200);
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

// Is offered one range at a time. If it is slow to take it, the caller takes it
// back.
class alignas(128) Worker {
 public:
  void Offer(const RangeJob& job, int64_t begin, int64_t end) {
    job_ = job;
    callers_cpu_.store(sched_getcpu(), std::memory_order_relaxed);
    begin_ = begin;
    end_ = end;
    state_ = State::kOffered;
    if (!started_) started_ = Start();
    if (asleep_.load() && asleep_.exchange(false)) {
      const std::lock_guard lock(mutex_);
      wake_.notify_one();
    }
  }

  std::exception_ptr Finish() {
    RunIfOffered();
    while (!SpinUntil([this] { return state_ == State::kIdle; }))
      std::this_thread::yield();
    return failure_ ? std::exchange(failure_, nullptr) : nullptr;
  }

 private:
  enum class State { kIdle, kOffered, kTaken };

  // If the system has no thread to give, the caller does the work.
  bool Start() {
    try {
      std::thread(&Worker::Serve, this).detach();
      return true;
    } catch (const std::system_error&) {
      return false;
    }
  }

  void RunIfOffered() {
    State expected = State::kOffered;
    if (state_ != expected ||
        !state_.compare_exchange_strong(expected, State::kTaken))
      return;
    try {
      job_(begin_, end_);
    } catch (...) {
      failure_ = std::current_exception();
    }
    state_.store(State::kIdle, std::memory_order_release);
  }

  // The system often starts or wakes a thread on its waker's core, and leaves
  // it there for many milliseconds.
  void LeaveTheCallersCore() const {
    const int cpu = sched_getcpu();
    cpu_set_t allowed;
    if (cpu < 0 || cpu != callers_cpu_ ||
        sched_getaffinity(0, sizeof(allowed), &allowed) != 0)
      return;
    cpu_set_t others = allowed;
    CPU_CLR(cpu, &others);
    if (sched_setaffinity(0, sizeof(others), &others) == 0)
      sched_setaffinity(0, sizeof(allowed), &allowed);
  }

  [[noreturn]] void Serve() {
    while (true) {
      LeaveTheCallersCore();
      if (SpinUntil([this] { return state_ == State::kOffered; })) {
        RunIfOffered();
        continue;
      }
      std::unique_lock lock(mutex_);
      asleep_ = true;
      wake_.wait(lock,
                 [this] { return !asleep_ || state_ == State::kOffered; });
    }
  }

  // An offer fills two lines of cache, which processors fetch as a pair.
  std::atomic<State> state_ = State::kIdle;
  std::atomic<int> callers_cpu_ = -1;
  int64_t begin_ = 0;
  int64_t end_ = 0;
  RangeJob job_;
  std::exception_ptr failure_;

  std::atomic<bool> asleep_ = false;
  bool started_ = false;
  std::mutex mutex_;
  std::condition_variable wake_;
};

int ThreadCount() {
  if (const char* text = std::getenv("FLUID2PHI_NUM_THREADS")) {
    int count = 0;
    PADDLE_ENFORCE(
        absl::SimpleAtoi(text, &count) && count >= 1 && count <= kMostThreads,
        common::errors::InvalidArgument(
            "FLUID2PHI_NUM_THREADS takes a number from 1 to %d, not \"%s\".",
            kMostThreads, text));
    return count;
  }
  cpu_set_t allowed;
  return sched_getaffinity(0, sizeof(allowed), &allowed) == 0
             ? std::min(CPU_COUNT(&allowed), kMostThreads)
             : 1;
}

struct Pool {
  explicit Pool(size_t size) : workers(size) {}

  std::atomic<bool> in_use = false;
  std::vector<Worker> workers;
};

// Never freed, as its threads never end. A forked child has none of them, so it
// starts afresh.
Pool& ThePool() {
  static Pool* pool = [] {
    auto* first = new Pool(ThreadCount() - 1);
    pthread_atfork(nullptr, nullptr,
                   [] { pool = new Pool(pool->workers.size()); });
    return first;
  }();
  return *pool;
}

}  // namespace

void RunOnThreads(int64_t count, int64_t bytes_each, int64_t parts,
                  const RangeJob& job) {
  Pool& pool = ThePool();
  if (pool.workers.empty() ||
      pool.in_use.exchange(true, std::memory_order_acquire))
    return job(0, count);

  // The same thread gets the same range each time, which its cache may still
  // hold.
  parts = std::min<int64_t>(parts, pool.workers.size() + 1);
  const int64_t head_start = kHeadStartBytes / bytes_each;
  const int64_t aligned = count >= parts * 1024 ? -64 : -1;
  const auto start = [&](int64_t part) {
    return part == parts
               ? count
               : (head_start + (count - head_start) * part / parts) & aligned;
  };
  std::exception_ptr failure;
  try {
    for (int64_t part = 1; part < parts; ++part)
      pool.workers[part - 1].Offer(job, start(part), start(part + 1));
    job(0, start(1));
  } catch (...) {
    failure = std::current_exception();
  }
  for (int64_t part = 1; part < parts; ++part) {
    if (std::exception_ptr thrown = pool.workers[part - 1].Finish())
      failure = thrown;
  }
  pool.in_use.store(false, std::memory_order_release);
  if (failure) std::rethrow_exception(failure);
}

}  // namespace fluid2phi::kernels
