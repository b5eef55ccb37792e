// The hosted::EmulatedPort: calls a port's CUDA kernels, which are built
// against fluid2phi's phi, as Paddle's for the CPU has no GPUContext.
#include <deque>
#include <variant>

#include "hosted/paddles_resources.h"
#include "paddle/phi/core/kernel_registry.h"
#include "paddle/phi/core/tensor_utils.h"
#include "wrapper/emulated_interface.h"

namespace hosted {
namespace {

using Kind = KernelCall::Argument::Kind;

phi::Attribute AttributeOf(const KernelCall::Argument& argument) {
  return std::visit(
      [&argument](const auto& value) -> phi::Attribute {
        using Held = std::decay_t<decltype(value)>;
        const auto marked = [&argument](auto wrapped) {
          wrapped.SetFromTensor(argument.is_from_tensor);
          return wrapped;
        };
        if constexpr (std::is_arithmetic_v<Held>) {
          if (argument.kind == Kind::kScalar) return marked(phi::Scalar(value));
        } else if constexpr (std::is_same_v<Held, std::vector<int64_t>>) {
          if (argument.kind == Kind::kIntArray)
            return marked(phi::IntArray(value));
        }
        return value;
      },
      argument.value);
}

class BoundCall {
 public:
  explicit BoundCall(const KernelCall& call)
      : dev_ctx_(phi::GPUPlace(0)),
        kernel_(
            phi::KernelFactory::Instance()
                .SelectKernelOrThrowError(
                    call.name, {phi::Backend::GPU, phi::DataLayout::ALL_LAYOUT,
                                static_cast<phi::DataType>(call.dtype)})
                .kernel),
        context_(&dev_ctx_) {
    for (const Tensor& given : call.tensors) {
      if (given.height < 0) {
        Fill(given, &std::get<phi::DenseTensor>(tensors_.emplace_back()));
      } else {
        tensors_.emplace_back(phi::SelectedRows({}, given.height));
      }
    }
    for (const KernelCall::Argument& argument : call.arguments) Add(argument);
  }

  void Run(KernelCall* call) {
    kernel_(&context_);
    dev_ctx_.Wait();
    for (size_t i = 0; i < tensors_.size(); ++i) {
      call->tensors[i] = std::visit(
          [](const auto& tensor) { return ResultOf(tensor); }, tensors_[i]);
    }
  }

 private:
  void Add(const KernelCall::Argument& argument) {
    if (argument.kind == Kind::kInput) {
      const bool is_on_host =
          kernel_.InputAt(context_.inputs().size()).backend ==
          phi::Backend::CPU;
      std::vector<const phi::TensorBase*>& list = context_.AddInputs();
      for (const int index : argument.tensors)
        list.push_back(is_on_host ? HostCopyOf(index) : TensorAt(index));
    } else if (argument.kind == Kind::kOutput) {
      std::vector<phi::TensorBase*>& list = context_.AddOutputs();
      for (const int index : argument.tensors) list.push_back(TensorAt(index));
    } else {
      context_.EmplaceBackAttr(AttributeOf(argument));
    }
  }

  phi::TensorBase* TensorAt(int index) {
    if (index == kNone) return nullptr;
    return std::visit([](auto& tensor) -> phi::TensorBase* { return &tensor; },
                      tensors_[index]);
  }

  phi::TensorBase* HostCopyOf(int index) {
    const auto& tensor = std::get<phi::DenseTensor>(tensors_.at(index));
    phi::DenseTensor& copy = host_copies_.emplace_back();
    phi::Copy(dev_ctx_, tensor, phi::CPUPlace(), /*blocking=*/true, &copy);
    copy.set_lod(tensor.lod());
    return &copy;
  }

  phi::GPUContext dev_ctx_;
  const phi::Kernel& kernel_;
  phi::KernelContext context_;
  std::deque<std::variant<phi::DenseTensor, phi::SelectedRows>> tensors_;
  std::deque<phi::DenseTensor> host_copies_;
};

class Port final : public EmulatedPort {
 public:
  std::set<int> Kernels(const std::string& name) const override {
    std::set<int> dtypes;
    for (const auto& kernel :
         phi::KernelFactory::Instance().SelectKernelMap(name)) {
      if (kernel.first.backend() == phi::Backend::GPU)
        dtypes.insert(static_cast<int>(kernel.first.dtype()));
    }
    return dtypes;
  }

  void Run(KernelCall* call) const override {
    WithPlainErrors([call] {
      UseDevice(0);
      BoundCall(*call).Run(call);
    });
  }
};

}  // namespace

extern "C" [[gnu::visibility("default")]] const EmulatedPort* StartEmulatedPort(
    Host* host) {
  TakeResourcesFrom(host);
  return new Port;
}

}  // namespace hosted
