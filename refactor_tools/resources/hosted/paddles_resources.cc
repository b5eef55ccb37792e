#include "hosted/paddles_resources.h"

#include <algorithm>
#include <memory>
#include <mutex>
#include <unordered_map>

#include "fluid2phi/device.h"
#include "paddle/phi/core/generator.h"

namespace hosted {
namespace {

phi::Place PlaceOf(int gpu) {
  return gpu == kCpu ? phi::Place(phi::CPUPlace()) : phi::GPUPlace(gpu);
}

// The deleter of an input's holder.
struct Lender {
  void operator()(phi::Allocation* holder) const { delete holder; }
  std::shared_ptr<void> owner;
};

// Paddle's allocations that the runtime holds, by address.
class Loans {
 public:
  static Loans& Instance() {
    static auto& loans = *new Loans;
    return loans;
  }
  void Add(const Memory& memory) {
    const std::lock_guard lock(mutex_);
    owners_[memory.data] = memory.owner;
  }
  void Remove(void* data) {
    const std::lock_guard lock(mutex_);
    owners_.erase(data);
  }
  std::shared_ptr<void> OwnerOf(void* data) {
    const std::lock_guard lock(mutex_);
    const auto found = owners_.find(data);
    return found != owners_.end() ? found->second : nullptr;
  }

 private:
  std::mutex mutex_;
  std::unordered_map<void*, std::shared_ptr<void>> owners_;
};

// Leaves all but allocation to the runtime's own device.
class PaddlesDevice final : public fluid2phi::Device {
 public:
  PaddlesDevice(Host* host, const phi::Place& kind)
      : host_(*host),
        is_gpu_(kind != phi::CPUPlace()),
        own_(fluid2phi::DeviceOf(kind)) {}

  void* Allocate(int id, size_t size) override {
    const Memory memory = host_.Allocate(is_gpu_ ? id : kCpu, size);
    Loans::Instance().Add(memory);
    return memory.data;
  }
  void Free(int id, void* data, size_t /*size*/) override {
    // Paddle would hand it out at once, for work on another stream.
    try {
      own_->Wait(id);
    } catch (const std::exception&) {
      // A destructor is calling. The run's own wait reports the failed launch.
      return;
    }
    Loans::Instance().Remove(data);
  }

  int Count() const override { return own_->Count(); }
  void Copy(int id, void* to, const void* from, size_t size) override {
    own_->Copy(id, to, from, size);
  }
  void Wait(int id) override { own_->Wait(id); }
  void Activate(int id) override { own_->Activate(id); }
  void* Stream(int id) override { return own_->Stream(id); }
  Eigen::GpuDevice* EigenDevice(int id) override {
    return own_->EigenDevice(id);
  }
  fluid2phi::DeviceLimits Limits(int id) const override {
    return own_->Limits(id);
  }
  void* LibraryHandle(int id, fluid2phi::VendorLibrary library) override {
    return own_->LibraryHandle(id, library);
  }

 private:
  Host& host_;
  bool is_gpu_;
  std::shared_ptr<fluid2phi::Device> own_;
};

// So that paddle.seed() holds for the originals too.
class PaddlesGenerator final : public phi::Generator {
 public:
  PaddlesGenerator(Host* host, int gpu)
      : Generator(0), host_(*host), gpu_(gpu) {}

  uint64_t GetCurrentSeed() override { return host_.CurrentSeed(gpu_); }
  void SetCurrentSeed(uint64_t seed) override { host_.SetSeed(gpu_, seed); }
  std::shared_ptr<std::mt19937_64> GetCPUEngine() override {
    return host_.CpuEngine();
  }
  std::pair<uint64_t, uint64_t> IncrementOffset(uint64_t increment) override {
    return host_.IncrementOffset(gpu_, increment);
  }

 private:
  Host& host_;
  int gpu_;
};

Host* the_host = nullptr;

void TakeDevice(int gpu) {
  const phi::Place place = PlaceOf(gpu);
  fluid2phi::InstallDevice(place,
                           std::make_shared<PaddlesDevice>(the_host, place));
}

std::shared_ptr<phi::Allocation> HolderOf(const Memory& memory) {
  if (!memory.owner) return nullptr;
  return {new phi::Allocation(memory.data, memory.size, PlaceOf(memory.gpu)),
          Lender{memory.owner}};
}

Memory MemoryOf(const phi::DenseTensor& tensor) {
  const std::shared_ptr<phi::Allocation>& holder = tensor.Holder();
  if (!holder || holder->ptr() == nullptr) return {};
  const auto* lender = std::get_deleter<Lender>(holder);
  const bool is_on_gpu = holder->place().GetType() == phi::AllocationType::GPU;
  Memory memory{lender != nullptr ? lender->owner
                                  : Loans::Instance().OwnerOf(holder->ptr()),
                static_cast<char*>(holder->ptr()) + tensor.offset(),
                tensor.memory_size(),
                is_on_gpu ? holder->place().device : kCpu};
  if (memory.owner) return memory;
  // Pinned memory, or the kernel's own, which may not outlive the run.
  Memory copy = the_host->Allocate(memory.gpu, memory.size);
  fluid2phi::CopyBytes(PlaceOf(copy.gpu), copy.data, holder->place(),
                       memory.data, memory.size, /*blocking=*/true);
  return copy;
}

}  // namespace

void TakeResourcesFrom(Host* host) {
  the_host = host;
  TakeDevice(kCpu);
  fluid2phi::InstallGenerator(phi::CPUPlace(),
                              std::make_shared<PaddlesGenerator>(host, kCpu));
}

phi::Place UseDevice(int gpu) {
  const phi::Place place = PlaceOf(gpu);
  if (gpu == kCpu) return place;
  // Not at the import, after which a program may still fork.
  static std::once_flag once;
  std::call_once(once, [] {
    TakeDevice(0);
    for (int id = 0; id < fluid2phi::DeviceCount(phi::GPUPlace()); ++id) {
      fluid2phi::InstallGenerator(
          phi::GPUPlace(id), std::make_shared<PaddlesGenerator>(the_host, id));
    }
  });
  fluid2phi::DeviceOf(place)->Activate(gpu);
  return place;
}

void Fill(const Tensor& given, phi::DenseTensor* tensor) {
  tensor->set_lod(given.lod);
  tensor->Resize(common::make_ddim(given.dims));
  tensor->ResetHolderWithType(HolderOf(given.memory),
                              static_cast<phi::DataType>(given.dtype));
}

Tensor ResultOf(const phi::DenseTensor& tensor) {
  return {static_cast<int>(tensor.dtype()), common::vectorize(tensor.dims()),
          tensor.lod(), MemoryOf(tensor)};
}

Tensor ResultOf(const phi::SelectedRows& sparse) {
  Tensor result = ResultOf(sparse.value());
  result.height = std::max<int64_t>(sparse.height(), 0);
  result.rows = sparse.rows();
  return result;
}

}  // namespace hosted
