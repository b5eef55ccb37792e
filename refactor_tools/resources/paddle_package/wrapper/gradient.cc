#include "wrapper/gradient.h"

#include <algorithm>

#include "wrapper/backward_pass.h"
#include "wrapper/tensors.h"

namespace wrapper {
namespace {

using From = Gradient::Link::From;

bool HasLink(const Operator& op, From from, const std::string& origin) {
  const std::vector<Gradient::Link>& links = op.gradient.links;
  return op.gradient.kind == Gradient::Kind::kHosted ||
         std::any_of(links.begin(), links.end(), [&](const auto& link) {
           return link.from == from && link.origin == origin;
         });
}

// In fluid, the input's variable had the output's values by the time of the
// backward pass. Null if the input was not overwritten.
const std::string* OutputOver(const Operator& op, const std::string& input) {
  if (!op.function) return nullptr;
  for (const Start& start : op.starts) {
    if (start.input != input || start.sharing != Start::Sharing::kSame)
      continue;
    for (const SlotParameter& output : op.function->outputs) {
      if (output.name == start.output && !output.is_optional)
        return &start.output;
    }
  }
  return nullptr;
}

// The forward run, with the kept tensors in its variables. `sources` then holds
// those variables.
Run Restored(const Record& record, Entries* sources, Tape* tape) {
  Run run = WithVariables(record.run, [](const Variable& noted, bool) {
    return std::make_shared<Variable>(noted);
  });
  auto source = sources->begin();
  for (const Slots* slots : {&run.inputs, &run.outputs}) {
    for (const VariablePtr& entry : AllEntries(*slots)) {
      if (*source) {
        const phi::LoD lod = entry->tensor.lod();
        *entry = **source;
        entry->tensor.set_lod(lod);
        *source = entry;
      }
      ++source;
    }
  }
  for (const auto& [slot, entries] : run.inputs) {
    const std::string* output = OutputOver(*run.op, slot);
    if (output == nullptr || entries.empty()) continue;
    const Entries& result = EntriesOf(run.outputs, *output);
    *entries.front() = *result.at(0);
    tape->push_back({"assign", nullptr, {{"X", result}}, {{"Out", entries}}});
  }
  return run;
}

Entries GradientsOf(const Entries& variables, const BackwardPass& pass) {
  Entries gradients;
  for (const VariablePtr& each : variables)
    gradients.push_back(pass.GradientOf(each));
  return gradients;
}

}  // namespace

bool ReadsInput(const Operator& op, const std::string& slot) {
  return HasLink(op, From::kInput, slot) && OutputOver(op, slot) == nullptr;
}

bool ReadsOutput(const Operator& op, const std::string& slot) {
  return HasLink(op, From::kOutput, slot) ||
         std::any_of(op.starts.begin(), op.starts.end(),
                     [&](const Start& each) {
                       return each.output == slot &&
                              HasLink(op, From::kInput, each.input) &&
                              OutputOver(op, each.input) != nullptr;
                     });
}

bool ReadsGradientOf(const Operator& op, const std::string& output) {
  return op.gradient.kind == Gradient::Kind::kMissing ||
         HasLink(op, From::kOutputGradient, output);
}

bool HasGradientFor(const Operator& op, const std::string& input) {
  return op.gradient.kind == Gradient::Kind::kMissing ||
         HasLink(op, From::kInputGradient, input);
}

Record RecordOf(const Run& run, std::vector<bool> wants_gradient) {
  return {WithVariables(run,
                        [](const Variable& variable, bool) {
                          auto noted = std::make_shared<Variable>(variable);
                          noted->tensor.clear();
                          return noted;
                        }),
          std::move(wants_gradient)};
}

Entries Gradients(const Record& record, int order, const Entries& sources,
                  const phi::Place& place) {
  Entries all = sources;
  // Only the passes of a higher order read it, and they repeat those before.
  Tape tape;
  Tape forward = {Restored(record, &all, &tape)};
  const Entries inputs = AllEntries(forward.front().inputs);
  Entries results = AllEntries(forward.front().outputs);
  size_t taken = inputs.size() + results.size();
  Entries earlier = inputs;
  for (int level = 1; level <= order; ++level) {
    BackwardPass pass(record.run.type, level, place, &tape);
    for (size_t i = 0; i < earlier.size(); ++i) {
      if (level > 1) {
        pass.WantIfContinuous(earlier[i]);
      } else if (record.wants_gradient[i]) {
        pass.Want(earlier[i]);
      }
    }
    const Tape runs = level == 1 ? forward : tape;
    for (const VariablePtr& result : results) pass.Add(result, all.at(taken++));
    pass.Sweep(runs);
    results = GradientsOf(earlier, pass);
    earlier.assign(all.begin(), all.begin() + static_cast<ptrdiff_t>(taken));
  }
  // A result may be another one, or a source.
  for (VariablePtr& result : results) {
    if (result) result = NewVariable(result->tensor);
  }
  FinishOutputs({"", nullptr, {{"", sources}}, {{"", results}}}, place);
  return results;
}

}  // namespace wrapper
