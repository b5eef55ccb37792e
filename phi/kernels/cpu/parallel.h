#pragma once

#include <algorithm>
#include <cstdint>
#include <new>
#include <type_traits>

namespace fluid2phi::kernels {

// A copy of a small function. Each line of the caller's memory that another
// core reads costs as much as a few thousand bytes of work, so the function
// travels whole.
class RangeJob {
 public:
  RangeJob() = default;
  template <typename Work>
  explicit RangeJob(const Work& work)
      : call_([](const void* stored, int64_t begin, int64_t end) {
          (*static_cast<const Work*>(stored))(begin, end);
        }) {
    static_assert(std::is_trivially_copyable_v<Work> &&
                      sizeof(Work) <= sizeof(storage_) && alignof(Work) <= 8,
                  "Capture the rest by reference.");
    new (storage_) Work(work);
  }

  void operator()(int64_t begin, int64_t end) const {
    call_(storage_, begin, end);
  }

 private:
  void (*call_)(const void*, int64_t, int64_t) = nullptr;
  alignas(8) char storage_[88] = {};
};

// Into at most `parts` ranges.
void RunOnThreads(int64_t count, int64_t bytes_each, int64_t parts,
                  const RangeJob& job);

// Calls work(begin, end) on ranges that cover [0, count), on as many threads as
// pay off when each item touches `bytes_each`. Rethrows what a call throws.
template <typename Work>
void ParallelFor(int64_t count, int64_t bytes_each, const Work& work) {
  constexpr int64_t kLeastBytesPerThread = 64 << 10;
  const int64_t parts =
      std::min(count, count * bytes_each / kLeastBytesPerThread);
  if (parts < 2) return work(0, count);
  RunOnThreads(count, bytes_each, parts, RangeJob(work));
}

}  // namespace fluid2phi::kernels
