#include "checker/judge/output_starts.h"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <optional>

#include "cases/numbers.h"

namespace fluid2phi::checker {
namespace {

using paddle::framework::SlotEntries;

// Where each number starts of which the original wrote no byte.
std::vector<size_t> UnwrittenNumbers(const TensorData& first,
                                     const TensorData& second) {
  std::vector<size_t> offsets;
  if (first.bytes.empty() || first.bytes.size() != second.bytes.size())
    return offsets;
  const size_t size = NumberSize(first.dtype);
  const std::string one(size, static_cast<char>(kFirstPoison));
  const std::string other(size, static_cast<char>(kSecondPoison));
  for (size_t at = 0; at < first.bytes.size(); at += size) {
    if (first.bytes.compare(at, size, one) == 0 &&
        second.bytes.compare(at, size, other) == 0)
      offsets.push_back(at);
  }
  return offsets;
}

// Null unless the slot is one tensor that has values.
const TensorData* SoleTensor(const TensorsBySlot& tensors,
                             const std::string& slot) {
  const std::vector<TensorData>& entries = SlotEntries(tensors, slot);
  return entries.size() == 1 && entries.front().has_memory ? &entries.front()
                                                           : nullptr;
}

// A package goes by the inferred size, which only a call with inputs that do
// not fit each other makes the kernel contradict.
bool WasInferredWithAnotherSize(const Outcome& outcome, const std::string& slot,
                                const TensorData& made) {
  const std::vector<TensorData>& inferred = SlotEntries(outcome.inferred, slot);
  const int64_t count =
      inferred.empty() ? 0 : CountElements(inferred.front().dims);
  return count > 0 && count != CountElements(made.dims);
}

}  // namespace

OutputStarts::OutputStarts(const std::string& function) {
  const std::map<std::string, Start::Sharing> sharings = {
      {"Copy", Start::Sharing::kCopy},
      {"SameOnDemand", Start::Sharing::kSameOnDemand},
      {"Same", Start::Sharing::kSame}};
  const nlohmann::json all =
      nlohmann::json::parse(function).value("starts", nlohmann::json::object());
  for (const auto& [op, outputs] : all.items()) {
    for (const auto& [output, start] : outputs.items())
      starts_[op][output] = {start.at("input"),
                             sharings.at(start.at("sharing"))};
  }
}

const std::map<std::string, OutputStarts::Start>& OutputStarts::Of(
    const std::string& op) const {
  static const std::map<std::string, Start> none;
  const auto found = starts_.find(op);
  return found != starts_.end() ? found->second : none;
}

Case OutputStarts::InPlace(Case call, Start::Sharing least) const {
  for (const auto& [output, start] : Of(call.op)) {
    if (start.sharing < least ||
        SoleTensor(call.inputs, start.input) == nullptr ||
        SlotEntries(call.outputs, output) != std::vector{true})
      continue;
    call.in_place[output] = start.input;
    call.same_variable = true;
  }
  return call;
}

Run OutputStarts::RunOriginal(const Case& call,
                              const Execution& execute) const {
  const Case first = InPlace(call, Start::Sharing::kSame);
  Run run = execute(first);
  if (run.outcome.end != Outcome::End::kRejected) return run;
  const Case second = InPlace(call, Start::Sharing::kSameOnDemand);
  return second.in_place == first.in_place ? run : execute(second);
}

Case OutputStarts::WithCopies(Case call, const Outcome& original) const {
  for (const auto& [output, start] : Of(call.op)) {
    const TensorData* input = SoleTensor(call.inputs, start.input);
    const TensorData* made = SoleTensor(original.outputs, output);
    if (start.sharing == Start::Sharing::kSame || input == nullptr ||
        made == nullptr || made->dtype != input->dtype ||
        made->bytes.size() != input->bytes.size() ||
        WasInferredWithAnotherSize(original, output, *made))
      continue;
    (call.held[output] = {*made}).front().bytes = input->bytes;
  }
  return call;
}

void OutputStarts::Complete(const Case& call, const Execution& on_zeros,
                            Outcome* original, Outcome* again) const {
  std::optional<Outcome> started;
  for (auto& [output, tensors] : original->outputs) {
    for (size_t i = 0; i < tensors.size(); ++i) {
      TensorData& twin = again->outputs.at(output).at(i);
      const size_t size = twin.bytes.empty() ? 0 : NumberSize(twin.dtype);
      // To add a small number to the poison leaves that as it was.
      for (const size_t at : UnwrittenNumbers(tensors[i], twin)) {
        if (!started) started = on_zeros(WithCopies(call, *original)).outcome;
        const std::vector<TensorData>& made =
            SlotEntries(started->outputs, output);
        if (i >= made.size() || made[i].bytes.size() != twin.bytes.size())
          break;
        tensors[i].bytes.replace(at, size, made[i].bytes, at, size);
        twin.bytes.replace(at, size, made[i].bytes, at, size);
      }
    }
  }
  for (const auto& [output, start] : Of(call.op)) {
    const TensorData* input = SoleTensor(call.inputs, start.input);
    if (input == nullptr || start.sharing == Start::Sharing::kCopy) continue;
    for (Outcome* each : {original, again})
      each->inputs[start.input] = {*input};
  }
}

std::string OutputStarts::UnstatedStart(const Case& call,
                                        const Outcome& original,
                                        const Outcome& again) const {
  // A grad maker gives each gradient a new variable.
  if (!call.forward.empty()) return "";
  for (const auto& slot : original.outputs) {
    const std::string& name = slot.first;
    const TensorData* output = SoleTensor(original.outputs, name);
    if (output == nullptr || Of(call.op).count(name) > 0) continue;
    const size_t unwritten =
        UnwrittenNumbers(*output, again.outputs.at(name).front()).size();
    if (unwritten > 0 && unwritten < CountNumbers(*output) &&
        std::any_of(
            call.inputs.begin(), call.inputs.end(),
            [&](const auto& each) {
              const TensorData* input = SoleTensor(call.inputs, each.first);
              return input != nullptr && input->dtype == output->dtype &&
                     input->dims == output->dims;
            }))
      return name;
  }
  return "";
}

Outcome OutputStarts::RunFromStarts(const Case& call,
                                    const Execution& on_zeros) const {
  return on_zeros(WithCopies(call, on_zeros(call).outcome)).outcome;
}

}  // namespace fluid2phi::checker
