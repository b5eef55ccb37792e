// The emulated device: a plug-in that stands in for NPUs, MLUs and XPUs, and is
// as strict as they are. Its addresses fault when the host touches them, and a
// copy happens only after a delay or at a wait, so a missing transfer or wait
// shows.
#include <sys/mman.h>

#include <array>
#include <chrono>
#include <cstdlib>
#include <cstring>
#include <deque>
#include <map>
#include <memory>
#include <mutex>
#include <thread>

#include "fluid2phi/device_plugin.h"

namespace fluid2phi {
namespace {

using Clock = std::chrono::steady_clock;
using Bytes = std::shared_ptr<char>;

constexpr int kDevicesOfEachKind = 4;
constexpr int kGarbage = 0xa5;

Bytes NewBytes(size_t size) {
  return {static_cast<char*>(std::malloc(size)), &std::free};
}

Clock::duration Latency() {
  const char* text = std::getenv("FLUID2PHI_EMULATED_LATENCY_MS");
  return std::chrono::milliseconds(
      text != nullptr ? std::strtol(text, nullptr, 10) : 100);
}

// Does copies in order, on a thread of its own.
class Stream {
 public:
  void Queue(Bytes to, Bytes from, size_t size) {
    const std::lock_guard lock(mutex_);
    queue_.push_back(
        {std::move(to), std::move(from), size, Clock::now() + Latency()});
    if (!has_thread_) std::thread(&Stream::CopyUntilIdle, this).detach();
    has_thread_ = true;
  }

  void Wait() {
    const std::lock_guard lock(mutex_);
    CopyWhatIsDue(Clock::time_point::max());
  }

 private:
  struct Copy {
    Bytes to, from;
    size_t size;
    Clock::time_point due;
  };

  void CopyWhatIsDue(Clock::time_point now) {
    for (; !queue_.empty() && queue_.front().due <= now; queue_.pop_front()) {
      const Copy& copy = queue_.front();
      std::memmove(copy.to.get(), copy.from.get(), copy.size);
    }
  }

  void CopyUntilIdle() {
    for (bool busy = true; busy;) {
      std::this_thread::sleep_for(std::chrono::milliseconds(5));
      const std::lock_guard lock(mutex_);
      CopyWhatIsDue(Clock::now());
      has_thread_ = busy = !queue_.empty();
    }
  }

  std::mutex mutex_;
  std::deque<Copy> queue_;
  bool has_thread_ = false;
};

// Hands out inaccessible addresses, and keeps the bytes elsewhere.
class Memory {
 public:
  void* Allocate(size_t size) {
    Bytes bytes = NewBytes(size);
    if (!bytes) return nullptr;
    void* address = mmap(nullptr, size, PROT_NONE,
                         MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (address == MAP_FAILED) return nullptr;
    std::memset(bytes.get(), kGarbage, size);
    const std::lock_guard lock(mutex_);
    blocks_[static_cast<char*>(address)] = {std::move(bytes), size};
    return address;
  }

  void Free(void* address) {
    const std::lock_guard lock(mutex_);
    if (const auto block = blocks_.extract(static_cast<char*>(address)))
      munmap(address, block.mapped().size);
  }

  // Null unless the whole range lies in one block of this device.
  Bytes Find(const void* start, size_t size) {
    const auto* address = static_cast<const char*>(start);
    const std::lock_guard lock(mutex_);
    auto found = blocks_.upper_bound(address);
    if (found == blocks_.begin()) return nullptr;
    const auto& [base, block] = *--found;
    const size_t offset = address - base;
    if (offset > block.size || size > block.size - offset) return nullptr;
    return {block.bytes, block.bytes.get() + offset};
  }

 private:
  struct Block {
    Bytes bytes;
    size_t size;
  };

  std::mutex mutex_;
  std::map<const char*, Block> blocks_;
};

struct Unit {
  Memory memory;
  Stream stream;
};

Unit& UnitOf(void* self, int id) { return static_cast<Unit*>(self)[id]; }

const char* QueueCopy(void* self, int id, Fluid2phiCopyDirection direction,
                      void* to, const void* from, size_t size) {
  Unit& unit = UnitOf(self, id);
  Bytes target = direction == kFluid2phiDeviceToHost
                     ? Bytes(Bytes(), static_cast<char*>(to))
                     : unit.memory.Find(to, size);
  if (!target) return "the target of a copy is not memory of this device";
  Bytes source = direction == kFluid2phiHostToDevice
                     ? NewBytes(size)
                     : unit.memory.Find(from, size);
  if (!source) return "the source of a copy is not memory of this device";
  if (direction == kFluid2phiHostToDevice)
    std::memcpy(source.get(), from, size);
  // Else the target might hold the right bytes by chance.
  if (direction == kFluid2phiDeviceToHost) std::memset(to, kGarbage, size);
  unit.stream.Queue(std::move(target), std::move(source), size);
  return nullptr;
}

Fluid2phiDevice Describe(const char* kind) {
  Fluid2phiDevice device{FLUID2PHI_DEVICE_PLUGIN_VERSION, kind,
                         kDevicesOfEachKind};
  // Never freed, since a stream's thread may outlive main().
  device.self = new Unit[kDevicesOfEachKind];
  device.allocate = [](void* self, int id, size_t size,
                       void** data) -> const char* {
    *data = UnitOf(self, id).memory.Allocate(size);
    return *data != nullptr ? nullptr : "out of memory";
  };
  device.free = [](void* self, int id, void* data) {
    UnitOf(self, id).memory.Free(data);
  };
  device.copy = &QueueCopy;
  device.stream = [](void* self, int id) -> void* {
    return &UnitOf(self, id).stream;
  };
  device.wait = [](void* self, int id) -> const char* {
    UnitOf(self, id).stream.Wait();
    return nullptr;
  };
  return device;
}

}  // namespace
}  // namespace fluid2phi

const Fluid2phiDevice* fluid2phi_device_plugin(int index) {
  using fluid2phi::Describe;
  static const std::array kKinds = {Describe("npu"), Describe("mlu"),
                                    Describe("xpu")};
  return static_cast<size_t>(index) < kKinds.size() ? &kKinds[index] : nullptr;
}
