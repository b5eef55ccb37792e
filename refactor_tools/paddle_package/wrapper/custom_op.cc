#include "wrapper/custom_op.h"

#include <algorithm>
#include <cstdlib>
#include <memory>

#include "paddle/phi/api/include/api.h"
#include "paddle/phi/common/memory_utils.h"
#include "paddle/phi/core/generator.h"
#include "wrapper/call.h"

namespace wrapper::internal {
namespace {

using Kind = Argument::Kind;

// Paddle wants at least one input.
constexpr char kPlaceholder[] = "Placeholder";

// An exception while a static program is built would end the process, so
// _call.py asks for this.
thread_local std::string build_time_error;

bool Names(const Step& step, Kind kind, const std::string& name) {
  return std::any_of(
      step.kernel.begin(), step.kernel.end(), [&](const Argument& each) {
        return (each.kind == kind && each.name == name) ||
               (kind == Kind::kInput &&
                std::count(each.tensors.begin(), each.tensors.end(), name) > 0);
      });
}

std::string PaddleName(const Input& input) {
  return input.list ? paddle::Vec(input.name) : input.name;
}

// What Paddle keeps for the gradient, in this order: these inputs, then each of
// these outputs followed by its gradient.
struct GradientSlots {
  explicit GradientSlots(const Operator& op) {
    const bool is_missing = op.gradient.name.empty();
    const auto is_differentiable = [&](const Input& input) {
      return is_missing || Names(op.gradient, Kind::kInputGradient, input.name);
    };
    for (const Input& input : op.inputs) {
      if (is_differentiable(input)) differentiable.push_back(input);
      has_list |= is_differentiable(input) && input.list;
    }
    for (const Input& input : op.inputs) {
      if (Names(op.gradient, Kind::kInput, input.name) ||
          (has_list && is_differentiable(input)))
        inputs.push_back(input);
    }
    for (const std::string& output : op.outputs) {
      if (is_missing || Names(op.gradient, Kind::kForwardOutput, output) ||
          Names(op.gradient, Kind::kOutputGradient, output))
        outputs.push_back(output);
    }
  }

