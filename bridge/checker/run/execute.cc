#include "checker/run/execute.h"

#include <dlfcn.h>

#include <chrono>
#include <optional>

#include "cases/variables.h"
#include "checker/run/poisoned_memory.h"
#include "checker/run/stand_in.h"
#include "checker/run/watched_devices.h"
#include "fluid2phi/kernel_run.h"
#include "paddle/fluid/framework/generator.h"
#include "paddle/fluid/framework/op_registry.h"
#include "paddle/phi/core/kernel_factory.h"
#include "src/argument_mapping.h"

namespace fluid2phi::checker {
namespace {

namespace fluid = paddle::framework;

void DeclareVariables(const Case& call, const fluid::OpDesc& op,
                      fluid::BlockDesc* block) {
  for (const auto& [slot, tensors] : call.inputs) {
    for (size_t i = 0; i < tensors.size(); ++i) {
      const TensorData& tensor = tensors[i];
      if (tensor.is_absent()) continue;
      fluid::VarDesc* variable = block->Var(op.Input(slot)[i]);
      Shape dims = tensor.dims;
      if (tensor.is_sparse()) {
        variable->SetType(fluid::proto::VarType::SELECTED_ROWS);
        dims.at(0) = tensor.height;
      }
      for (const int axis : tensor.unknown_axes) dims.at(axis) = -1;
      variable->SetShape(dims);
      variable->SetDataType(fluid::TransToProtoVarType(tensor.dtype));
      variable->SetLoDLevel(static_cast<int32_t>(tensor.lod.size()));
    }
  }
  for (const auto& [slot, names] : op.Outputs()) {
    const std::vector<TensorData>& held = fluid::SlotEntries(call.held, slot);
    for (size_t i = 0; i < names.size(); ++i) {
      if (names[i] == fluid::kEmptyVarName) continue;
      fluid::VarDesc* variable = block->Var(names[i]);
      if (i < held.size() && held[i].is_sparse())
        variable->SetType(fluid::proto::VarType::SELECTED_ROWS);
    }
  }
}

// Makes those outputs SelectedRows which the operator's type inference does.
std::optional<Case> WithInferredKinds(const Case& call,
                                      const fluid::OpDesc& op) {
  if (fluid::OpInfoMap::Instance().Get(call.op).infer_var_type == nullptr)
    return std::nullopt;
  fluid::BlockDesc block;
  try {
    DeclareVariables(call, op, &block);
    op.InferVarType(&block);
  } catch (const std::exception&) {
    return std::nullopt;
  }
  std::optional<Case> changed;
  for (const auto& [slot, names] : op.Outputs()) {
    const fluid::VarDesc* first =
        names.empty() ? nullptr : block.FindVar(names.front());
    if (first == nullptr ||
        first->GetType() != fluid::proto::VarType::SELECTED_ROWS ||
        call.held.count(slot) > 0)
      continue;
    if (!changed) changed = call;
    changed->held[slot].assign(names.size(), EmptySelectedRows());
  }
  return changed;
}

Outcome InferAtBuildTime(const Case& call, fluid::OpDesc op) {
  fluid::BlockDesc block;
  DeclareVariables(call, op, &block);
  op.InferShape(block);
  Outcome outcome;
  for (const auto& [slot, names] : op.Outputs()) {
    for (const std::string& name : names) {
      TensorData& inferred = outcome.inferred[slot].emplace_back();
      const fluid::VarDesc* variable = block.FindVar(name);
      if (variable == nullptr) continue;
      inferred.dims = variable->GetShape();
      inferred.dtype = fluid::TransToPhiDataType(variable->GetDataType());
      inferred.lod.resize(std::clamp(variable->GetLoDLevel(), 0, 16));
    }
  }
  return outcome;
}

TensorsBySlot InferAlone(const Case& call, const fluid::OperatorBase& op,
                         Route route, const phi::Place& place) {
  fluid::Scope scope;
  Populate(call, op, place, &scope);
  const fluid::RuntimeContext variables(op.Inputs(), op.Outputs(), scope);
  // Outputs start without a type, so that an InferMeta that sets none shows.
  for (const auto& [slot, entries] : variables.outputs) {
    for (fluid::Variable* variable : entries) {
      if (variable == nullptr || !fluid::VarIsTensor(*variable) ||
          call.in_place.count(slot) > 0)
        continue;
      phi::DenseTensor* tensor =
          fluid::GetMutableLoDTensorOrSelectedRowsValueFromVar(variable);
      tensor->clear();
      tensor->set_type(phi::DataType::UNDEFINED);
    }
  }
  fluid::RuntimeInferShapeContext context(op, variables);
  if (route == Route::kLegacy) {
    fluid::RunInferShape(&context);
  } else if (!RunPortsInferMeta(&context)) {
    return {};
  }
  TensorsBySlot inferred = ReadVariables(variables.outputs, place);
  for (auto& slot : inferred) {
    for (TensorData& tensor : slot.second) {
      tensor.has_memory = false;
      tensor.bytes.clear();
    }
  }
  return inferred;
}

void DescribeRegistration(const fluid::RuntimeInferShapeContext& op,
                          KernelFacts* facts) {
  const KernelRecord& ran = LastKernel();
  const phi::KernelSignature signature = MapArguments(op, MappingFor::kKernel);
  const auto& kernels = phi::KernelFactory::Instance().kernels();
  facts->name = signature.name;
  facts->has_unused_namesake =
      facts->name != op.OpType() && kernels.count(op.OpType()) > 0;
  for (const auto& [key, kernel] : kernels.at(facts->name)) {
    if (key.backend() != phi::TransToPhiBackend(ran.place)) continue;
    facts->registered.insert(key.dtype());
    if (key.dtype() != ran.dtype) continue;
    for (size_t i = 0; i < signature.input_names.size(); ++i)
      facts->input_types[signature.input_names[i]] = kernel.InputAt(i).dtype;
    for (size_t i = 0; i < signature.output_names.size(); ++i)
      facts->output_types[signature.output_names[i]] = kernel.OutputAt(i).dtype;
  }
}

KernelFacts DescribeLastKernel(const fluid::OperatorBase& op,
                               const fluid::RuntimeContext& variables) {
  const KernelRecord& ran = LastKernel();
  // dladdr() searches all of a library's symbols.
  static std::map<const void*, std::string> libraries;
  const auto [library, is_new] = libraries.try_emplace(ran.address);
  Dl_info origin{};
  if (is_new && dladdr(ran.address, &origin) != 0)
    library->second = origin.dli_fname;
  KernelFacts facts{ran.is_phi, library->second, ran.place.DebugString(),
                    ran.dtype};
  if (ran.is_phi) DescribeRegistration({op, variables}, &facts);
  return facts;
}

struct InputMemory {
  std::string name;
  const char* begin;
  const char* end;
};

std::vector<InputMemory> NameInputs(const fluid::RuntimeContext& variables) {
  std::vector<InputMemory> inputs;
  for (const auto& [slot, entries] : variables.inputs) {
    for (size_t i = 0; i < entries.size(); ++i) {
      const phi::DenseTensor* tensor = AllocatedTensorIn(entries[i]);
      if (tensor == nullptr) continue;
      const auto* data = static_cast<const char*>(tensor->data());
      inputs.push_back({EntryName(slot, i, entries.size()), data,
                        data + tensor->memory_size()});
      NameMemory(data, "input " + slot);
    }
  }
  return inputs;
}

void SeedGenerators(uint64_t seed, const phi::Place& place) {
  fluid::GetCPURandomEngine(0)->seed(seed);
  srand(seed);
  if (place == phi::CPUPlace()) return;
  fluid::GetDefaultCUDAGenerator(place.device)->SetCurrentSeed(seed);
  fluid::GetDefaultCUDAGenerator(place.device)->SetIsInitPy(true);
}

Outcome RunOnce(const Case& call, const fluid::OperatorBase& op, Route route,
                const phi::Place& place) {
  SeedGenerators(call.seed, place);
  fluid::Scope scope;
  Populate(call, op, place, &scope);
  const fluid::RuntimeContext variables(op.Inputs(), op.Outputs(), scope);
  const std::vector<InputMemory> inputs = NameInputs(variables);
  TakeTransfers();
  const auto start = std::chrono::steady_clock::now();
  RunOn(route, op, scope, place);
  DeviceOf(place)->Wait(place.device);
  const std::chrono::duration<double> taken =
      std::chrono::steady_clock::now() - start;
  const std::vector<const void*> transfers = TakeTransfers();

  Outcome outcome = ReadOutcome(variables, place);
  outcome.seconds = taken.count();
  outcome.kernel = DescribeLastKernel(op, variables);
  for (const InputMemory& input : inputs) {
    for (const void* source : transfers) {
      if (source >= input.begin && source < input.end)
        outcome.transferred.insert(input.name);
    }
  }
  return outcome;
}

Outcome RunDescribed(const Case& call, const fluid::OpDesc& described,
                     Route route, const phi::Place& place, int repeats) {
  if (call.build_time) return InferAtBuildTime(call, described);
  const auto op = fluid::OpRegistry::CreateOp(described);
  Outcome outcome = RunOnce(call, *op, route, place);
  for (; repeats > 1; --repeats)
    outcome.seconds =
        std::min(outcome.seconds, RunOnce(call, *op, route, place).seconds);
  outcome.inferred = InferAlone(call, *op, route, place);
  return outcome;
}

}  // namespace

Outcome Execute(const Case& call, Route route, phi::Place place, int repeats) {
  for (const Case& earlier : call.earlier) Execute(earlier, route, place);
  // A run that crashed may have left its stand-in's.
  UseOperatorRegistry(nullptr);
  place.device = static_cast<int8_t>(call.device);
  Outcome outcome;
  std::optional<fluid::AttributeMap> attrs;
  try {
    std::optional<StandInOperator> stand_in;
    if (route == Route::kPhi &&
        (call.build_time || call.moved_by_registration ||
         call.kernel_type != phi::DataType::UNDEFINED))
      stand_in.emplace(call);
    fluid::OpDesc described = DescribeCase(call);
    described.CheckAttrs();
    attrs = described.GetAttrMap();
    const std::optional<Case> with_kinds = WithInferredKinds(call, described);
    outcome = RunDescribed(with_kinds ? *with_kinds : call, described, route,
                           place, repeats);
  } catch (const std::exception& error) {
    outcome = RejectionOf(error);
  }
  outcome.attrs_are_valid = attrs.has_value();
  if (attrs) outcome.attrs = std::move(*attrs);
  return outcome;
}

phi::DataType ChosenKernelType(const Case& call, const phi::Place& place) {
  try {
    const auto op = fluid::OpRegistry::CreateOp(DescribeCase(call));
    fluid::Scope scope;
    Populate(call, *op, place, &scope);
    return fluid::TransToPhiDataType(
        KernelRun(dynamic_cast<const KernelOperator&>(*op), scope, place)
            .key()
            .data_type_);
  } catch (const std::exception&) {
    return phi::DataType::UNDEFINED;
  }
}

std::vector<MadeOperator> RunGradMaker(
    const Case& forward, const std::set<std::string>& unwanted_gradients) {
  UseOperatorRegistry(nullptr);
  const auto make = fluid::OpInfoMap::Instance().Get(forward.op).make_grad_ops;
  if (make == nullptr) return {};
  std::vector<MadeOperator> made;
  try {
    fluid::OpDesc op = DescribeCase(forward);
    op.CheckAttrs();
    for (const auto& each :
         make(op, {unwanted_gradients.begin(), unwanted_gradients.end()}))
      made.push_back(
          {each->Type(), each->Inputs(), each->Outputs(), each->GetAttrMap()});
  } catch (const std::exception&) {
    return {};
  }
  return made;
}

}  // namespace fluid2phi::checker
