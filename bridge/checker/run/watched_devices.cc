#include "checker/run/watched_devices.h"

#include <dlfcn.h>

#include <cstring>
#include <utility>

#include "checker/run/fenced_memory.h"
#include "checker/run/poisoned_memory.h"
#include "fluid2phi/device.h"
#include "fluid2phi/device_plugin.h"

namespace fluid2phi::checker {
namespace {

std::vector<const void*> transfer_sources;

class WatchedDevice : public Device {
 public:
  explicit WatchedDevice(std::shared_ptr<Device> real)
      : real_(std::move(real)) {}

  void Upload(int id, void* to, const void* from, size_t size) override {
    transfer_sources.push_back(from);
    real_->Upload(id, to, from, size);
  }
  void Download(int id, void* to, const void* from, size_t size) override {
    transfer_sources.push_back(from);
    real_->Download(id, to, from, size);
  }

  int Count() const override { return real_->Count(); }
  void Copy(int id, void* to, const void* from, size_t size) override {
    real_->Copy(id, to, from, size);
  }
  void KeepUntilWait(int id, std::shared_ptr<void> memory) override {
    real_->KeepUntilWait(id, std::move(memory));
  }
  void Wait(int id) override { real_->Wait(id); }
  void Activate(int id) override { real_->Activate(id); }
  void* Stream(int id) override { return real_->Stream(id); }
  Eigen::GpuDevice* EigenDevice(int id) override {
    return real_->EigenDevice(id);
  }
  DeviceLimits Limits(int id) const override { return real_->Limits(id); }
  void* LibraryHandle(int id, VendorLibrary library) override {
    return real_->LibraryHandle(id, library);
  }

 protected:
  Device& real() const { return *real_; }

 private:
  std::shared_ptr<Device> real_;
};

class WatchedEmulation final : public WatchedDevice {
 public:
  using WatchedDevice::WatchedDevice;

  void* Allocate(int id, size_t size) override {
    CheckTensorSize(size);
    const std::string poison(size + kSlack,
                             static_cast<char>(CurrentMemorySettings().poison));
    void* data = real().Allocate(id, poison.size());
    real().Upload(id, data, poison.data(), poison.size());
    real().Wait(id);
    return data;
  }
  void Free(int id, void* data, size_t size) override {
    real().Free(id, data, size + kSlack);
  }
  // Code that does not wait for the copy then disagrees with itself.
  void Download(int id, void* to, const void* from, size_t size) override {
    WatchedDevice::Download(id, to, from, size);
    std::memset(to, CurrentMemorySettings().poison, size);
  }

 private:
  // Reads just past the end find poison too.
  static constexpr size_t kSlack = 4096;
};

class WatchedGpu final : public WatchedDevice {
 public:
  using WatchedDevice::WatchedDevice;

  void* Allocate(int id, size_t size) override {
    CheckTensorSize(size);
    return memory_.Allocate(id, size);
  }
  void Free(int id, void* data, size_t size) override {
    memory_.Free(id, data, size);
  }
  bool TakeStrayWrite() { return memory_.TakeStrayWrite(); }
  // Null for hardware.
  EmulatedGpu* emulator() const { return dynamic_cast<EmulatedGpu*>(&real()); }

 private:
  // The emulator sees every stray access, which a margin would hide from it.
  FencedMemory memory_{&real(), /*has_margins=*/emulator() == nullptr};
};

WatchedGpu* watched_gpu = nullptr;

// Empty if the queued work ends well.
std::string ErrorOfWaiting() {
  try {
    watched_gpu->Wait(0);
    return "";
  } catch (const std::exception& error) {
    return error.what();
  }
}

}  // namespace

void InstallWatchedDevices(const phi::Place& kernel_place) {
  if (kernel_place != phi::CPUPlace()) {
    auto gpu = std::make_shared<WatchedGpu>(DeviceOf(kernel_place));
    watched_gpu = gpu.get();
    InstallDevice(kernel_place.GetType(), std::move(gpu));
    return;
  }
  // Longer than a case may take, so that only a wait completes a copy.
  setenv("FLUID2PHI_EMULATED_LATENCY_MS", "600000", 1);
  Dl_info plugin{};
  dladdr(reinterpret_cast<void*>(&fluid2phi_device_plugin), &plugin);
  LoadDevicePlugin(plugin.dli_fname);
  const phi::CustomPlace npu("npu");
  InstallDevice(npu, std::make_shared<WatchedEmulation>(DeviceOf(npu)));
  InstallDevice(phi::AllocationType::GPU,
                std::make_shared<WatchedEmulation>(DeviceOf(phi::XPUPlace())));
}

void ApplySchedule(const GpuSchedule& schedule) {
  if (watched_gpu != nullptr && watched_gpu->emulator() != nullptr)
    watched_gpu->emulator()->SetSchedule(schedule);
}

std::optional<Outcome> TakeGpuFault(const Outcome& outcome) {
  if (watched_gpu == nullptr) return std::nullopt;
  const auto crash = [](const std::string& message, const char* kind) {
    return Outcome{Outcome::End::kCrashed, {message, "", "", "", kind}};
  };
  if (EmulatedGpu* emulator = watched_gpu->emulator()) {
    const EmulatedGpu::Fault fault = emulator->TakeFault();
    if (fault.is_stray_access)
      return crash("it has a fault: " + fault.text, kOutOfBounds);
    if (!fault.text.empty()) return crash(fault.text, "kernel fault");
  }
  const bool wrote_outside = watched_gpu->TakeStrayWrite();
  std::string error = ErrorOfWaiting();
  if (outcome.failure.kind == "External") error = outcome.failure.message;
  // A launch that CUDA refuses fails once. After a fault, every call fails.
  if (!error.empty())
    return crash(error, ErrorOfWaiting().empty() ? "refused launch" : "");
  if (wrote_outside) return crash("it writes outside a tensor", kOutOfBounds);
  return std::nullopt;
}

std::vector<std::string> OtherPlaces(const phi::Place& kernel_place) {
  if (kernel_place == phi::CPUPlace()) return {"gpu:0", "gpu:1", "npu:0"};
  return {"cpu", "gpu_pinned"};
}

std::vector<const void*> TakeTransfers() {
  return std::exchange(transfer_sources, {});
}

}  // namespace fluid2phi::checker
