#include "wrapper/lending.h"

#include <dlfcn.h>

#include <filesystem>

#include "paddle/phi/backends/context_pool.h"
#include "paddle/phi/core/generator.h"
#include "paddle/phi/core/selected_rows.h"
#include "wrapper/tensors.h"
#include "wrapper/zeroed_memory.h"

namespace wrapper {
namespace {

class PaddleHost final : public hosted::Host {
 public:
  hosted::Memory Allocate(int gpu, size_t size) override {
    const std::shared_ptr<phi::Allocation> block =
        AllocateZeros(PlaceOfGpu(gpu), size);
    WaitForPaddle(gpu);
    return {block, block->ptr(), size, gpu};
  }
  std::shared_ptr<std::mt19937_64> CpuEngine() override {
    return phi::GetCPURandomEngine(0);
  }
  uint64_t CurrentSeed(int gpu) override {
    return GeneratorOf(gpu).GetCurrentSeed();
  }
  void SetSeed(int gpu, uint64_t seed) override {
    GeneratorOf(gpu).SetCurrentSeed(seed);
  }
  std::pair<uint64_t, uint64_t> IncrementOffset(int gpu,
                                                uint64_t count) override {
    return GeneratorOf(gpu).IncrementOffset(count);
  }

 private:
  static phi::Generator& GeneratorOf(int gpu) {
    return *phi::DeviceContextPool::Instance()
                .Get(PlaceOfGpu(gpu))
                ->GetGenerator();
  }
};

}  // namespace

// By its path and with RTLD_LOCAL, since each package may have one of that
// name.
void* FindInLibrary(const std::string& name, const char* symbol) {
  Dl_info own{};
  dladdr(kPackage, &own);
  const std::filesystem::path file =
      std::filesystem::path(own.dli_fname)
          .replace_filename("lib" + name + ".so");
  if (!std::filesystem::exists(file)) return nullptr;
  void* library = dlopen(file.c_str(), RTLD_NOW | RTLD_LOCAL);
  if (library == nullptr)
    PADDLE_THROW(common::errors::Unavailable("%s", dlerror()));
  return dlsym(library, symbol);
}

hosted::Host& PaddleAsHost() {
  static auto& host = *new PaddleHost;
  return host;
}

phi::Place PlaceOfGpu(int gpu) {
  return gpu == hosted::kCpu ? phi::Place(phi::CPUPlace()) : phi::GPUPlace(gpu);
}

int GpuOf(const phi::Place& place) {
  return IsGpu(place) ? place.GetDeviceId() : hosted::kCpu;
}

void WaitForPaddle(int gpu) {
  if (gpu != hosted::kCpu)
    phi::DeviceContextPool::Instance().Get(PlaceOfGpu(gpu))->Wait();
}

hosted::Tensor Lent(const Variable& variable) {
  const phi::DenseTensor& tensor = variable.tensor;
  hosted::Tensor lent{static_cast<int>(tensor.dtype()),
                      common::vectorize(tensor.dims()),
                      tensor.lod(),
                      {},
                      variable.height,
                      variable.rows};
  if (const std::shared_ptr<phi::Allocation>& holder = tensor.Holder()) {
    lent.memory = {holder, static_cast<char*>(holder->ptr()) + tensor.offset(),
                   tensor.memory_size(), GpuOf(holder->place())};
  }
  return lent;
}

hosted::Tensor Lent(const phi::TensorBase& tensor) {
  const auto* sparse = dynamic_cast<const phi::SelectedRows*>(&tensor);
  return Lent(sparse != nullptr
                  ? Variable{sparse->value(), sparse->height()}
                  : Variable{static_cast<const phi::DenseTensor&>(tensor)});
}

phi::DenseTensor TakenBack(const hosted::Tensor& result) {
  phi::DenseTensorMeta meta(static_cast<phi::DataType>(result.dtype),
                            common::make_ddim(result.dims),
                            phi::DataLayout::NCHW, result.lod);
  const hosted::Memory& memory = result.memory;
  auto holder = std::static_pointer_cast<phi::Allocation>(memory.owner);
  // The allocation may be larger than what the kernel asked for.
  if (common::product(meta.dims) * phi::SizeOf(meta.dtype) > memory.size)
    holder.reset();
  if (holder)
    meta.offset =
        static_cast<char*>(memory.data) - static_cast<char*>(holder->ptr());
  return {holder, meta};
}

}  // namespace wrapper
