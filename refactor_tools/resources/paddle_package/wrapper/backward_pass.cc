#include "wrapper/backward_pass.h"

#include <algorithm>

#include "paddle/phi/core/utils/data_type.h"
#include "wrapper/originals.h"
#include "wrapper/routes.h"
#include "wrapper/tensors.h"

namespace wrapper {
namespace {

constexpr char kGradientSuffix[] = "@GRAD";
constexpr char kEmptyName[] = "@EMPTY@";

using Names = std::map<std::string, std::vector<std::string>>;
using Scope = std::map<std::string, VariablePtr>;

// Gives each entry a name, and adds it to `scope`.
Names Named(const char* side, const Slots& slots, Scope* scope) {
  Names names;
  for (const auto& [slot, entries] : slots) {
    std::vector<std::string>& own = names[slot];
    for (const VariablePtr& entry : entries) {
      own.push_back(entry ? side + std::to_string(scope->size()) : kEmptyName);
      if (entry) (*scope)[own.back()] = entry;
    }
  }
  return names;
}

bool HasName(const Names& slots, const std::string& name) {
  return std::any_of(slots.begin(), slots.end(), [&name](const auto& slot) {
    return std::count(slot.second.begin(), slot.second.end(), name) > 0;
  });
}

// A maker leaves an ordinary operator's defaults to its OpMaker.
std::shared_ptr<Attributes> WithDefaults(const hosted::Description& made) {
  const Operator* op = FindOperator(made.type);
  return std::make_shared<Attributes>(
      op != nullptr && op->function && IsHosted(*op)
          ? RuntimeOf(*op).Checked(made.type, made.attributes)
          : made.attributes);
}

template <typename Test>
bool AnyEntry(const Slots& slots, Test test) {
  return std::any_of(slots.begin(), slots.end(), [&test](const auto& slot) {
    return std::any_of(slot.second.begin(), slot.second.end(), test);
  });
}

}  // namespace

void BackwardPass::Want(const VariablePtr& variable) {
  if (variable) wanted_.insert(variable);
}

void BackwardPass::WantIfContinuous(const VariablePtr& variable) {
  if (variable && IsFloatingOrComplex(variable->tensor.dtype())) Want(variable);
}

void BackwardPass::Add(const VariablePtr& variable, VariablePtr gradient) {
  if (!variable || !gradient || !IsFilled(gradient->tensor)) return;
  const phi::DataType dtype = variable->tensor.dtype();
  // As in Paddle 2.2, the gradient of a real input is real.
  if (phi::IsComplexType(gradient->tensor.dtype()) &&
      !phi::IsComplexType(dtype)) {
    gradient = Apply("cast", {{"X", {Apply("real", {{"X", {gradient}}})}}},
                     {{"out_dtype", phi::TransToProtoVarType(dtype)}});
  }
  VariablePtr& sum = gradients_[variable];
  sum = sum ? Apply("sum", {{"X", {sum, gradient}}}) : gradient;
}

VariablePtr BackwardPass::GradientOf(const VariablePtr& variable) const {
  const auto found = gradients_.find(variable);
  return found != gradients_.end() ? found->second : nullptr;
}

void BackwardPass::Sweep(const Tape& runs) {
  const auto is_wanted = [this](const VariablePtr& each) {
    return IsWanted(each);
  };
  for (const Run& run : runs) {
    if (!AnyEntry(run.inputs, is_wanted)) continue;
    for (const VariablePtr& output : AllEntries(run.outputs))
      WantIfContinuous(output);
  }
  const auto has_gradient = [this](const VariablePtr& each) {
    return gradients_.count(each) > 0;
  };
  for (auto run = runs.rbegin(); run != runs.rend(); ++run) {
    // The first gradient is what autograd asked for, even of empty outputs.
    if (AnyEntry(run->inputs, is_wanted) &&
        (order_ == 1 || AnyEntry(run->outputs, has_gradient)))
      Differentiate(*run);
  }
}

VariablePtr BackwardPass::OutputGradient(const VariablePtr& output) const {
  const phi::DenseTensor& tensor = output->tensor;
  VariablePtr gradient = GradientOf(output);
  if (!gradient) gradient = NewVariable(ZerosLike(tensor, place_));
  gradient->tensor.set_lod(tensor.lod());
  return gradient;
}

void BackwardPass::Differentiate(const Run& run) {
  if (run.op == nullptr) return DifferentiatePaddles(run);
  const Gradient& gradient = run.op->gradient;
  switch (gradient.kind) {
    case Gradient::Kind::kNone:
      return;
    case Gradient::Kind::kPassedOn:
      // An original may read any attribute, and only the maker has them all.
      return MayRunOriginal(*FindOperator(gradient.text), place_)
                 ? RunGradMaker(run)
                 : PassOn(run);
    case Gradient::Kind::kHosted:
      return RunGradMaker(run);
    case Gradient::Kind::kMissing:
      Refuse(gradient.text);
  }
}

void BackwardPass::PassOn(const Run& run) {
  using From = Gradient::Link::From;
  const Gradient& gradient = run.op->gradient;
  Run made{gradient.text, FindOperator(gradient.text), {}, {}, run.attributes};
  std::vector<std::pair<VariablePtr, VariablePtr>> results;
  for (const auto& [slot, from, origin] : gradient.links) {
    const bool of_input = from == From::kInput || from == From::kInputGradient;
    Entries entries = EntriesOf(of_input ? run.inputs : run.outputs, origin);
    if (from != From::kInputGradient) {
      for (VariablePtr& entry : entries) {
        if (entry && from == From::kOutputGradient)
          entry = OutputGradient(entry);
      }
      made.inputs.emplace_back(slot, std::move(entries));
      continue;
    }
    const size_t before = results.size();
    for (VariablePtr& entry : entries) {
      entry = IsWanted(entry)
                  ? results.emplace_back(entry, EmptyVariable()).second
                  : nullptr;
    }
    if (results.size() > before)
      made.outputs.emplace_back(slot, std::move(entries));
  }
  if (results.empty()) return;
  RunAndNote(std::move(made));
  for (const auto& [input, result] : results) Add(input, result);
}

void BackwardPass::RunGradMaker(const Run& run) {
  Scope scope;
  hosted::Description forward{run.type, Named("in", run.inputs, &scope)};
  const Scope inputs = scope;
  forward.outputs = Named("out", run.outputs, &scope);
  forward.attributes = *run.attributes;
  std::set<std::string> unwanted;
  for (const auto& [name, input] : inputs) {
    if (!IsWanted(input)) unwanted.insert(name + kGradientSuffix);
  }
  const auto read = [&](const std::string& name) -> VariablePtr {
    if (scope.count(name) > 0) return scope.at(name);
    const std::string output = name.substr(0, name.rfind(kGradientSuffix));
    return scope.count(output) > 0 && inputs.count(output) == 0
               ? scope[name] = OutputGradient(scope.at(output))
               : nullptr;
  };

  for (const hosted::Description& each :
       RuntimeOf(*run.op).MakeGradient(forward, unwanted)) {
    Run made{each.type, FindOperator(each.type), {}, {}, WithDefaults(each)};
    bool lacks_an_input = false;
    for (const auto& [slot, names] : each.inputs) {
      Entries& entries = made.inputs.emplace_back(slot, 0).second;
      for (const std::string& name : names) {
        if (VariablePtr entry = read(name)) entries.push_back(std::move(entry));
        lacks_an_input |= name != kEmptyName && scope.count(name) == 0;
      }
    }
    Scope results;
    for (const auto& [slot, names] : each.outputs) {
      Entries& entries = made.outputs.emplace_back(slot, 0).second;
      for (const std::string& name : names) {
        const bool is_wanted = name != kEmptyName && unwanted.count(name) == 0;
        entries.push_back(is_wanted ? results[name] = EmptyVariable()
                                    : nullptr);
      }
      if (std::count(entries.begin(), entries.end(), nullptr) ==
          static_cast<ptrdiff_t>(entries.size()))
        entries.clear();
    }
    if (results.empty()) continue;
    if (lacks_an_input)
      Refuse("the grad maker of " + run.type + " has " + each.type +
             " read a variable that nothing writes");
    RunAndNote(std::move(made));
    // As in fluid, what several operators write to one gradient adds up, unless
    // they run in place.
    for (const auto& [name, result] : results) {
      VariablePtr& held = scope[name];
      if (held && !IsFilled(result->tensor)) continue;
      const bool adds_up = held && !HasName(each.inputs, name) &&
                           name.find(kGradientSuffix) != std::string::npos;
      held = adds_up ? Apply("sum", {{"X", {held, result}}}) : result;
    }
  }
  for (const auto& [name, input] : inputs) {
    if (const auto made = scope.find(name + kGradientSuffix);
        made != scope.end())
      Add(input, made->second);
  }
}

// Those of paddles_operators.cc that need no broadcasting undone.
void BackwardPass::DifferentiatePaddles(const Run& run) {
  const std::string& type = run.type;
  const VariablePtr out = SoleEntry(run.outputs, "Out");
  const VariablePtr x = SoleEntry(run.inputs, "X");
  const VariablePtr y = SoleEntry(run.inputs, "Y");
  const VariablePtr given = OutputGradient(out);
  const auto negated = [this](const VariablePtr& value) {
    return Apply("scale", {{"X", {value}}}, {{"scale", -1.0F}});
  };
  const auto binary = [this](const char* name, const VariablePtr& left,
                             const VariablePtr& right) {
    return Apply(name, {{"X", {left}}, {"Y", {right}}});
  };
  if (y && x->tensor.dims() != y->tensor.dims())
    Refuse(type + " broadcasts, and its source is not in the package");
  if (type == "assign" || type == "sum" || type == "elementwise_add") {
    for (const VariablePtr& input : AllEntries(run.inputs)) Add(input, given);
  } else if (type == "elementwise_sub") {
    Add(x, given);
    Add(y, negated(given));
  } else if (type == "elementwise_mul") {
    Add(x, binary("elementwise_mul", given, y));
    Add(y, binary("elementwise_mul", given, x));
  } else if (type == "elementwise_div") {
    const VariablePtr quotient = binary("elementwise_div", given, y);
    Add(x, quotient);
    Add(y, negated(binary("elementwise_mul", quotient, out)));
  } else if (type == "scale") {
    Attributes factor;
    if (const hosted::Value* scale = run.FindAttribute("scale"))
      factor.emplace_back("scale", *scale);
    Add(x, Apply("scale",
                 {{"X", {given}},
                  {"ScaleTensor", EntriesOf(run.inputs, "ScaleTensor")}},
                 factor));
  } else if (type == "cast") {
    Add(x, Apply("cast", {{"X", {given}}},
                 {{"out_dtype", phi::TransToProtoVarType(x->tensor.dtype())}}));
  } else if (type != "fill_any_like" && type != "fill_zeros_like") {
    Refuse("the source of " + type + " is not in the package");
  }
}

void BackwardPass::Refuse(const std::string& why) const {
  const std::string which = order_ == 1 ? "gradient"
                            : order_ == 2
                                ? "second gradient"
                                : "gradient of order " + std::to_string(order_);
  PADDLE_THROW(common::errors::Unimplemented(
      "%s has no %s in this package: %s.", subject_, which, why));
}

void BackwardPass::RunAndNote(Run run) {
  Execute(run, place_);
  tape_.push_back(std::move(run));
}

VariablePtr BackwardPass::Apply(const std::string& type, Slots inputs,
                                Attributes attributes) {
  VariablePtr result = EmptyVariable();
  RunAndNote({type,
              nullptr,
              std::move(inputs),
              {{"Out", {result}}},
              std::make_shared<Attributes>(std::move(attributes))});
  return result;
}

}  // namespace wrapper
