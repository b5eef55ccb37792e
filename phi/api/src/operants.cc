// The three modes, and the calls that they are handed.
#include "fluid2phi/autograd.h"
#include "fluid2phi/operants_mode.h"
#include "fluid2phi/program.h"
#include "operations.h"
#include "paddle/phi/api/include/operants_manager.h"
#include "recording.h"
#include "run_kernel.h"

namespace fluid2phi {
namespace {

using paddle::Tensor;

class PhiOperants : public paddle::TensorOperantsBase {
 public:
  Tensor Run(OpCall&& call) override { return RunKernel(call); }
  void RunInPlace(OpCall&& call, Tensor* target) override {
    Write(call, target);
  }

 protected:
  static void Write(const OpCall& call, Tensor* target) {
    CheckWritable(*target);
    RunKernelInPlace(call);
    target->bump_inplace_version();
  }
};

class EagerOperants final : public PhiOperants {
 public:
  Tensor Run(OpCall&& call) override {
    Tensor out = RunKernel(call);
    Record(std::move(call), out);
    return out;
  }

  void RunInPlace(OpCall&& call, Tensor* target) override {
    Write(call, target);
    Record(std::move(call), *target);
  }
};

class StaticOperants final : public paddle::TensorOperantsBase {
 public:
  Tensor Run(OpCall&& call) override {
    return CurrentProgram()->Append(std::move(call));
  }

  // From here on, the target names the result.
  void RunInPlace(OpCall&& call, Tensor* target) override {
    PADDLE_ENFORCE(!target->has_allocation(),
                   common::errors::PreconditionNotMet(
                       "In static mode only a variable of the program can be "
                       "written, not a tensor with data."));
    target->set_impl(Run(std::move(call)).impl());
  }
};

}  // namespace
}  // namespace fluid2phi

namespace paddle {

namespace operations = fluid2phi::operations;
using fluid2phi::OpCall;
using fluid2phi::OperantsMode;

OperantsManager::OperantsManager()
    : eager_operants(std::make_unique<fluid2phi::EagerOperants>()),
      static_operants(std::make_unique<fluid2phi::StaticOperants>()),
      phi_operants(std::make_unique<fluid2phi::PhiOperants>()) {}

OperantsManager& OperantsManager::Instance() {
  static auto* const manager = new OperantsManager;
  return *manager;
}

TensorOperantsBase& OperantsManager::Current() const {
  const OperantsMode mode = fluid2phi::CurrentOperantsMode();
  return mode == OperantsMode::kEager    ? *eager_operants
         : mode == OperantsMode::kStatic ? *static_operants
                                         : *phi_operants;
}

Tensor OperantsManager::Run(OpCall&& call) {
  return Current().Run(std::move(call));
}

void OperantsManager::RunInPlace(OpCall&& call, Tensor* target) {
  Current().RunInPlace(std::move(call), target);
}

#define FLUID2PHI_DEFINE_UNARY(name)                 \
  Tensor TensorOperantsBase::name(const Tensor& x) { \
    return Run({&operations::name, {x}});            \
  }
#define FLUID2PHI_DEFINE_BINARY(name)                                 \
  Tensor TensorOperantsBase::name(const Tensor& x, const Tensor& y) { \
    return Run({&operations::name, {x, y}});                          \
  }
FLUID2PHI_FOR_EACH_UNARY_OPERATION(FLUID2PHI_DEFINE_UNARY)
FLUID2PHI_FOR_EACH_BINARY_OPERATION(FLUID2PHI_DEFINE_BINARY)
#undef FLUID2PHI_DEFINE_UNARY
#undef FLUID2PHI_DEFINE_BINARY

Tensor TensorOperantsBase::full(const IntArray& shape, const Scalar& value,
                                DataType dtype, const Place& place) {
  return Run({&operations::full, {}, {shape, value, dtype}, place, dtype});
}

Tensor TensorOperantsBase::cast(const Tensor& x, DataType dtype) {
  return Run({&operations::cast, {x}, {dtype}});
}

Tensor TensorOperantsBase::scale(const Tensor& x, const Scalar& scale,
                                 const Scalar& bias, bool bias_after_scale) {
  return Run({&operations::scale, {x}, {scale, bias, bias_after_scale}});
}

Tensor TensorOperantsBase::reshape(const Tensor& x, const IntArray& shape) {
  return Run({&operations::reshape, {x}, {shape}});
}

Tensor TensorOperantsBase::flatten(const Tensor& x, int start_axis,
                                   int stop_axis) {
  return Run({&operations::flatten, {x}, {start_axis, stop_axis}});
}

Tensor TensorOperantsBase::sum(const Tensor& x, const IntArray& axis,
                               DataType dtype, bool keepdim) {
  return Run({&operations::sum, {x}, {axis, dtype, keepdim}});
}

Tensor TensorOperantsBase::matmul(const Tensor& x, const Tensor& y,
                                  bool transpose_x, bool transpose_y) {
  return Run({&operations::matmul, {x, y}, {transpose_x, transpose_y}});
}

Tensor TensorOperantsBase::concat(const std::vector<Tensor>& x,
                                  const Scalar& axis) {
  return Run({&operations::concat, x, {axis}});
}

}  // namespace paddle
