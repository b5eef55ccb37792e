#include "wrapper/originals.h"

#include <unordered_map>

#include "wrapper/emulation.h"
#include "wrapper/lending.h"
#include "wrapper/tensors.h"

namespace wrapper {
namespace {

class HostedCall {
 public:
  explicit HostedCall(const Run& run) {
    call_.type = run.type;
    call_.attributes = run.attributes.get();
    call_.inputs = Lend(run.inputs);
    call_.outputs = Lend(run.outputs);
    for (const Start& start : run.op->starts) {
      const int from = IndexOf(SoleEntry(run.inputs, start.input));
      const int to = IndexOf(SoleEntry(run.outputs, start.output));
      if (to != hosted::kNone && to != from) call_.tensors[to].start = from;
    }
  }

  // `step` fills in the outputs.
  template <typename Step>
  void Make(Step step) {
    step(&call_);
    for (const auto& slot : call_.outputs) {
      for (const int index : slot.second) {
        if (index == hosted::kNone) continue;
        const hosted::Tensor& result = call_.tensors[index];
        const phi::DenseTensor value = TakenBack(result);
        *loans_.HolderAt(index) = {
            result.height < 0 ? value
                              : Summed(value, result.rows, result.height)};
      }
    }
  }

 private:
  int IndexOf(const VariablePtr& variable) {
    return loans_.IndexOf(variable.get());
  }

  hosted::Call::Slots Lend(const Slots& slots) {
    hosted::Call::Slots lent;
    lent.reserve(slots.size());
    for (const auto& [name, entries] : slots) {
      std::vector<int>& indices = lent.emplace_back(name, 0).second;
      for (const VariablePtr& entry : entries)
        indices.push_back(IndexOf(entry));
    }
    return lent;
  }

  hosted::Call call_;
  Loans<Variable> loans_{&call_.tensors};
};

// These two give null if the library was not built.
const hosted::Runtime* LoadRuntime(const Operator& op, const Hosting& hosting) {
  static auto& loaded = *new std::map<std::string, const hosted::Runtime*>;
  const std::string name = IsEmulated(op)
                               ? "emulated_original_" + op.name
                               : "hosted" + std::to_string(hosting.library);
  const auto [runtime, is_new] = loaded.try_emplace(name);
  if (!is_new) return runtime->second;
  if (void* start = FindInLibrary(name, "StartHostedRuntime"))
    runtime->second = reinterpret_cast<hosted::Start*>(start)(
        IsEmulated(op) ? &EmulatingHost(name) : &PaddleAsHost());
  return runtime->second;
}

const hosted::Runtime* FindRuntime(const Operator& op) {
  static const auto& runtimes = *[] {
    auto* all = new std::unordered_map<const Operator*, const hosted::Runtime*>;
    for (const auto& [name, each] : Operators()) {
      const std::optional<Hosting>& hosting = each->hosting;
      const hosted::Runtime* runtime =
          hosting ? LoadRuntime(*each, *hosting) : nullptr;
      (*all)[each] =
          runtime != nullptr && runtime->Has(name) ? runtime : nullptr;
    }
    return all;
  }();
  return runtimes.at(&op);
}

phi::DataType TypeOfOutput(const Run& run, const OutputRule& rule) {
  if (!rule.flag.empty())
    return std::get<bool>(run.Attribute(rule.flag)) ? rule.if_set
                                                    : rule.if_unset;
  const phi::DataType dtype = run.TypeBy(rule.type);
  const auto exception = rule.exceptions.find(dtype);
  return exception != rule.exceptions.end() ? exception->second : dtype;
}

}  // namespace

bool IsHosted(const Operator& op) { return FindRuntime(op) != nullptr; }

const hosted::Runtime& RuntimeOf(const Operator& op) {
  const hosted::Runtime* runtime = FindRuntime(op);
  if (runtime == nullptr) ThrowNeedsGpu(op);
  return *runtime;
}

void RunOriginal(const Run& run, const phi::Place& place) {
  const hosted::Runtime& runtime = RuntimeOf(*run.op);
  if (IsEmulated(*run.op)) {
    return HostedCall(run).Make([&](hosted::Call* call) {
      OnEmulatedGpu(run.type, &call->tensors, [&] { runtime.Run(call, 0); });
    });
  }
  const int gpu =
      IsGpu(place) && !runtime.Kernels(run.type, /*on_gpu=*/true).empty()
          ? GpuOf(place)
          : hosted::kCpu;
  for (const auto& slot : run.inputs) {
    for (const VariablePtr& input : slot.second) {
      if (input) MoveTo(PlaceOfGpu(gpu), &input->tensor);
    }
  }
  WaitForPaddle(gpu);
  HostedCall(run).Make([&](hosted::Call* call) { runtime.Run(call, gpu); });
}

void DescribeByOriginal(const Run& run) {
  HostedCall(run).Make(
      [&run](hosted::Call* call) { RuntimeOf(*run.op).Describe(call); });
  // NOLINTNEXTLINE(bugprone-unchecked-optional-access)
  const auto& rules = run.op->hosting->output_types;
  for (const auto& [slot, entries] : run.outputs) {
    const auto rule = rules.find(slot);
    for (const VariablePtr& output : entries) {
      if (rule != rules.end()) {
        output->tensor.set_type(TypeOfOutput(run, rule->second));
      } else if (output->tensor.dtype() == phi::DataType::UNDEFINED) {
        output->tensor.set_type(run.TypeBy(run.op->type));
      }
    }
  }
}

}  // namespace wrapper
