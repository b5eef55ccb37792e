#include "checker/run/watched_devices.h"

#include <dlfcn.h>

#include <cstring>
#include <utility>

#include "checker/run/poisoned_memory.h"
#include "fluid2phi/device.h"
#include "fluid2phi/device_plugin.h"

namespace fluid2phi::checker {
namespace {

std::vector<const void*> transfer_sources;

class WatchedDevice final : public Device {
 public:
  WatchedDevice(std::shared_ptr<Device> real, bool is_emulated)
      : real_(std::move(real)), is_emulated_(is_emulated) {}

  void* Allocate(int id, size_t size) override {
    CheckTensorSize(size);
    const std::string poison(size + kSlack,
                             static_cast<char>(CurrentMemorySettings().poison));
    void* data = real_->Allocate(id, poison.size());
    real_->Upload(id, data, poison.data(), poison.size());
    real_->Wait(id);
    return data;
  }
  void Free(int id, void* data, size_t size) override {
    real_->Free(id, data, size + kSlack);
  }
  void Upload(int id, void* to, const void* from, size_t size) override {
    transfer_sources.push_back(from);
    real_->Upload(id, to, from, size);
  }
  void Download(int id, void* to, const void* from, size_t size) override {
    transfer_sources.push_back(from);
    real_->Download(id, to, from, size);
    // Code that does not wait for the copy then disagrees with itself.
    if (is_emulated_) std::memset(to, CurrentMemorySettings().poison, size);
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

 private:
  // Reads just past the end find poison too.
  static constexpr size_t kSlack = 4096;

  std::shared_ptr<Device> real_;
  bool is_emulated_;
};

}  // namespace

void InstallWatchedDevices(const phi::Place& kernel_place) {
  if (kernel_place != phi::CPUPlace()) {
    InstallDevice(kernel_place.GetType(), std::make_shared<WatchedDevice>(
                                              DeviceOf(kernel_place), false));
    return;
  }
  // Longer than a case may take, so that only a wait completes a copy.
  setenv("FLUID2PHI_EMULATED_LATENCY_MS", "600000", 1);
  Dl_info plugin{};
  dladdr(reinterpret_cast<void*>(&fluid2phi_device_plugin), &plugin);
  LoadDevicePlugin(plugin.dli_fname);
  const phi::CustomPlace npu("npu");
  InstallDevice(npu, std::make_shared<WatchedDevice>(DeviceOf(npu), true));
  InstallDevice(phi::AllocationType::GPU, std::make_shared<WatchedDevice>(
                                              DeviceOf(phi::XPUPlace()), true));
}

std::vector<std::string> OtherPlaces(const phi::Place& kernel_place) {
  if (kernel_place == phi::CPUPlace()) return {"gpu:0", "gpu:1", "npu:0"};
  return {"cpu", "gpu_pinned"};
}

std::vector<const void*> TakeTransfers() {
  return std::exchange(transfer_sources, {});
}

}  // namespace fluid2phi::checker
