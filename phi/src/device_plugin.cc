#include "fluid2phi/device_plugin.h"

#include <dlfcn.h>

#include <algorithm>
#include <map>
#include <mutex>
#include <vector>

#include "fluid2phi/device.h"
#include "paddle/common/enforce.h"

namespace fluid2phi {
namespace {

namespace errors = common::errors;

class PluginDevice final : public Device {
 public:
  explicit PluginDevice(const Fluid2phiDevice& plugin) : plugin_(plugin) {}

  int Count() const override { return plugin_.count; }

  void* Allocate(int id, size_t size) override {
    void* data = nullptr;
    const char* failure =
        plugin_.allocate(plugin_.self, id, std::max<size_t>(size, 1), &data);
    PADDLE_ENFORCE(
        failure == nullptr,
        errors::ResourceExhausted("Cannot allocate %d bytes on %s:%d: %s", size,
                                  plugin_.kind, id, failure));
    return data;
  }
  void Free(int id, void* data, size_t /*size*/) override {
    plugin_.free(plugin_.self, id, data);
  }

  void Copy(int id, void* to, const void* from, size_t size) override {
    Check(id, plugin_.copy(plugin_.self, id, kFluid2phiWithinDevice, to, from,
                           size));
  }
  void Upload(int id, void* to, const void* from, size_t size) override {
    Check(id, plugin_.copy(plugin_.self, id, kFluid2phiHostToDevice, to, from,
                           size));
  }
  void Download(int id, void* to, const void* from, size_t size) override {
    Check(id, plugin_.copy(plugin_.self, id, kFluid2phiDeviceToHost, to, from,
                           size));
  }

  void KeepUntilWait(int id, std::shared_ptr<void> memory) override {
    const std::lock_guard lock(mutex_);
    kept_[id].push_back(std::move(memory));
  }

  void Wait(int id) override {
    std::vector<std::shared_ptr<void>> released_afterwards;
    {
      const std::lock_guard lock(mutex_);
      released_afterwards.swap(kept_[id]);
    }
    Check(id, plugin_.wait(plugin_.self, id));
  }

  void* Stream(int id) override { return plugin_.stream(plugin_.self, id); }

 private:
  void Check(int id, const char* failure) const {
    PADDLE_ENFORCE(failure == nullptr,
                   errors::External("%s:%d: %s", plugin_.kind, id, failure));
  }

  const Fluid2phiDevice plugin_;
  std::mutex mutex_;
  std::map<int, std::vector<std::shared_ptr<void>>> kept_;
};

phi::Place CheckedKind(const Fluid2phiDevice& plugin, const std::string& path) {
  PADDLE_ENFORCE(
      plugin.version == FLUID2PHI_DEVICE_PLUGIN_VERSION,
      errors::InvalidArgument(
          "%s has plug-in version %d; this fluid2phi loads version %d.", path,
          plugin.version, FLUID2PHI_DEVICE_PLUGIN_VERSION));
  PADDLE_ENFORCE(plugin.kind && plugin.allocate && plugin.free && plugin.copy &&
                     plugin.stream && plugin.wait,
                 errors::InvalidArgument(
                     "%s leaves a member of Fluid2phiDevice null.", path));
  const phi::Place kind = ParsePlace(plugin.kind);
  PADDLE_ENFORCE(
      kind.GetType() == phi::AllocationType::XPU ||
          kind.GetType() == phi::AllocationType::CUSTOM,
      errors::InvalidArgument("%s cannot replace the built-in device %s.", path,
                              plugin.kind));
  return kind;
}

}  // namespace

std::vector<std::string> LoadDevicePlugin(const std::string& path) {
  // Never closed: tensors may hold its memory until the process ends.
  void* library = dlopen(path.c_str(), RTLD_NOW | RTLD_LOCAL);
  PADDLE_ENFORCE_NOT_NULL(
      library,
      errors::Unavailable("Cannot load the device plug-in: %s.", dlerror()));
  const auto describe = reinterpret_cast<decltype(&fluid2phi_device_plugin)>(
      dlsym(library, "fluid2phi_device_plugin"));
  PADDLE_ENFORCE_NOT_NULL(
      describe,
      errors::InvalidArgument(
          "%s is not a device plug-in: it has no fluid2phi_device_plugin().",
          path));

  // All are checked before any is installed.
  std::map<phi::Place, const Fluid2phiDevice*> offered;
  std::vector<std::string> kinds;
  while (const Fluid2phiDevice* plugin =
             describe(static_cast<int>(kinds.size()))) {
    PADDLE_ENFORCE(
        offered.emplace(CheckedKind(*plugin, path), plugin).second,
        errors::InvalidArgument("%s describes %s twice.", path, plugin->kind));
    kinds.emplace_back(plugin->kind);
  }
  for (const auto& [kind, plugin] : offered)
    InstallDevice(kind, std::make_shared<PluginDevice>(*plugin));
  return kinds;
}

}  // namespace fluid2phi
