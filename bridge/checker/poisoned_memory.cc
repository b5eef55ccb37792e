#include "checker/poisoned_memory.h"

#include <malloc.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cstring>
#include <string>
#include <utility>

#include "fluid2phi/device.h"
#include "paddle/common/enforce.h"

namespace fluid2phi::checker {
namespace {

uint8_t current_poison = kFirstPoison;

// Inputs are small, so anything larger comes from an absurd attribute.
void CheckSize(size_t size) {
  constexpr size_t kMaxBytes = 4 << 20;
  PADDLE_ENFORCE(size <= kMaxBytes,
                 common::errors::ResourceExhausted(
                     "A tensor of %d bytes is too large to check.", size));
}

class GuardedHost final : public Device {
 public:
  int Count() const override { return 1; }
  void* Allocate(int /*id*/, size_t size) override {
    CheckSize(size);
    auto* start =
        static_cast<char*>(mmap(nullptr, Usable(size) + kGuardBytes, PROT_NONE,
                                MAP_PRIVATE | MAP_ANONYMOUS, -1, 0));
    PADDLE_ENFORCE(
        start != MAP_FAILED &&
            mprotect(start, Usable(size), PROT_READ | PROT_WRITE) == 0,
        common::errors::ResourceExhausted("Cannot map %d bytes.", size));
    std::memset(start, current_poison, Usable(size));
    return start + Usable(size) - size;
  }
  void Free(int /*id*/, void* data, size_t size) override {
    munmap(static_cast<char*>(data) + size - Usable(size),
           Usable(size) + kGuardBytes);
  }
  void Copy(int /*id*/, void* to, const void* from, size_t size) override {
    std::memmove(to, from, size);
  }

 private:
  static constexpr size_t kGuardBytes = 1 << 20;

  // Whole pages, with some poison before the data for reads below it.
  static size_t Usable(size_t size) {
    const size_t page = sysconf(_SC_PAGESIZE);
    return (size + 1024 + page - 1) / page * page;
  }
};

class PoisonedDevice final : public Device {
 public:
  explicit PoisonedDevice(std::shared_ptr<Device> real)
      : real_(std::move(real)) {}

  void* Allocate(int id, size_t size) override {
    CheckSize(size);
    // Reads just past the end find poison too.
    const std::string poison(size + 4096, static_cast<char>(current_poison));
    void* data = real_->Allocate(id, poison.size());
    real_->Copy(id, data, poison.data(), poison.size());
    real_->Wait(id);
    return data;
  }
  int Count() const override { return real_->Count(); }
  void Free(int id, void* data, size_t size) override {
    real_->Free(id, data, size + 4096);
  }
  void Copy(int id, void* to, const void* from, size_t size) override {
    real_->Copy(id, to, from, size);
  }
  void Wait(int id) override { real_->Wait(id); }
  void Activate(int id) override { real_->Activate(id); }
  void* Stream(int id) override { return real_->Stream(id); }
  Eigen::GpuDevice* EigenDevice(int id) override {
    return real_->EigenDevice(id);
  }
  DeviceLimits Limits(int id) const override { return real_->Limits(id); }

 private:
  std::shared_ptr<Device> real_;
};

}  // namespace

void InstallPoisonedMemory(const phi::Place& place) {
  InstallDevice(phi::AllocationType::CPU, std::make_shared<GuardedHost>());
  if (place != phi::CPUPlace()) {
    InstallDevice(place.GetType(),
                  std::make_shared<PoisonedDevice>(DeviceOf(place)));
  }
}

void SetPoison(uint8_t poison) {
  current_poison = poison;
  // The same for the kernel's own heap memory.
  mallopt(M_PERTURB, poison);
}

}  // namespace fluid2phi::checker
