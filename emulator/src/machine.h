// The GPUs and their streams. Work runs on the thread that waits for it.
#pragma once

#include <deque>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <vector>

#include "fault.h"
#include "fluid2phi/emulator.h"
#include "memory.h"

namespace fluid2phi::emulator {

inline constexpr int kDevices = 2;

struct Stream;

// The end of the work that a stream had at some time.
struct StreamPoint {
  std::shared_ptr<Stream> stream;
  uint64_t count = 0;
};

struct Stream {
  struct Work {
    std::vector<StreamPoint> after;
    std::function<void()> run;
  };

  int device;
  // Whether it stays in order with the device's default stream.
  bool is_blocking;
  std::deque<Work> queue;
  uint64_t done = 0;
  uint64_t last_use = 0;
};

class Machine {
 public:
  // The machine, held by this thread until the end of the statement or scope.
  class Locked {
   public:
    Locked();
    Machine* operator->() const { return machine_; }

   private:
    Machine* machine_;
    std::lock_guard<std::recursive_mutex> lock_;
  };

  cudaStream_t CreateStream(bool is_blocking);
  void DestroyStream(cudaStream_t handle);
  // Null for a handle that names no stream.
  std::shared_ptr<Stream> Find(cudaStream_t handle) const;
  static StreamPoint EndOf(const std::shared_ptr<Stream>& stream);

  void Queue(const std::shared_ptr<Stream>& stream, Stream::Work work);
  // These return the status of the fault, if there is one.
  cudaError_t WaitFor(const StreamPoint& point);
  cudaError_t WaitForDevice(int device);
  void WaitForAllDevices();
  // The device whose work is running, if any is.
  std::optional<int> working_device() const { return working_device_; }

  // For host code that runs as the current device's work. No other thread gets
  // the machine between the two.
  void BeginHostWork();
  void EndHostWork();

  Memory memory;
  Schedule schedule;
  std::optional<Fault> fault;
  // Since the schedule was set. With its seed, this picks a launch's order.
  uint64_t launches = 0;

 private:
  Machine();
  void RunUpTo(const StreamPoint& point);

  std::recursive_mutex mutex_;
  std::shared_ptr<Stream> defaults_[kDevices];
  std::map<cudaStream_t, std::shared_ptr<Stream>> streams_;
  uint64_t uses_ = 0;
  std::optional<int> working_device_;
};

// Each host thread has its own of these.
inline thread_local int current_device = 0;
inline thread_local cudaError_t last_error = cudaSuccess;

inline cudaError_t Noted(cudaError_t status) {
  if (status != cudaSuccess) last_error = status;
  return status;
}

}  // namespace fluid2phi::emulator
