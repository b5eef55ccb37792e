#include "wrapper/custom_op.h"

#include <algorithm>
#include <memory>
#include <optional>

#include "paddle/phi/api/include/api.h"
#include "paddle/phi/common/type_traits.h"
#include "wrapper/call.h"
#include "wrapper/shape_notes.h"
#include "wrapper/tensors.h"

namespace wrapper::internal {
namespace {

using Kind = Argument::Kind;
using Mode = Usage::Mode;

// Paddle wants at least one input.
constexpr char kPlaceholder[] = "Placeholder";
// The last input in a static program, which keeps each call from being folded
// into a constant or merged with another.
constexpr char kAnchor[] = "Anchor";
// The last output of an operator whose gradient may run.
constexpr char kNotes[] = "Notes";

bool Names(const Step& step, Kind kind, const std::string& name) {
  const auto is_in = [&](const Arguments& arguments) {
    return std::any_of(
        arguments.begin(), arguments.end(), [&](const Argument& each) {
          return (each.kind == kind && each.name == name) ||
                 (kind == Kind::kInput &&
                  std::count(each.tensors.begin(), each.tensors.end(), name) >
                      0);
        });
  };
  return is_in(step.kernel) ||
         std::any_of(step.input_checks.begin(), step.input_checks.end(), is_in);
}

std::string PaddleName(const Input& input) {
  return input.list ? paddle::Vec(input.name) : input.name;
}

// What Paddle passes to the gradient, in this order, and then the notes.
struct GradientSlots {
  GradientSlots(const Operator& op, Mode mode) {
    const bool is_missing = op.gradient.name.empty();
    const auto is_differentiable = [&](const Input& input) {
      return is_missing || Names(op.gradient, Kind::kInputGradient, input.name);
    };
    for (const Input& input : op.inputs) {
      if (is_differentiable(input)) differentiable.push_back(input);
      shapes_from_inputs |=
          mode == Mode::kStatic && is_differentiable(input) && input.list;
    }
    for (const Input& input : op.inputs) {
      if (Names(op.gradient, Kind::kInput, input.name) ||
          (shapes_from_inputs && is_differentiable(input)))
        inputs.push_back(input);
    }
    for (const std::string& output : op.outputs) {
      if (Names(op.gradient, Kind::kForwardOutput, output))
        outputs.push_back(output);
      if (is_missing || Names(op.gradient, Kind::kOutputGradient, output))
        output_gradients.push_back(output);
    }
  }

  std::vector<Input> inputs;
  std::vector<std::string> outputs;
  std::vector<std::string> output_gradients;