  std::vector<Input> inputs;
  std::vector<std::string> outputs;
  std::vector<Input> differentiable;
  // A static program then takes no shapes from us, and copies the inputs'.
  bool has_list = false;
};

phi::DenseTensor Dense(paddle::Tensor tensor) {
  if (!tensor.is_dense_tensor())
    PADDLE_THROW(common::errors::InvalidArgument(
        "A ported operator takes dense tensors only."));
#ifdef WRAPPER_FOR_PADDLE_2
  tensor = paddle::experimental::assign(tensor);
#else
  if (!tensor.is_contiguous()) tensor = tensor.contiguous();
#endif
  phi::DenseTensor dense = static_cast<const phi::DenseTensor&>(*tensor.impl());
  // Old kernels reject a null pointer, also that of an empty tensor.
  if (dense.numel() == 0 && dense.IsInitialized()) {
    constexpr size_t kWidestElement = 16;
    dense.ResetHolder(
        phi::memory_utils::AllocShared(dense.place(), kWidestElement));
  }
  return dense;
}

phi::DenseTensor Zeros(const std::vector<int64_t>& dims, phi::DataType dtype,
                       const phi::Place& place) {
  return Dense(paddle::experimental::full(
      dims, 0,
      dtype == phi::DataType::UNDEFINED ? phi::DataType::FLOAT32 : dtype,
      place));
}

// Returns the place of the first that is on a device, or else the CPU.
phi::Place ReadInputs(const std::vector<Input>& inputs,
                      const paddle::CustomOpKernelContext& context,
                      Call* call) {
  for (size_t i = 0; i < inputs.size(); ++i) {
    const size_t first = context.InputRangeAt(i).first;
    const size_t count = call->usage().inputs.at(inputs[i].name).size();
    for (size_t entry = first; entry < first + count; ++entry)
      call->Slot(Kind::kInput, inputs[i].name)
          .push_back(call->Keep(Dense(context.InputAt(entry))));
  }
  for (size_t i = 0; i < context.InputRange().back().second; ++i) {
    const paddle::Tensor& tensor = context.InputAt(i);
    if (tensor.initialized() && tensor.is_gpu()) return tensor.place();
  }
  return phi::CPUPlace();
}

// Paddle takes an output for its own, and may overwrite it.
void Publish(const phi::DenseTensor& result,
             paddle::CustomOpKernelContext* context, size_t index) {
  auto dense = std::make_shared<phi::DenseTensor>(result);
  dense->set_layout(phi::DataLayout::NCHW);
  paddle::Tensor tensor(dense);
  const auto is_shared = [&](const paddle::Tensor& other) {
    return other.initialized() && other.is_dense_tensor() &&
           static_cast<const phi::DenseTensor&>(*other.impl())
               .IsSharedBufferWith(result);
  };
  const std::vector<paddle::Tensor>& inputs = *context->AllMutableInput();
  const std::vector<paddle::Tensor>& outputs = *context->AllMutableOutput();
  if (result.numel() > 0 &&
      (std::any_of(inputs.begin(), inputs.end(), is_shared) ||
       std::any_of(outputs.begin(), outputs.begin() + index, is_shared))) {
    tensor = paddle::experimental::assign(tensor);
    static_cast<phi::DenseTensor&>(*tensor.impl()).set_lod(result.lod());
  }
  // The tensor's new memory must not take an input's count of overwrites.
  phi::DenseTensor own;
  own.ShareDataNoCheckWith(
      static_cast<const phi::DenseTensor&>(*tensor.impl()));
  own.set_lod(result.lod());
  paddle::AssignTensorImpl(
      paddle::Tensor(std::make_shared<phi::DenseTensor>(std::move(own))),
      context->MutableOutputAt(index));
}

// A kernel may give an output a shape and no memory, or too little.
bool IsFilled(const phi::DenseTensor* tensor) {
  return tensor != nullptr && tensor->initialized() && tensor->numel() > 0 &&
         tensor->numel() * phi::SizeOf(tensor->dtype()) <=
             tensor->memory_size();
}

bool IsKnown(const std::vector<int64_t>& dims) {
  return std::all_of(dims.begin(), dims.end(),
                     [](int64_t size) { return size >= 0; });
}

phi::DenseTensor* Only(const std::vector<phi::DenseTensor*>& slot) {
  return slot.empty() ? nullptr : slot.front();
}

}  // namespace

void Forward(const Operator& op, paddle::CustomOpKernelContext* context) {
  Call call(op, op.forward, context->Attrs());
  const phi::Place place = call.Run(ReadInputs(op.inputs, *context, &call));
  for (size_t i = 0; i < op.outputs.size(); ++i) {
    const phi::DenseTensor* result =
        Only(call.Slot(Kind::kOutput, op.outputs[i]));
    if (result == nullptr) {
      Publish(Zeros({1}, phi::DataType::FLOAT32, place), context, i);
    } else if (IsFilled(result)) {
      Publish(*result, context, i);
    } else {
      const std::vector<int64_t> dims = common::vectorize(result->dims());
      phi::DenseTensor blank =
          Zeros(IsKnown(dims) ? dims : std::vector<int64_t>{0}, result->dtype(),
                place);
      blank.set_lod(result->lod());
      Publish(blank, context, i);
    }
  }
}

void Backward(const Operator& op, paddle::CustomOpKernelContext* context) {
  if (op.gradient.name.empty())
    PADDLE_THROW(
        common::errors::Unimplemented("%s has no gradient in this package: %s.",
                                      op.forward.name, op.missing_gradient));
  const GradientSlots slots(op);
  Call call(op, op.gradient, context->Attrs());
  phi::Place place = ReadInputs(slots.inputs, *context, &call);
  for (size_t i = 0; i < slots.outputs.size(); ++i) {
    const std::string& name = slots.outputs[i];
    if (!call.usage().wants_output.at(name)) continue;
    const size_t at = context->InputRangeAt(slots.inputs.size() + 2 * i).first;
    const phi::DenseTensor output = Dense(context->InputAt(at));
    call.Slot(Kind::kForwardOutput, name) = {call.Keep(output)};
    if (!Names(op.gradient, Kind::kOutputGradient, name)) continue;
    // As in fluid, an output that the loss does not use has a gradient of zero.
    const paddle::Tensor& given = context->InputAt(at + 1);
    phi::DenseTensor* gradient =
        call.Keep(given.initialized() ? Dense(given)
                                      : Zeros(common::vectorize(output.dims()),
                                              output.dtype(), place));
    gradient->set_lod(output.lod());
    call.Slot(Kind::kOutputGradient, name) = {gradient};
  }
  if (std::any_of(slots.differentiable.begin(), slots.differentiable.end(),
                  [&call](const Input& input) {
                    return !call.Slot(Kind::kInputGradient, input.name).empty();
                  }))
    place = call.Run(place);

  for (size_t i = 0; i < slots.differentiable.size(); ++i) {
    const std::string& name = slots.differentiable[i].name;
    const auto& results = call.Slot(Kind::kInputGradient, name);
    const auto& inputs = call.usage().inputs.at(name);
    const auto [first, last] = context->OutputRangeAt(i);
    for (size_t entry = 0; entry < last - first; ++entry) {
      const phi::DenseTensor* result =
          entry < results.size() ? results[entry] : nullptr;
      if (result == nullptr) {
        Publish(Zeros({1}, phi::DataType::FLOAT32, place), context,
                first + entry);
      } else if (IsFilled(result)) {
        Publish(*result, context, first + entry);
      } else {
        const std::vector<int64_t> dims =
            IsKnown(inputs[entry].dims) ? inputs[entry].dims
                                        : common::vectorize(result->dims());
        Publish(Zeros(dims, inputs[entry].dtype, place), context,
                first + entry);
      }
    }
  }
}

Description DescribeOutputs(const Operator& op, const Attributes& attributes) {
  Call call(op, op.forward, attributes);
  for (const auto& [name, entries] : call.usage().inputs) {
    for (const Usage::Tensor& entry : entries) {
      phi::DenseTensor* tensor = call.Keep(phi::DenseTensor(entry.dtype));
      call.Slot(Kind::kInput, name)
          .push_back(&tensor->Resize(common::make_ddim(entry.dims)));
    }
  }
  try {
    build_time_error.clear();
    call.InferMeta(/*is_runtime=*/false);
  } catch (const std::exception& error) {
    build_time_error = error.what();
  }
  Description outputs;
  for (const std::string& name : op.outputs) {
    const phi::DenseTensor* output = Only(call.Slot(Kind::kOutput, name));
    std::vector<int64_t> dims = {1};
    if (output != nullptr) dims = common::vectorize(output->dims());
    // A new tensor's shape: the InferMeta leaves it to the kernel.
    if (dims == std::vector<int64_t>{0}) dims = {-1};
    outputs.shapes.push_back(std::move(dims));
    outputs.types.push_back(output != nullptr &&
                                    output->dtype() != phi::DataType::UNDEFINED
                                ? output->dtype()
                                : phi::DataType::FLOAT32);
  }
  return outputs;
}

Description DescribeGradients(const Operator& op,
                              const Attributes& attributes) {
  const Usage usage(
      op, paddle::any_cast<const std::vector<int64_t>&>(attributes.back()));
  Description gradients;
  for (const Input& input : GradientSlots(op).differentiable) {
    std::vector<Usage::Tensor> entries = usage.inputs.at(input.name);
    if (entries.empty()) entries = {{false, phi::DataType::FLOAT32, {1}}};
    for (const Usage::Tensor& entry : entries) {
      gradients.shapes.push_back(entry.dims);
      gradients.types.push_back(entry.dtype);
    }
  }
  return gradients;
}

void Register(const Operator& op, const Callbacks& forward,
              const Callbacks& backward) {
  using Names = std::vector<std::string>;
  const auto build = [&op](size_t order, Names inputs, Names outputs,
                           const Callbacks& callbacks) {
    Names attributes;
    for (const auto& [name, type] : op.attributes)
      attributes.push_back(name + ": " + type);
    attributes.emplace_back("Usage: std::vector<int64_t>");
    paddle::OpMetaInfoBuilder(std::string(op.name), order)
        .Inputs(std::move(inputs))
        .Outputs(std::move(outputs))
        .Attrs(std::move(attributes))
        .SetKernelFn(callbacks.kernel)
        .SetInferShapeFn(callbacks.shapes)
        .SetInferDtypeFn(callbacks.types);
  };
  Names inputs;
  for (const Input& input : op.inputs) inputs.push_back(PaddleName(input));
  build(0, inputs.empty() ? Names{kPlaceholder} : inputs, op.outputs, forward);

  const GradientSlots slots(op);
  if (slots.differentiable.empty() ||
      (op.gradient.name.empty() && op.missing_gradient.empty()))
    return;
  Names kept;
  Names gradients;
  for (const Input& input : slots.inputs) kept.push_back(PaddleName(input));
  for (const std::string& output : slots.outputs)
    kept.insert(kept.end(), {output, paddle::Grad(output)});
  for (const Input& input : slots.differentiable)
    gradients.push_back(paddle::Grad(PaddleName(input)));
  build(
      1, kept, gradients,
      slots.has_list ? Callbacks{backward.kernel, nullptr, nullptr} : backward);
}

}  // namespace wrapper::internal

// Empty if the last operator that this thread added to a program was accepted.
extern "C" [[gnu::visibility("default")]] const char* BuildTimeError() {
  return wrapper::internal::build_time_error.c_str();
}

// For `fluid2phi verify`: starts the random numbers as the original's start.
extern "C" [[gnu::visibility("default")]] void SeedAsFluid(uint64_t seed) {
  phi::GetCPURandomEngine(0)->seed(seed);
  std::srand(seed);
}
