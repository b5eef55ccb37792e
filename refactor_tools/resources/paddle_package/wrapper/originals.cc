#include "wrapper/originals.h"

#include <dlfcn.h>

#include <algorithm>
#include <filesystem>

#include "paddle/phi/backends/context_pool.h"
#include "paddle/phi/core/generator.h"
#include "wrapper/tensors.h"
#include "wrapper/zeroed_memory.h"

namespace wrapper {
namespace {

phi::Place PlaceOfGpu(int gpu) {
  return gpu == hosted::kCpu ? phi::Place(phi::CPUPlace()) : phi::GPUPlace(gpu);
}

int GpuOf(const phi::Place& place) {
  return IsGpu(place) ? place.GetDeviceId() : hosted::kCpu;
}

// The originals launch on a stream of their own.
void WaitForPaddle(int gpu) {
  if (gpu != hosted::kCpu)
    phi::DeviceContextPool::Instance().Get(PlaceOfGpu(gpu))->Wait();
}

class PaddleAsHost final : public hosted::Host {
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

// By its path and with RTLD_LOCAL, since each package has one of that name.
const hosted::Runtime* LoadHostedRuntime(int number) {
  Dl_info own{};
  dladdr(kPackage, &own);
  const std::filesystem::path file =
      std::filesystem::path(own.dli_fname)
          .replace_filename("libhosted" + std::to_string(number) + ".so");
  if (!std::filesystem::exists(file)) return nullptr;
  void* library = dlopen(file.c_str(), RTLD_NOW | RTLD_LOCAL);
  if (library == nullptr)
    PADDLE_THROW(common::errors::Unavailable("%s", dlerror()));
  return reinterpret_cast<hosted::Start*>(dlsym(library, "StartHostedRuntime"))(
      new PaddleAsHost);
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
  const phi::DenseTensor tensor(holder, meta);
  return result.height < 0 ? tensor
                           : Summed(tensor, result.rows, result.height);
}

class HostedCall {
 public:
  explicit HostedCall(const Run& run) {
    call_.type = run.type;
    call_.attributes = run.attributes.get();
    call_.inputs = Lend(run.inputs);
    call_.outputs = Lend(run.outputs);
    for (const Start& start : run.op->starts) {
      const int from = IndexOf(SoleEntry(run.inputs, start.input));
      const int to = IndexOf(SoleEntry(run.outputs, start.output));
      if (to != hosted::kNone && to != from) call_.tensors[to].start = from;
    }
  }

  // `step` fills in the outputs.
  template <typename Step>
  void Make(Step step) {
    try {
      step(&call_);
    } catch (const hosted::Error& error) {
      PADDLE_THROW(
          common::ErrorSummary(static_cast<common::ErrorCode>(error.code),
                               std::string(error.what())));
    }
    for (const auto& slot : call_.outputs) {
      for (const int index : slot.second) {
        if (index != hosted::kNone)
          *variables_[index] = {TakenBack(call_.tensors[index])};
      }
    }
  }

 private:
  int IndexOf(const VariablePtr& variable) {
    if (!variable) return hosted::kNone;
    const auto found =
        std::find(variables_.begin(), variables_.end(), variable.get());
    if (found != variables_.end())
      return static_cast<int>(found - variables_.begin());
    variables_.push_back(variable.get());
    call_.tensors.push_back(Lent(*variable));
    return static_cast<int>(variables_.size()) - 1;
  }

  hosted::Call::Slots Lend(const Slots& slots) {
    hosted::Call::Slots lent;
    lent.reserve(slots.size());
    for (const auto& [name, entries] : slots) {
      std::vector<int>& indices = lent.emplace_back(name, 0).second;
      for (const VariablePtr& entry : entries)
        indices.push_back(IndexOf(entry));
    }
    return lent;
  }

  hosted::Call call_;
  // For each of the call's tensors.
  std::vector<Variable*> variables_;
};

// Null if it was not built.
const hosted::Runtime* FindRuntime(const Operator& op) {
  static const auto& runtimes = *[] {
    auto* all = new std::map<int, const hosted::Runtime*>;
    for (const auto& each : Operators()) {
      const std::optional<Hosting>& hosting = each.second->hosting;
      if (hosting && all->count(hosting->library) == 0)
        (*all)[hosting->library] = LoadHostedRuntime(hosting->library);
    }
    return all;
  }();
  const hosted::Runtime* runtime =
      op.hosting ? runtimes.at(op.hosting->library) : nullptr;
  return runtime != nullptr && runtime->Has(op.name) ? runtime : nullptr;
}

}  // namespace

bool IsHosted(const Operator& op) { return FindRuntime(op) != nullptr; }

const hosted::Runtime& RuntimeOf(const Operator& op) {
  const hosted::Runtime* runtime = FindRuntime(op);
  if (runtime == nullptr)
    PADDLE_THROW(common::errors::NotFound(
        "%s needs a GPU, and a Paddle that was built with CUDA.", op.name));
  return *runtime;
}

void RunOriginal(const Run& run, const phi::Place& place) {
  const hosted::Runtime& runtime = RuntimeOf(*run.op);
  const int gpu =
      IsGpu(place) && !runtime.Kernels(run.type, /*on_gpu=*/true).empty()
          ? GpuOf(place)
          : hosted::kCpu;
  for (const auto& slot : run.inputs) {
    for (const VariablePtr& input : slot.second) {
      if (input) MoveTo(PlaceOfGpu(gpu), &input->tensor);
    }
  }
  WaitForPaddle(gpu);
  HostedCall(run).Make([&](hosted::Call* call) { runtime.Run(call, gpu); });
}

void DescribeByOriginal(const Run& run) {
  HostedCall(run).Make(
      [&run](hosted::Call* call) { RuntimeOf(*run.op).Describe(call); });
  // NOLINTNEXTLINE(bugprone-unchecked-optional-access)
  const auto& rules = run.op->hosting->output_types;
  for (const auto& [slot, entries] : run.outputs) {
    const auto rule = rules.find(slot);
    for (const VariablePtr& output : entries) {
      if (rule != rules.end()) {
        output->tensor.set_type(run.TypeBy(rule->second));
      } else if (output->tensor.dtype() == phi::DataType::UNDEFINED) {
        output->tensor.set_type(run.TypeBy(run.op->type));
      }
    }
  }
}

}  // namespace wrapper
