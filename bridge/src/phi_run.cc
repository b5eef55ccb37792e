// Sends a run of a fluid operator to its phi kernel. Loading this library
// installs it.
#include <algorithm>
#include <memory>

#include "argument_mapping.h"
#include "fluid2phi/kernel_run.h"
#include "fluid2phi/routing.h"
#include "kernel_call.h"
#include "live_checks.h"
#include "paddle/fluid/framework/lod_tensor_array.h"
#include "paddle/phi/core/compat/op_utils.h"
#include "run_pattern.h"

namespace fluid2phi {
namespace {

namespace fluid = paddle::framework;

// A call, and the runs for which it is the right one.
struct Plan : internal::RouterMemo::Content {
  Plan(const phi::KernelKey& kernel_key, const phi::Kernel& kernel,
       const phi::KernelSignature& signature,
       const fluid::RuntimeInferShapeContext& op)
      : key(kernel_key), pattern(op.variables()), call(kernel, signature, op) {}

  phi::KernelKey key;
  RunPattern pattern;
  KernelCall call;
};

// A phi kernel takes no such variable.
bool HasTensorArray(const fluid::RuntimeContext& variables) {
  for (const auto* slots : {&variables.inputs, &variables.outputs}) {
    for (const auto& slot : *slots) {
      for (const fluid::Variable* variable : slot.second) {
        if (variable != nullptr && variable->IsType<fluid::LoDTensorArray>())
          return true;
      }
    }
  }
  return false;
}

// Null if the fluid kernel is to run.
std::unique_ptr<Plan> MakePlan(const KernelRun& run, const phi::KernelKey& key,
                               Route route) {
  const std::string& type = run.op().Type();
  // Without a mapping, a phi kernel of the same name may be another operator's.
  if (phi::OpUtilsMap::Instance().GetArgumentMappingFn(type) == nullptr) {
    PADDLE_ENFORCE(
        route == Route::kAuto,
        common::errors::NotFound("%s is routed to phi, but has no argument "
                                 "mapping. Is its port linked?",
                                 type));
    return nullptr;
  }
  if (route == Route::kAuto && HasTensorArray(run.variables())) return nullptr;
  const fluid::RuntimeInferShapeContext op(run.op(), run.variables());
  const phi::KernelSignature signature = MapArguments(op, MappingFor::kKernel);
  const auto& kernels = phi::KernelFactory::Instance();
  if (route == Route::kAuto && !kernels.HasKernel(signature.name, key))
    return nullptr;
  return std::make_unique<Plan>(
      key, kernels.SelectKernelOrThrowError(signature.name, key).kernel,
      signature, op);
}

// Of any type: one that the port lacks is a disagreement.
bool HasPhiKernelOnBackend(const KernelRun& run) {
  const auto& kernels = phi::KernelFactory::Instance().kernels();
  const auto named = kernels.find(
      MapArguments(fluid::RuntimeInferShapeContext(run.op(), run.variables()),
                   MappingFor::kKernel)
          .name);
  return named != kernels.end() &&
         std::any_of(named->second.begin(), named->second.end(),
                     [&run](const auto& kernel) {
                       return kernel.first.backend() ==
                              phi::TransToPhiBackend(run.key().place_);
                     });
}

// False if the fluid kernel is yet to run.
bool RunOnPhi(KernelRun* run, Route route) {
  if (route == Route::kLegacy) return false;
  if (route == Route::kShadow) {
    const std::string& type = run->op().Type();
    const bool is_sampled =
        phi::OpUtilsMap::Instance().GetArgumentMappingFn(type) != nullptr &&
        !HasTensorArray(run->variables()) && HasPhiKernelOnBackend(*run) &&
        IsShadowed(type);
    if (is_sampled) RunWithShadow(run);
    return is_sampled;
  }
  const phi::KernelKey key(phi::TransToPhiBackend(run->key().place_),
                           fluid::ToPhiLayout(run->key().data_layout_),
                           fluid::TransToPhiDataType(run->key().data_type_));
  std::unique_ptr<Plan> plan = run->memo().Take<Plan>();
  if (!plan || !(plan->key == key) || !plan->pattern.Matches(run->variables()))
    plan = MakePlan(*run, key, route);
  if (!plan) return false;
  plan->call.Run(run);
  run->memo().Put(std::move(plan));
  return true;
}

bool RouteByRules(KernelRun* run) {
  RecordIfAsked(*run);
  return RunOnPhi(run, GetRoute(run->op().Type(),
                                phi::TransToPhiBackend(run->key().place_)));
}

const bool kInstalled UNUSED = (SetKernelRouter(&RouteByRules), true);

}  // namespace

void RunOn(Route route, const fluid::OperatorBase& op,
           const fluid::Scope& scope, const phi::Place& place) {
  const auto* with_kernel = dynamic_cast<const KernelOperator*>(&op);
  if (with_kernel == nullptr) {
    PADDLE_ENFORCE(
        route != Route::kPhi,
        common::errors::NotFound("%s has no kernel, so it cannot run on phi.",
                                 op.Type()));
    return op.Run(scope, place);
  }
  KernelRun run(*with_kernel, scope, place);
  if (!RunOnPhi(&run, route)) run.RunLegacyKernel();
}

}  // namespace fluid2phi