  std::vector<Input> differentiable;
  // For the gradient of a list, a static program takes no shapes from us.
  bool shapes_from_inputs = false;
};

// That of the first input that is on a device, or else the CPU. A static
// program takes all outputs to be there.
phi::Place PlaceOf(paddle::CustomOpKernelContext* context) {
  for (const paddle::Tensor& tensor : *context->AllMutableInput()) {
    if (tensor.initialized() && !tensor.is_cpu() && !tensor.is_gpu_pinned())
      return tensor.place();
  }
  return phi::CPUPlace();
}

void ReadInputs(const std::vector<Input>& inputs,
                const paddle::CustomOpKernelContext& context, Call* call) {
  for (size_t i = 0; i < inputs.size(); ++i) {
    const size_t first = context.InputRangeAt(i).first;
    const size_t count = call->usage().inputs.at(inputs[i].name).size();
    for (size_t entry = first; entry < first + count; ++entry)
      call->Slot(Kind::kInput, inputs[i].name)
          .push_back(call->Keep(Dense(context.InputAt(entry))));
  }
}

// Paddle takes an output for its own, and may overwrite it.
void Publish(phi::DenseTensor result, const phi::Place& place,
             paddle::CustomOpKernelContext* context, size_t index) {
  result.set_layout(phi::DataLayout::NCHW);
  result = MovedTo(result, place);
  const auto is_shared = [&](const paddle::Tensor& other) {
    return other.initialized() && other.is_dense_tensor() &&
           static_cast<const phi::DenseTensor&>(*other.impl())
               .IsSharedBufferWith(result);
  };
  const std::vector<paddle::Tensor>& inputs = *context->AllMutableInput();
  const std::vector<paddle::Tensor>& outputs = *context->AllMutableOutput();
  if (std::any_of(inputs.begin(), inputs.end(), is_shared) ||
      std::any_of(outputs.begin(), outputs.begin() + index, is_shared))
    result = CopyOf(result);
  // The tensor's new memory must not take an input's count of overwrites.
  phi::DenseTensor own;
  own.ShareDataNoCheckWith(result);
  own.set_lod(result.lod());
  paddle::AssignTensorImpl(Wrapped(own), context->MutableOutputAt(index));
}

// A kernel may give an output a shape and no memory, or too little.
bool IsFilled(const phi::DenseTensor& tensor) {
  return tensor.initialized() && tensor.numel() > 0 &&
         tensor.numel() * phi::SizeOf(tensor.dtype()) <= tensor.memory_size();
}

phi::DenseTensor* Only(const std::vector<phi::DenseTensor*>& slot) {
  return slot.empty() ? nullptr : slot.front();
}

// For a result that nobody wants.
phi::DenseTensor Placeholder(const phi::Place& place) {
  return Zeros({1}, phi::DataType::FLOAT32, place);
}

phi::DenseTensor OutputFrom(const phi::DenseTensor* result,
                            const phi::Place& place) {
  if (result == nullptr) return Placeholder(place);
  if (IsFilled(*result)) return *result;
  std::vector<int64_t> dims = common::vectorize(result->dims());
  if (std::any_of(dims.begin(), dims.end(),
                  [](int64_t size) { return size < 0; }))
    dims = {0};
  phi::DenseTensor blank = Zeros(dims, result->dtype(), place);
  blank.set_lod(result->lod());
  return blank;
}

phi::DenseTensor GradientFrom(const phi::DenseTensor& result,
                              const ShapeNotes::Entry& input,
                              const phi::Place& place) {
  if (!IsFilled(result)) return Zeros(input.dims, input.dtype, place);
  if (!phi::IsComplexType(result.dtype()) || phi::IsComplexType(input.dtype))
    return result;
  // As in Paddle 2.2, the gradient of a real input is real.
  return Dense(paddle::experimental::real(Wrapped(result)).cast(input.dtype));
}

// Runs `attempt` on a new call, and if the operator rejects that and may have
// wanted to run in place, on one in which it does.
template <typename Attempt>
void Try(const Operator& op, const Attributes& attributes,
         std::optional<Call>* call, Attempt attempt) {
  try {
    attempt(&call->emplace(op, op.forward, attributes));
  } catch (const std::exception&) {
    if (!*call || !(*call)->HasStartOnDemand()) throw;
    call->emplace(op, op.forward, attributes).ShareOnDemand();
    attempt(&**call);
  }
}

}  // namespace

thread_local std::string build_time_error;

void Forward(const Operator& op, paddle::CustomOpKernelContext* context) {
  const phi::Place place = PlaceOf(context);
  const CurrentDevice device(place);
  ShapeNotes notes;
  std::optional<Call> call;
  Try(op, context->Attrs(), &call, [&](Call* attempt) {
    ReadInputs(op.inputs, *context, attempt);
    for (const Input& input : op.inputs) {
      auto& entries = notes.slots[input.name] = {};
      for (const phi::DenseTensor* each :
           attempt->Slot(Kind::kInput, input.name))
        entries.push_back(ShapeNotes::Of(*each));
    }
    attempt->Run(place);
  });
  for (size_t i = 0; i < op.outputs.size(); ++i) {
    const phi::DenseTensor output =
        OutputFrom(Only(call->Slot(Kind::kOutput, op.outputs[i])), place);
    notes.slots[op.outputs[i]] = {ShapeNotes::Of(output)};
    Publish(output, place, context, i);
  }
  // Left on the CPU where that is allowed, reading them waits for no GPU.
  const Mode mode = call->usage().mode;
  if (mode != Mode::kWithoutGradient)
    Publish(notes.Pack(op), mode == Mode::kStatic ? place : phi::CPUPlace(),
            context, op.outputs.size());
}

void Backward(const Operator& op, paddle::CustomOpKernelContext* context) {
  if (op.gradient.name.empty())
    PADDLE_THROW(
        common::errors::Unimplemented("%s has no gradient in this package: %s.",
                                      op.forward.name, op.missing_gradient));
  const phi::Place place = PlaceOf(context);
  const CurrentDevice device(place);
  Call call(op, op.gradient, context->Attrs());
  const GradientSlots slots(op, call.usage().mode);
  const ShapeNotes notes =
      ShapeNotes::Unpack(op, Dense(context->AllMutableInput()->back()));
  ReadInputs(slots.inputs, *context, &call);
  size_t position = slots.inputs.size();
  const auto next = [&]() -> const paddle::Tensor& {
    return context->InputAt(context->InputRangeAt(position++).first);
  };
  for (const std::string& name : slots.outputs) {
    const paddle::Tensor& output = next();
    if (call.usage().wants_output.at(name))
      call.Slot(Kind::kForwardOutput, name) = {call.Keep(Dense(output))};
  }
  for (const std::string& name : slots.output_gradients) {
    const paddle::Tensor& given = next();
    if (!call.usage().wants_output.at(name)) continue;
    // As in fluid, an output that the loss does not use has a gradient of zero.
    const ShapeNotes::Entry& output = notes.slots.at(name).front();
    phi::DenseTensor* gradient = call.Keep(
        given.initialized() ? Dense(given)
                            : Zeros(output.dims, output.dtype, place));
    gradient->set_lod(output.lod);
    call.Slot(Kind::kOutputGradient, name) = {gradient};
  }
  if (std::any_of(slots.differentiable.begin(), slots.differentiable.end(),
                  [&call](const Input& input) {
                    return !call.Slot(Kind::kInputGradient, input.name).empty();
                  }))
    call.Run(place);

  for (size_t i = 0; i < slots.differentiable.size(); ++i) {
    const std::string& name = slots.differentiable[i].name;
    const auto& results = call.Slot(Kind::kInputGradient, name);
    const auto [first, last] = context->OutputRangeAt(i);
    for (size_t entry = 0; entry < last - first; ++entry) {
      const bool is_made = entry < results.size() && results[entry] != nullptr;
      Publish(is_made ? GradientFrom(*results[entry],
                                     notes.slots.at(name).at(entry), place)
                      : Placeholder(place),
              place, context, first + entry);
    }
  }
}

void RefuseSecondGradient(const Operator& op) {
  PADDLE_THROW(common::errors::Unimplemented(
      "%s has no second gradient in this package, so its gradient cannot be "
      "differentiated.",
      op.forward.name));
}

Description DescribeOutputs(const Operator& op, const Attributes& attributes) {
  std::optional<Call> call;
  try {
    build_time_error.clear();
    Try(op, attributes, &call, [](Call* attempt) {
      for (const auto& [name, entries] : attempt->usage().inputs) {
        for (const Usage::Tensor& entry : entries) {
          phi::DenseTensor* tensor =
              attempt->Keep(phi::DenseTensor(entry.dtype));
          attempt->Slot(Kind::kInput, name)
              .push_back(&tensor->Resize(common::make_ddim(entry.dims)));
        }
      }
      attempt->Describe();
    });
  } catch (const std::exception& error) {
    build_time_error = error.what();
  }
  Description outputs;
  for (const std::string& name : op.outputs) {
    const phi::DenseTensor* output = Only(call->Slot(Kind::kOutput, name));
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
  if (call->usage().mode != Mode::kWithoutGradient) {
    outputs.shapes.push_back({-1});
    outputs.types.push_back(phi::DataType::INT64);
  }
  return outputs;
}

Description DescribeGradients(const Operator& op,
                              const Attributes& attributes) {
  const Usage usage(
      op, paddle::any_cast<const std::vector<int64_t>&>(attributes.back()));
  Description gradients;
  for (const Input& input : GradientSlots(op, usage.mode).differentiable) {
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
              const Callbacks& backward, paddle::KernelFunc second_gradient) {
  using Names = std::vector<std::string>;
  const auto build = [&op](const char* suffix, size_t order, Names inputs,
                           Names outputs, const Callbacks& callbacks) {
    Names attributes;
    for (const Attribute& each : op.attributes)
      attributes.push_back(each.name + ": " + each.type);
    attributes.emplace_back("Usage: std::vector<int64_t>");
    paddle::OpMetaInfoBuilder(op.name + suffix, order)
        .Inputs(std::move(inputs))
        .Outputs(std::move(outputs))
        .Attrs(std::move(attributes))
        .SetKernelFn(callbacks.kernel)
        .SetInferShapeFn(callbacks.shapes)
        .SetInferDtypeFn(callbacks.types);
  };
  const auto gradients_of = [](Names names) {
    for (std::string& name : names) name = paddle::Grad(name);
    return names;
  };
  const auto names_of = [](const std::vector<Input>& inputs) {
    Names names(inputs.size());
    std::transform(inputs.begin(), inputs.end(), names.begin(), PaddleName);
    return names;
  };
  const Names inputs =
      op.inputs.empty() ? Names{kPlaceholder} : names_of(op.inputs);
  Names anchored = inputs;
  anchored.emplace_back(kAnchor);
  build("", 0, inputs, op.outputs, forward);
  if (GradientSlots(op, Mode::kEager).differentiable.empty() ||
      (op.gradient.name.empty() && op.missing_gradient.empty()))
    return build("_static", 0, anchored, op.outputs, forward);

  FunctionsOf(op.forward.name.c_str()).has_gradient = true;
  Names outputs = op.outputs;
  outputs.emplace_back(kNotes);
  for (const auto& [mode, suffix] :
       {std::pair(Mode::kEager, "_eager"), {Mode::kStatic, "_static"}}) {
    const GradientSlots slots(op, mode);
    Names kept = names_of(slots.inputs);
    for (const Names& more :
         {slots.outputs, gradients_of(slots.output_gradients), Names{kNotes}})
      kept.insert(kept.end(), more.begin(), more.end());
    const Names gradients = gradients_of(names_of(slots.differentiable));
    build(suffix, 0, mode == Mode::kStatic ? anchored : inputs, outputs,
          forward);
    build(suffix, 1, kept, gradients,
          slots.shapes_from_inputs ? Callbacks{backward.kernel} : backward);
    // Without one, eager mode takes a second derivative for zero. For a static
    // program, _call.py sees to an error.
    if (mode == Mode::kEager)
      build(suffix, 2, gradients_of(gradients), gradients_of(kept),
            {second_gradient});
  }
}

}  // namespace wrapper::internal
