#include "wrapper/custom_op.h"

#include <algorithm>

#include "wrapper/routes.h"
#include "wrapper/static_layout.h"
#include "wrapper/tensors.h"
#include "wrapper/usage.h"

namespace wrapper::internal {
namespace {

// One call in a program.
class ProgramCall {
 public:
  ProgramCall(const Operator& op, const Given& attributes)
      : usage_(ReadUsage(op, paddle::any_cast<const std::vector<int64_t>&>(
                                 attributes.back()))),
        run_(usage_.declared.run),
        layout_(op, RoomFor(run_)),
        inputs_(AllEntries(run_.inputs)),
        outputs_(AllEntries(run_.outputs)),
        entries_of_outputs_(layout_.EntriesOfOutputs(run_)) {
    run_.attributes = AttributesFrom(op, attributes);
  }

  // What stands for each result of the step. Null for a placeholder.
  Entries Results(Step step) const {
    Entries results;
    if (step == Step::kForward) {
      for (const auto& entry : entries_of_outputs_)
        results.push_back(entry ? outputs_[*entry] : nullptr);
      if (!HasNotes()) return results;
      results.push_back(EmptyVariable());
      results.back()->tensor.Resize({-1}).set_type(phi::DataType::INT64);
      return results;
    }
    Entries shapes = inputs_;
    for (int i = 0; i < 2; ++i)
      shapes.insert(shapes.end(), outputs_.begin(), outputs_.end());
    for (const auto& index : step == Step::kGradient
                                 ? InputEntries(layout_.differentiable)
                                 : GradientSources())
      results.push_back(index ? shapes[*index] : nullptr);
    return results;
  }

  void Forward(Context* context, const phi::Place& place) {
    Run run = WithVariables(run_, [](auto&&...) { return EmptyVariable(); });
    for (size_t i = 0; i < run.inputs.size(); ++i) {
      size_t position = context->InputRangeAt(i).first;
      for (VariablePtr& entry : run.inputs[i].second)
        entry = NewVariable(context->InputAt(position++));
    }
    Execute(run, place);
    FinishOutputs(run, place);
    CheckTypes(run);
    const Entries made = AllEntries(run.outputs);
    size_t position = 0;
    for (const auto& entry : entries_of_outputs_)
      Give(entry ? made[*entry]->tensor : Placeholder(place), position++,
           context);
    if (HasNotes()) Give(MovedTo(PackNotes(run), place), position, context);
  }

  void Backward(Step step, Context* context, const phi::Place& place) {
    const Positions kept = GradientSources();
    const Positions differentiable = InputEntries(layout_.differentiable);
    UnpackNotes(Dense(context->InputAt(kept.size())), run_);
    Entries sources(inputs_.size() + 2 * outputs_.size());
    const auto read = [&](const Positions& positions, size_t first_input,
                          size_t first_source) {
      for (const auto& index : positions) {
        const paddle::Tensor& tensor = context->InputAt(first_input++);
        if (index && tensor.initialized())
          sources.at(first_source + *index) = NewVariable(tensor);
      }
    };
    read(kept, 0, 0);
    const bool is_first = step == Step::kGradient;
    if (!is_first) {
      sources.resize(sources.size() + inputs_.size());
      read(differentiable, kept.size() + 1, sources.size() - inputs_.size());
    }
    const Entries results =
        Gradients(usage_.declared, is_first ? 1 : 2, sources, place);
    const Entries shapes = Results(step);
    size_t position = 0;
    for (const auto& index : is_first ? differentiable : kept) {
      const phi::DenseTensor result =
          !index            ? Placeholder(place)
          : results[*index] ? results[*index]->tensor
                            : ZerosLike(shapes[position]->tensor, place);
      Give(result, position++, context);
    }
  }

 private:
  // Nothing stands for a placeholder.
  using Positions = std::vector<std::optional<size_t>>;

  bool HasNotes() const {
    return usage_.describes_outputs && layout_.has_gradient;
  }

  static void Give(const phi::DenseTensor& tensor, size_t position,
                   Context* context) {
    paddle::AssignTensorImpl(Wrapped(tensor),
                             context->MutableOutputAt(position));
  }

  // The kernels that follow were chosen for the declared types.
  void CheckTypes(const Run& run) const {
    if (!usage_.describes_outputs || run_.op->port) return;
    for (const SlotParameter& slot : FunctionOf(*run_.op).outputs) {
      const Entries& declared = EntriesOf(run_.outputs, slot.name);
      for (size_t i = 0; i < declared.size(); ++i) {
        const phi::DenseTensor& made =
            EntriesOf(run.outputs, slot.name).at(i)->tensor;
        if (made.numel() == 0 || made.dtype() == declared[i]->tensor.dtype())
          continue;
        PADDLE_THROW(common::errors::InvalidArgument(
            "%s gave an output of type %s, and the program expects %s. Call it "
            "with output_dtypes={\"%s\": \"%s\"}.",
            run_.type, made.dtype(), declared[i]->tensor.dtype(),
            slot.parameter, made.dtype()));
      }
    }
  }

  Positions InputEntries(const std::vector<size_t>& slots) const {
    Positions positions;
    size_t position = 0;
    for (size_t slot = 0; slot < run_.inputs.size(); ++slot) {
      const size_t count = run_.inputs[slot].second.size();
      if (std::count(slots.begin(), slots.end(), slot) > 0) {
        if (count == 0) positions.emplace_back();
        for (size_t i = 0; i < count; ++i) positions.emplace_back(position + i);
      }
      position += count;
    }
    return positions;
  }

