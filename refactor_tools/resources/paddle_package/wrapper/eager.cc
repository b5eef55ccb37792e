#include "wrapper/eager.h"

#include <algorithm>
#include <array>

#include "paddle/phi/api/ext/op_meta_info.h"
#include "wrapper/gradient.h"
#include "wrapper/registration.h"
#include "wrapper/routes.h"
#include "wrapper/tensors.h"

namespace wrapper {
namespace {

using python::Object;
using python::Objects;
using Indices = std::vector<size_t>;

// What a node of autograd's graph stands for: the gradient that follows the one
// of `order`. Indices are those of Gradients()'s sources and results.
struct Node {
  std::shared_ptr<const Record> record;
  // Zero for the forward run.
  int order = 0;
  // How many sources and results that gradient has in all.
  size_t source_count = 0;
  size_t result_count = 0;
  // For each input and each output of the node's kernel.
  Indices sources;
  Indices results;
};
using NodePtr = std::shared_ptr<const Node>;

// The tensors of a custom operator that joins results to the graph. Autograd
// keeps the first of each kind for the backward pass.
struct Joint {
  Objects inputs;
  size_t kept_inputs = 0;
  Entries outputs;
  size_t kept_outputs = 0;
  NodePtr node;
};
thread_local const Joint* current_joint = nullptr;

// Paddle gives the attributes, as they are after this, to the backward kernels.
// So the node lives exactly as long as the graph.
void HandOver(paddle::CustomOpKernelContext* context) {
  for (size_t i = 0; i < current_joint->outputs.size(); ++i)
    paddle::AssignTensorImpl(Wrapped(current_joint->outputs[i]->tensor),
                             context->MutableOutputAt(i));
  const_cast<paddle::any&>(context->Attrs().front()) = current_joint->node;
}

const Node& NodeOf(const paddle::CustomOpKernelContext& context) {
  return *paddle::any_cast<const NodePtr&>(context.Attrs().front());
}

// An output that the loss does not use has no gradient.
VariablePtr SourceFrom(const paddle::Tensor& tensor) {
  return tensor.defined() && tensor.dtype() != phi::DataType::UNDEFINED
             ? NewVariable(tensor)
             : nullptr;
}

// Paddle wants a tensor for each, also for one that it then drops.
void GiveGradients(const Entries& results, const Indices& chosen,
                   const Entries& shapes, const phi::Place& place,
                   paddle::CustomOpKernelContext* context) {
  for (size_t i = 0; i < chosen.size(); ++i) {
    const VariablePtr& result = results.at(chosen[i]);
    const VariablePtr& like = shapes.at(chosen[i]);
    paddle::AssignTensorImpl(Wrapped(result ? result->tensor
                                     : like ? ZerosLike(like->tensor, place)
                                            : Placeholder(place)),
                             context->MutableOutputAt(i));
  }
}

void Backward(paddle::CustomOpKernelContext* context) {
  const Node& node = NodeOf(*context);
  const phi::Place place = PlaceOf(*context->AllMutableInput());
  const CurrentDevice device(place);
  Entries sources(node.source_count);
  for (size_t i = 0; i < node.sources.size(); ++i)
    sources[node.sources[i]] = SourceFrom(context->InputAt(i));
  GiveGradients(Gradients(*node.record, node.order + 1, sources, place),
                node.results,
                node.order == 0 ? AllEntries(node.record->run.inputs) : sources,
                place, context);
}

Objects Join(const Joint& joint);

// Paddle's graph of a custom operator ends with the second gradient, and would
// take a third derivative for zero. So the results get a node of their own.
// `positions` says which source each input of the kernel is.
void JoinSecondGradient(const Node& node, const Indices& positions,
                        const Entries& sources,
                        paddle::CustomOpKernelContext* context) {
  const python::Interpreter interpreter;
  Joint joint;
  Node next{node.record, node.order + 2, sources.size() + node.source_count,
            sources.size()};
  for (size_t i = 0; i < positions.size(); ++i) {
    if (!sources[positions[i]]) continue;
    joint.inputs.push_back(python::FromTensor(context->InputAt(i)));
    next.results.push_back(positions[i]);
  }
  joint.kept_inputs = joint.inputs.size();
  next.sources = next.results;
  std::vector<paddle::Tensor*> targets;
  for (size_t i = 0; i < node.sources.size(); ++i) {
    paddle::Tensor* output = context->MutableOutputAt(i);
    if (!IsFloatingOrComplex(output->dtype())) continue;
    joint.outputs.push_back(NewVariable(*output));
    targets.push_back(output);
    next.sources.push_back(sources.size() + node.sources[i]);
  }
  if (targets.empty()) return;
  joint.node = std::make_shared<Node>(std::move(next));
  const Objects joined = Join(joint);
  for (size_t i = 0; i < targets.size(); ++i)
    *targets[i] = paddle::pybind::CastPyArg2Tensor(joined.at(i).get(), 0);
}

void SecondBackward(paddle::CustomOpKernelContext* context) {
  const Node& node = NodeOf(*context);
  const phi::Place place = PlaceOf(*context->AllMutableInput());
  const CurrentDevice device(place);
  Indices positions = node.sources;
  for (const size_t result : node.results)
    positions.push_back(node.source_count + result);
  Entries sources(node.source_count + node.result_count);
  for (size_t i = 0; i < positions.size(); ++i)
    sources[positions[i]] = SourceFrom(context->InputAt(i));
  GiveGradients(Gradients(*node.record, node.order + 2, sources, place),
                node.sources, sources, place, context);
  JoinSecondGradient(node, positions, sources, context);
}

// A registration fixes how many tensors there are and which are kept, so each
// such layout is registered when it is first needed.
Object RegisterJoint(const std::array<size_t, 4>& layout) {
  using Names = std::vector<std::string>;
  const auto [inputs, kept_inputs, outputs, kept_outputs] = layout;
  const std::string name = CustomName(paddle::string::Sprintf(
      "joint_%d_%d_%d_%d", inputs, kept_inputs, outputs, kept_outputs));
  const auto add = [](const char* stem, size_t count, const char* suffix,
                      Names names = {}) {
    for (size_t i = 0; i < count; ++i)
      names.push_back(stem + std::to_string(i) + suffix);
    return names;
  };
  const auto build = [&name](size_t order, Names taken, Names given,
                             paddle::KernelFunc kernel) {
    paddle::OpMetaInfoBuilder(std::string(name), order)
        .Inputs(std::move(taken))
        .Outputs(std::move(given))
        .Attrs({"Node: bool"})
        .SetKernelFn(kernel);
  };
  const Names first =
      add("Out", outputs, "@GRAD",
          add("Out", kept_outputs, "", add("In", kept_inputs, "")));
  build(0, add("In", inputs, ""), add("Out", outputs, ""), HandOver);
  build(1, first, add("In", inputs, "@GRAD"), Backward);
  build(2, add("In", inputs, "@GRAD@GRAD", first),
        add("Out", outputs, "@GRAD@GRAD",
            add("Out", kept_outputs, "@GRAD@NEW",
                add("In", kept_inputs, "@GRAD@NEW"))),
        SecondBackward);
  MakeKnownToDynamicMode(name);
  return python::FromValue(name);
}

Objects Join(const Joint& joint) {
  // The GIL guards it.
  static auto& names = *new std::map<std::array<size_t, 4>, Object>;
  const std::array layout = {joint.inputs.size(), joint.kept_inputs,
                             joint.outputs.size(), joint.kept_outputs};
  if (names.count(layout) == 0) names.emplace(layout, RegisterJoint(layout));
  Objects arguments;
  arguments.reserve(joint.inputs.size() + 2);
  arguments.push_back(python::Share(names.at(layout).get()));
  for (const Object& input : joint.inputs)
    arguments.push_back(python::Share(input.get()));
  arguments.push_back(python::FromValue(true));
  current_joint = &joint;
  return python::Items(python::CallHelper("run_custom_operator",
                                          python::Tuple(std::move(arguments)))
                           .get());
}

// For each input entry. Empty if no gradient is wanted.
std::vector<bool> WantedGradients(const Run& run, const Objects& inputs) {
  static PyObject* const stop_gradient =
      PyUnicode_InternFromString("stop_gradient");
  std::vector<bool> wanted;
  if (run.op->gradient.kind == Gradient::Kind::kNone) return wanted;
  size_t position = 0;
  for (const auto& [slot, entries] : run.inputs) {
    for (size_t end = position + entries.size(); position < end; ++position) {
      if (python::Own(PyObject_GetAttr(inputs[position].get(), stop_gradient))
                  .get() == &_Py_TrueStruct ||
          !HasGradientFor(*run.op, slot))
        continue;
      wanted.resize(inputs.size());
      wanted[position] = true;
    }
  }
  if (!wanted.empty() &&
      python::CallHelper("is_grad_enabled", python::Tuple({})).get() !=
          &_Py_TrueStruct)
    wanted.clear();
  return wanted;
}

// The positions of the entries, those of the slots that are kept first. Returns
// how many those are.
template <typename IsKept, typename IsTaken>
size_t KeptFirst(const Slots& slots, IsKept is_kept, IsTaken is_also_taken,
                 Indices* positions) {
  size_t kept = 0;
  size_t position = 0;
  for (const auto& [slot, entries] : slots) {
    const bool keeps = !entries.empty() && is_kept(slot);
    for (const VariablePtr& entry : entries) {
      if (entry && keeps) {
        positions->insert(positions->begin() + static_cast<ptrdiff_t>(kept++),
                          position);
      } else if (entry && is_also_taken(position)) {
        positions->push_back(position);
      }
      ++position;
    }
  }
  return kept;
}

void JoinForward(const Run& run, const Objects& inputs,
                 std::vector<bool> wanted, const Entries& outputs,
                 Objects* results) {
  const Operator& op = *run.op;
  Joint joint;
  Node node{nullptr, 0, inputs.size() + 2 * outputs.size(), inputs.size()};
  joint.kept_inputs = KeptFirst(
      run.inputs, [&op](const auto& slot) { return ReadsInput(op, slot); },
      [&wanted](size_t position) { return wanted[position]; }, &node.results);
  Indices order;
  joint.kept_outputs = KeptFirst(
      run.outputs, [&op](const auto& slot) { return ReadsOutput(op, slot); },
      [](size_t) { return true; }, &order);
  if (order.empty()) return;
  for (const size_t position : node.results) {
    PyObject* input = inputs[position].get();
    // Without its history, an input that has no gradient gets none.
    joint.inputs.push_back(
        wanted[position]
            ? python::Share(input)
            : python::FromTensor(paddle::Tensor(
                  paddle::pybind::CastPyArg2Tensor(input, 0).impl())));
  }
  node.sources.assign(
      node.results.begin(),
      node.results.begin() + static_cast<ptrdiff_t>(joint.kept_inputs));
  for (size_t i = 0; i < joint.kept_outputs; ++i)
    node.sources.push_back(inputs.size() + order[i]);
  for (const size_t position : order) {
    joint.outputs.push_back(outputs[position]);
    node.sources.push_back(inputs.size() + outputs.size() + position);
  }
  node.record = std::make_shared<Record>(RecordOf(run, std::move(wanted)));
  joint.node = std::make_shared<Node>(std::move(node));
  Objects joined = Join(joint);
  for (size_t i = 0; i < order.size(); ++i)
    (*results)[order[i]] = std::move(joined[i]);
}

phi::Place PlaceOfInputs(const Objects& inputs) {
  std::vector<paddle::Tensor> tensors;
  const auto add = [&tensors](const Object& each) {
    const paddle::Tensor& tensor =
        paddle::pybind::CastPyArg2Tensor(each.get(), 0);
    if (tensor.initialized() && !tensor.is_cpu()) tensors.push_back(tensor);
  };
  std::for_each(inputs.begin(), inputs.end(), add);
  if (inputs.empty()) add(python::CallHelper("placeholder", python::Tuple({})));
  return PlaceOf(tensors);
}

}  // namespace

Objects RunEagerly(const Run& run, const Objects& inputs) {
  const phi::Place place = PlaceOfInputs(inputs);
  {
    const CurrentDevice device(place);
    Execute(run, place);
    FinishOutputs(run, place);
  }
  const Entries outputs = AllEntries(run.outputs);
  Objects results(outputs.size());
  if (std::vector<bool> wanted = WantedGradients(run, inputs); !wanted.empty())
    JoinForward(run, inputs, std::move(wanted), outputs, &results);
  for (size_t i = 0; i < outputs.size(); ++i) {
    if (results[i]) continue;
    results[i] = outputs[i] ? python::FromTensor(Wrapped(outputs[i]->tensor))
                            : python::None();
  }
  return results;
}

}  // namespace wrapper
