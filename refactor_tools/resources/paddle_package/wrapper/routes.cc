#include "wrapper/routes.h"

#include <algorithm>
#include <atomic>
#include <unordered_map>

#include "wrapper/emulation.h"
#include "wrapper/errors.h"
#include "wrapper/originals.h"
#include "wrapper/paddles_operators.h"
#include "wrapper/ported.h"
#include "wrapper/registry.h"
#include "wrapper/shadow.h"
#include "wrapper/tensors.h"

namespace wrapper {
namespace {

// The map never changes, so that any thread may read it.
std::atomic<Route>& RouteOf(const Operator& op) {
  static auto& routes = *[] {
    auto* all = new std::unordered_map<const Operator*, std::atomic<Route>>;
    for (const auto& each : Operators()) (*all)[each.second] = Route::kAuto;
    return all;
  }();
  return routes.at(&op);
}

bool HasPortFor(const Operator& op, phi::Backend backend) {
  return op.port && FunctionsOf(op.name).kernels.count(backend) > 0;
}

bool HasOriginalFor(const Operator& op, phi::Backend backend) {
  return IsHosted(op) &&
         !RuntimeOf(op).Kernels(op.name, backend == phi::Backend::GPU).empty();
}

// Never kAuto.
Route ChooseRoute(const Operator& op, const phi::Place& place) {
  if (!op.port) return Route::kLegacy;
  const Route route = RouteOf(op);
  if (!op.hosting || route == Route::kPhi) return Route::kPhi;
  for (const phi::Backend backend : {phi::Backend::GPU, phi::Backend::CPU}) {
    if (backend == phi::Backend::GPU && !MayUseGpu(op, place)) continue;
    if (HasPortFor(op, backend))
      return route != Route::kAuto && HasOriginalFor(op, backend) ? route
                                                                  : Route::kPhi;
    if (HasOriginalFor(op, backend)) return Route::kLegacy;
  }
  return Route::kPhi;
}

bool HasRows(const Slots& slots) {
  return std::any_of(slots.begin(), slots.end(), [](const auto& slot) {
    return std::any_of(
        slot.second.begin(), slot.second.end(),
        [](const VariablePtr& each) { return each && each->height >= 0; });
  });
}

bool HasStart(const Operator& op, Start::Sharing sharing) {
  return std::any_of(
      op.starts.begin(), op.starts.end(),
      [sharing](const Start& start) { return start.sharing == sharing; });
}

void ReplaceEntry(const std::string& name, const VariablePtr& variable,
                  Slots* slots) {
  for (auto& [slot, entries] : *slots) {
    if (slot == name) entries = {variable};
  }
}

// Each pair with at least that sharing is one variable, a copy of the input.
template <typename Step>
void InPlace(const Run& run, Start::Sharing least, Step step) {
  Run in_place = run;
  std::vector<std::pair<VariablePtr, VariablePtr>> results;
  for (const Start& start : run.op->starts) {
    const VariablePtr input = SoleEntry(run.inputs, start.input);
    const VariablePtr output = SoleEntry(run.outputs, start.output);
    if (start.sharing < least || !input || !output) continue;
    const auto both = std::make_shared<Variable>(*input);
    both->tensor = CopyOf(both->tensor);
    ReplaceEntry(start.input, both, &in_place.inputs);
    ReplaceEntry(start.output, both, &in_place.outputs);
    results.emplace_back(output, both);
  }
  step(in_place);
  for (const auto& [output, both] : results) *output = *both;
}

// If the operator rejects the run and may have wanted to run in place, it gets
// a second one in which it does.
template <typename Step>
void WithStarts(const Run& run, Step step) {
  using Sharing = Start::Sharing;
  try {
    HasStart(*run.op, Sharing::kSame) ? InPlace(run, Sharing::kSame, step)
                                      : step(run);
  } catch (const std::exception&) {
    if (!HasStart(*run.op, Sharing::kSameOnDemand)) throw;
    for (const VariablePtr& output : AllEntries(run.outputs)) {
      if (output) *output = *EmptyVariable();
    }
    InPlace(run, Sharing::kSameOnDemand, step);
  }
}

}  // namespace

void SetRoute(const Operator& op, Route route) { RouteOf(op) = route; }

bool HasBothVersions(const Operator& op) {
  const auto has_both = [&op](phi::Backend backend) {
    return HasPortFor(op, backend) && HasOriginalFor(op, backend);
  };
  return has_both(phi::Backend::CPU) || has_both(phi::Backend::GPU);
}

bool MayRunOriginal(const Operator& op, const phi::Place& place) {
  return ChooseRoute(op, place) != Route::kPhi;
}

bool HasKernel(const Operator& op, phi::DataType dtype) {
  for (const phi::Backend backend : {phi::Backend::GPU, phi::Backend::CPU}) {
    if (HasPortFor(op, backend))
      return FunctionsOf(op.name).kernels.at(backend).count(dtype) > 0;
    if (HasOriginalFor(op, backend))
      return RuntimeOf(op)
                 .Kernels(op.name, backend == phi::Backend::GPU)
                 .count(static_cast<int>(dtype)) > 0;
  }
  return false;
}

void Execute(const Run& run, const phi::Place& place) try {
  if (run.op == nullptr) return RunPaddlesOperator(run, place);
  const auto original = [&place](const Run& whole) {
    WithStarts(whole, [&place](const Run& each) { RunOriginal(each, place); });
  };
  const auto port = [&place](const Run& whole) {
    WithStarts(whole, [&place](const Run& each) { RunPort(each, place); });
  };
  const Route route = ChooseRoute(*run.op, place);
  if (route == Route::kLegacy || (HasRows(run.inputs) && IsHosted(*run.op))) {
    original(run);
  } else if (route == Route::kShadow) {
    RunShadowed(run, original, port);
  } else {
    port(run);
  }
} catch (...) {
  std::rethrow_exception(CurrentErrorForPaddle());
}

void Describe(const Run& run) try {
  WithStarts(run, run.op->port ? DescribeByPort : DescribeByOriginal);
} catch (...) {
  std::rethrow_exception(CurrentErrorForPaddle());
}

}  // namespace wrapper
