// The functions that python/_library.py gets from this library.
#include <cstdlib>

#include "paddle/phi/core/generator.h"
#include "wrapper/checks.h"
#include "wrapper/custom_op.h"
#include "wrapper/eager.h"
#include "wrapper/emulated_ports.h"
#include "wrapper/emulation.h"
#include "wrapper/errors.h"
#include "wrapper/originals.h"
#include "wrapper/registration.h"
#include "wrapper/routes.h"
#include "wrapper/shadow.h"
#include "wrapper/static_layout.h"
#include "wrapper/usage.h"

namespace wrapper::python {
namespace {

using Words = PyObject* const*;

const Operator& OperatorNamed(PyObject* name) {
  const Operator* op = FindOperator(Text(name));
  if (op == nullptr)
    PADDLE_THROW(common::errors::NotFound("%s has no operator %s.", kPackage,
                                          std::string(Text(name))));
  return *op;
}

// False for what is no tensor, or one without dimensions.
bool AddInput(PyObject* given, Entries* entries, Objects* tensors) {
  if (!paddle::pybind::PyCheckTensor(given)) return false;
  const paddle::Tensor& tensor = paddle::pybind::CastPyArg2Tensor(given, 0);
  if (!tensor.defined() || tensor.dims().size() == 0) return false;
  entries->push_back(NewVariable(tensor));
  tensors->push_back(Share(given));
  return true;
}

bool ReadInputs(const Function& function, Words* words, Run* run,
                Objects* tensors) {
  run->inputs.reserve(function.inputs.size());
  for (const SlotParameter& input : function.inputs) {
    PyObject* given = *(*words)++;
    Entries& entries = run->inputs.emplace_back(input.name, 0).second;
    if (input.is_list && IsSequence(given)) {
      for (const Object& item : Items(given)) {
        if (!AddInput(item.get(), &entries, tensors)) return false;
      }
    } else if (given != &_Py_NoneStruct &&
               !AddInput(given, &entries, tensors)) {
      return false;
    }
    if (entries.empty() && !input.is_optional) return false;
  }
  return true;
}

bool ReadAttributes(const Function& function, Words* words, Run* run) {
  auto attributes = std::make_shared<Attributes>();
  attributes->reserve(function.attributes.size());
  for (const AttributeParameter& each : function.attributes) {
    std::optional<hosted::Value> value = ValueOf(*(*words)++, each.type);
    if (!value) return false;
    attributes->emplace_back(each.name, std::move(*value));
  }
  run->attributes = std::move(attributes);
  return true;
}

bool ReadOutputs(const Function& function, Words* words, Run* run) {
  run->outputs.reserve(function.outputs.size());
  for (const SlotParameter& output : function.outputs) {
    int count = 1;
    if (output.is_list || output.is_optional) {
      const auto given = ValueOf(*(*words)++, output.is_list ? "int" : "bool");
      if (!given) return false;
      count = output.is_list ? std::get<int>(*given)
                             : static_cast<int>(std::get<bool>(*given));
    }
    if (count < 0) return false;
    Entries& entries = run->outputs.emplace_back(output.name, count).second;
    std::generate(entries.begin(), entries.end(), EmptyVariable);
  }
  return true;
}

// call(name, *the function's arguments) gives its result, or a tuple of them.
// It gives NotImplemented unless each argument has its very type.
Object Call(Words words) {
  const Operator& op = OperatorNamed(*words++);
  const Function& function = FunctionOf(op);
  Run run{op.name, &op};
  Objects tensors;
  if (!ReadInputs(function, &words, &run, &tensors) ||
      !ReadAttributes(function, &words, &run) ||
      !ReadOutputs(function, &words, &run))
    return Share(&_Py_NotImplementedStruct);
  Objects entries = RunEagerly(run, tensors);
  auto next = std::make_move_iterator(entries.begin());
  Objects results;
  for (size_t i = 0; i < function.outputs.size(); ++i) {
    const auto count = static_cast<ptrdiff_t>(run.outputs[i].second.size());
    results.push_back(function.outputs[i].is_list ? List({next, next + count})
                      : count > 0                 ? *next
                                                  : None());
    next += count;
  }
  if (results.size() == 1) return std::move(results.front());
  return results.empty() ? None() : Tuple(std::move(results));
}

// call_by_slots(name, [(slot, tensors)], [(name, type, value)], [(slot, whether
// each entry is wanted)]) gives the entries of all outputs. With it `fluid2phi
// verify` reaches the operators that have no function.
Object CallBySlots(Words words) {
  const Operator& op = OperatorNamed(words[0]);
  Run run{op.name, &op};
  Objects tensors;
  for (const Object& slot : Items(words[1])) {
    const Objects pair = Items(slot.get());
    Entries& entries =
        run.inputs.emplace_back(Text(pair.at(0).get()), 0).second;
    for (const Object& item : Items(pair.at(1).get()))
      AddInput(item.get(), &entries, &tensors);
  }
  auto attributes = std::make_shared<Attributes>();
  for (const Object& attribute : Items(words[2])) {
    const Objects parts = Items(attribute.get());
    if (auto value =
            ValueOf(parts.at(2).get(), std::string(Text(parts.at(1).get()))))
      attributes->emplace_back(Text(parts.at(0).get()), std::move(*value));
  }
  run.attributes = std::move(attributes);
  for (const Object& slot : Items(words[3])) {
    const Objects pair = Items(slot.get());
    Entries& entries =
        run.outputs.emplace_back(Text(pair.at(0).get()), 0).second;
    for (const Object& wanted : Items(pair.at(1).get()))
      entries.push_back(Integer(wanted.get()) != 0 ? EmptyVariable() : nullptr);
  }
  return List(RunEagerly(run, tensors));
}

Object SlotsText(const std::vector<SlotParameter>& slots) {
  Objects all;
  for (const SlotParameter& each : slots)
    all.push_back(TupleOf(FromValue(each.name), FromValue(each.parameter),
                          FromValue(each.is_list),
                          FromValue(each.is_optional)));
  return Tuple(std::move(all));
}

// signature(name) gives the members of its Function.
Object Signature(Words words) {
  const Function& function = FunctionOf(OperatorNamed(words[0]));
  Objects attributes;
  for (const AttributeParameter& each : function.attributes)
    attributes.push_back(TupleOf(
        FromValue(each.name), FromValue(each.parameter), FromValue(each.type)));
  return TupleOf(SlotsText(function.inputs), Tuple(std::move(attributes)),
                 SlotsText(function.outputs));
}

// operators() gives for each its name, whether it has a function, a port, and
// both a port and an original, and the name of the operator whose gradient it
// is, if any.
Object AllOperators(Words /*words*/) {
  Objects all;
  for (const auto& [name, op] : Operators())
    all.push_back(TupleOf(FromValue(name), FromValue(op->function.has_value()),
                          FromValue(op->port.has_value()),
                          FromValue(HasBothVersions(*op)),
                          FromValue(op->forward)));
  return List(std::move(all));
}

Run RunOfUsage(const Operator& op, PyObject* usage) {
  std::vector<int64_t> numbers;
  for (const Object& each : Items(usage))
    numbers.push_back(Integer(each.get()));
  return ReadUsage(op, numbers).declared.run;
}

// describe(name, usage, *attributes) gives the last part of the usage.
Object DescribeOutputs(Words words) {
  const Operator& op = OperatorNamed(*words++);
  Run run = RunOfUsage(op, *words++);
  if (!ReadAttributes(FunctionOf(op), &words, &run))
    return Share(&_Py_NotImplementedStruct);
  Describe(run);
  return FromValue(OutputNumbers(run));
}

// static_layout(name, usage) gives the custom operator's name, its outputs but
// the notes, which entry each of them is or -1, and whether it has a gradient.
Object LayoutOfCall(Words words) {
  const Operator& op = OperatorNamed(words[0]);
  const Run run = RunOfUsage(op, words[1]);
  const StaticLayout layout(op, RoomFor(run));
  std::vector<int> entries;
  for (const auto& entry : layout.EntriesOfOutputs(run))
    entries.push_back(entry ? static_cast<int>(*entry) : -1);
  return TupleOf(FromValue(layout.name), FromValue(layout.outputs),
                 FromValue(entries), FromValue(layout.has_gradient));
}

// has_kernel(name, number of a data type)
Object HasKernelFor(Words words) {
  return FromValue(HasKernel(OperatorNamed(words[0]),
                             static_cast<phi::DataType>(Integer(words[1]))));
}

// default(name, attribute) gives what the OpMaker computes, or None.
Object DefaultOf(Words words) {
  const Operator& op = OperatorNamed(words[0]);
  const std::string attribute(Text(words[1]));
  const auto& ported = ChecksOf(op.name).defaults;
  if (ported.count(attribute) > 0) return FromValue(ported.at(attribute)());
  if (!IsHosted(op)) return None();
  for (const auto& [name, value] : RuntimeOf(op).Defaults(op.name)) {
    if (name == attribute) return FromValue(value);
  }
  return None();
}

// register_for_programs(names of the operators that take their fluid name)
Object RegisterOperators(Words words) {
  for (const Object& name : Items(words[0]))
    TakeFluidName(OperatorNamed(name.get()));
  MakeKnownToPrograms();
  return None();
}

// set_route(name, number of a Route)
Object ChangeRoute(Words words) {
  SetRoute(OperatorNamed(words[0]), static_cast<Route>(Integer(words[1])));
  return None();
}

// set_shadow_options(rate, tolerance)
Object ChangeShadowOptions(Words words) {
  SetShadowOptions(PyFloat_AsDouble(words[0]), PyFloat_AsDouble(words[1]));
  return None();
}

// shadow_tallies() gives for each operator its name and its ShadowTally.
Object Tallies(Words /*words*/) {
  Objects all;
  for (const auto& [name, tally] : ShadowTallies())
    all.push_back(TupleOf(
        FromValue(name), FromValue(tally.runs), FromValue(tally.agreements),
        FromValue(tally.disagreements), FromValue(tally.inconclusive),
        FromValue(tally.first_difference)));
  return List(std::move(all));
}

// Exceptions get the classes that Paddle gives them.
template <Object (*kFunction)(Words)>
PyObject* Guarded(PyObject* /*module*/, Words words, ssize_t /*count*/) {
  try {
    return kFunction(words).release();
  } catch (...) {
    if (PyErr_Occurred() == nullptr)
      paddle::pybind::ThrowExceptionToPython(CurrentErrorForPaddle());
    return nullptr;
  }
}

}  // namespace

#define FOR_PYTHON extern "C" [[gnu::visibility("default")]]

// Adds the functions to `module`. `helpers` has those that the library calls.
FOR_PYTHON void AddFunctions(PyObject* module, PyObject* helpers) {
  static PyMethodDef functions[] = {
      {"call", Guarded<Call>},
      {"call_by_slots", Guarded<CallBySlots>},
      {"signature", Guarded<Signature>},
      {"operators", Guarded<AllOperators>},
      {"describe", Guarded<DescribeOutputs>},
      {"static_layout", Guarded<LayoutOfCall>},
      {"has_kernel", Guarded<HasKernelFor>},
      {"default", Guarded<DefaultOf>},
      {"register_for_programs", Guarded<RegisterOperators>},
      {"set_route", Guarded<ChangeRoute>},
      {"set_shadow_options", Guarded<ChangeShadowOptions>},
      {"shadow_tallies", Guarded<Tallies>},
      {nullptr, nullptr}};
  SetHelpers(helpers);
  AddEmulatedKernels();
  PyModule_AddFunctions(module, functions);
}

// For `fluid2phi verify`: starts the random numbers as the original's start.
FOR_PYTHON void SeedAsFluid(uint64_t seed) {
  phi::GetCPURandomEngine(0)->seed(seed);
  std::srand(seed);
  FixSeedOfEmulatedGpu(seed);
}

}  // namespace wrapper::python