  // For each tensor that the gradient takes before the notes, its place among
  // the sources of Gradients().
  Positions GradientSources() const {
    Positions positions = InputEntries(layout_.kept_inputs);
    const auto add = [&](const std::vector<size_t>& chosen, size_t first) {
      for (const size_t output : chosen) {
        const auto& entry = entries_of_outputs_[output];
        positions.push_back(entry ? std::optional(first + *entry) : entry);
      }
    };
    add(layout_.kept_outputs, inputs_.size());
    add(layout_.output_gradients, inputs_.size() + outputs_.size());
    return positions;
  }

  Usage usage_;
  Run& run_;
  StaticLayout layout_;
  Entries inputs_;
  Entries outputs_;
  Positions entries_of_outputs_;
};

using PaddleNames = std::vector<std::string>;

PaddleNames Joined(std::initializer_list<PaddleNames> parts) {
  PaddleNames all;
  for (const PaddleNames& part : parts)
    all.insert(all.end(), part.begin(), part.end());
  return all;
}

PaddleNames Chosen(const PaddleNames& names, const std::vector<size_t>& indices,
                   const char* suffix = "") {
  PaddleNames chosen;
  chosen.reserve(indices.size());
  for (const size_t index : indices) chosen.push_back(names[index] + suffix);
  return chosen;
}

PaddleNames Numbered(const char* stem, size_t count) {
  PaddleNames names;
  names.reserve(count);
  for (size_t i = 0; i < count; ++i) names.push_back(stem + std::to_string(i));
  return names;
}

}  // namespace

void RunInProgram(const Operator& op, Step step, Context* context) {
  const phi::Place place = PlaceOf(*context->AllMutableInput());
  const CurrentDevice device(place);
  ProgramCall call(op, context->Attrs());
  if (step == Step::kForward) return call.Forward(context, place);
  call.Backward(step, context, place);
}

Shapes ShapesInProgram(const Operator& op, Step step, const Given& attributes) {
  Shapes shapes;
  for (const VariablePtr& result : ProgramCall(op, attributes).Results(step))
    shapes.push_back(result ? common::vectorize(result->tensor.dims())
                            : std::vector<int64_t>{1});
  return shapes;
}

Types TypesInProgram(const Operator& op, Step step, const Given& attributes) {
  Types types;
  for (const VariablePtr& result : ProgramCall(op, attributes).Results(step))
    types.push_back(result && result->tensor.dtype() != phi::DataType::UNDEFINED
                        ? result->tensor.dtype()
                        : phi::DataType::FLOAT32);
  return types;
}

void RegisterForPrograms(const Operator& op, const Callbacks& forward,
                         const Callbacks& gradient, const Callbacks& second) {
  const Function& function = FunctionOf(op);
  // A program drops what gives no result.
  if (function.outputs.empty()) return;
  PaddleNames attributes;
  for (const AttributeParameter& each : function.attributes)
    attributes.push_back(each.parameter + ": " + CustomType(each));
  attributes.emplace_back("Usage: std::vector<int64_t>");
  const auto build = [&attributes](std::string name, size_t order,
                                   PaddleNames taken, PaddleNames given,
                                   const Callbacks& callbacks) {
    paddle::OpMetaInfoBuilder(std::move(name), order)
        .Inputs(std::move(taken))
        .Outputs(std::move(given))
        .Attrs(PaddleNames(attributes))
        .SetKernelFn(callbacks.kernel)
        .SetInferShapeFn(callbacks.shapes)
        .SetInferDtypeFn(callbacks.types);
  };
  PaddleNames inputs;
  for (const SlotParameter& each : function.inputs)
    inputs.push_back(each.is_list ? paddle::Vec(each.parameter)
                                  : each.parameter);
  // Paddle wants at least one.
  if (inputs.empty()) inputs.emplace_back("Placeholder");
  const auto is_list = [](const SlotParameter& each) { return each.is_list; };
  std::vector<size_t> rooms(std::begin(kRoomsForEntries),
                            std::end(kRoomsForEntries));
  if (std::none_of(function.outputs.begin(), function.outputs.end(), is_list)) {
    rooms = {0};
    // As models that were saved with the package format 2 have it.
    build(CustomName(op.name + "_op"), 0, inputs, StaticLayout(op, 0).outputs,
          forward);
  }

  for (const size_t room : rooms) {
    const StaticLayout layout(op, room);
    const PaddleNames& outputs = layout.outputs;
    const PaddleNames notes(layout.has_gradient ? 1 : 0, "Notes");
    // The anchor keeps each call from being folded into a constant or merged
    // with another.
    build(layout.name, 0, Joined({inputs, {"Anchor"}}),
          Joined({outputs, notes}), forward);
    if (!layout.has_gradient) continue;
    const PaddleNames kept =
        Joined({Chosen(inputs, layout.kept_inputs),
                Chosen(outputs, layout.kept_outputs),
                Chosen(outputs, layout.output_gradients, "@GRAD"), notes});
    build(layout.name, 1, kept, Chosen(inputs, layout.differentiable, "@GRAD"),
          layout.differentiates_list ? Callbacks{gradient.kernel} : gradient);
    // Without one, a second derivative raises an error: see _programs.py.
    if (std::any_of(function.inputs.begin(), function.inputs.end(), is_list))
      continue;
    // A program learns from the first what is differentiable, and runs the
    // other.
    build(layout.name, 2,
          Joined({kept, Chosen(inputs, layout.differentiable, "@GRAD@GRAD")}),
          Joined({Chosen(inputs, layout.kept_inputs, "@GRAD@NEW"),
                  Chosen(outputs, layout.kept_outputs, "@GRAD@NEW"),
                  Chosen(outputs, layout.output_gradients, "@GRAD@GRAD")}),
          second);
    build(layout.name + "_second", 0,
          Numbered("In", kept.size() + layout.differentiable.size()),
          Numbered("Out", kept.size() - notes.size()), second);
  }
}

}  // namespace wrapper::internal
