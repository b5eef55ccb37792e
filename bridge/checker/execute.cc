#include "checker/execute.h"

#include <dlfcn.h>

#include "absl/strings/str_cat.h"
#include "fluid2phi/kernel_run.h"
#include "paddle/fluid/framework/generator.h"
#include "paddle/fluid/framework/infershape_utils.h"
#include "paddle/fluid/framework/op_registry.h"

namespace fluid2phi::checker {
namespace {

namespace fluid = paddle::framework;

void Write(const TensorData& data, const phi::Place& place,
           phi::DenseTensor* tensor) {
  tensor->set_meta({data.dtype, common::make_ddim(data.dims), data.layout});
  tensor->set_lod(data.lod);
  if (!data.has_memory) return;
  CopyBytes(place, tensor->mutable_data(place, data.dtype), phi::CPUPlace(),
            data.bytes.data(), data.bytes.size(), /*blocking=*/true);
}

TensorData Read(const fluid::Variable* variable) {
  if (variable == nullptr) return {};
  const auto& tensor = variable->Get<phi::DenseTensor>();
  TensorData data{common::vectorize(tensor.dims()), tensor.dtype(),
                  tensor.layout(), tensor.lod()};
  const size_t size = tensor.numel() * phi::SizeOf(tensor.dtype());
  data.has_memory = tensor.IsInitialized() && size <= tensor.memory_size();
  if (!data.has_memory) return data;
  data.bytes.resize(size);
  CopyBytes(phi::CPUPlace(), data.bytes.data(), tensor.place(), tensor.data(),
            size, /*blocking=*/true);
  return data;
}

TensorsBySlot ReadAll(const fluid::VariableNameMap& names,
                      const fluid::Scope& scope) {
  TensorsBySlot tensors;
  for (const auto& [slot, entries] : names) {
    for (const std::string& name : entries)
      tensors[slot].push_back(Read(scope.FindVar(name)));
  }
  return tensors;
}

void Populate(const Case& call, const fluid::OperatorBase& op,
              const phi::Place& place, phi::DataType output_type,
              fluid::Scope* scope) {
  for (const auto& [slot, tensors] : call.inputs) {
    for (size_t i = 0; i < tensors.size(); ++i) {
      Write(tensors[i], place,
            scope->Var(op.Inputs(slot)[i])->GetMutable<phi::DenseTensor>());
    }
  }
  for (const auto& slot : op.Outputs()) {
    for (const std::string& name : slot.second) {
      if (name != fluid::kEmptyVarName)
        scope->Var(name)->GetMutable<phi::DenseTensor>()->set_type(output_type);
    }
  }
}

// Outputs start without a type, so that an InferMeta that sets none shows.
TensorsBySlot InferAlone(const Case& call, const fluid::OperatorBase& op,
                         Route route, const phi::Place& place) {
  const auto& infer_metas = phi::MetaFnFactory::Instance();
  if (route == Route::kPhi && !infer_metas.Contains(call.op)) return {};
  fluid::Scope scope;
  Populate(call, op, place, phi::DataType::UNDEFINED, &scope);
  const fluid::RuntimeContext variables(op.Inputs(), op.Outputs(), scope);
  fluid::RuntimeInferShapeContext context(op, variables);
  if (route == Route::kPhi) {
    RunInferMeta(infer_metas.Get(call.op), &context);
  } else {
    dynamic_cast<const fluid::OperatorWithKernel&>(op).InferShape(&context);
  }
  return ReadAll(op.Outputs(), scope);
}

Outcome RunToEnd(const Case& call, Route route, const phi::Place& place) {
  SetRoute(call.op, route);
  fluid::GetCPURandomEngine(0)->seed(call.seed);
  srand(call.seed);
  const auto op = fluid::OpRegistry::CreateOp(DescribeCase(call));
  fluid::Scope scope;
  Populate(call, *op, place, phi::DataType::FLOAT32, &scope);
  op->Run(scope, place);
  DeviceOf(place)->Wait(place.device);

  Outcome outcome;
  const KernelRecord& kernel = LastKernel();
  Dl_info origin{};
  if (dladdr(kernel.address, &origin) != 0) outcome.library = origin.dli_fname;
  outcome.is_phi = kernel.is_phi;
  outcome.place = kernel.place.DebugString();
  outcome.dtype = kernel.dtype;
  outcome.outputs = ReadAll(op->Outputs(), scope);
  outcome.inputs = ReadAll(op->Inputs(), scope);
  outcome.inferred = InferAlone(call, *op, route, place);
  return outcome;
}

}  // namespace

std::string VariableName(const char* side, const std::string& slot,
                         size_t index) {
  return absl::StrCat(side, ".", slot, ".", index);
}

fluid::OpDesc DescribeCase(const Case& call) {
  fluid::VariableNameMap inputs;
  fluid::VariableNameMap outputs;
  for (const auto& [slot, tensors] : call.inputs) {
    auto& names = inputs[slot];
    for (size_t i = 0; i < tensors.size(); ++i)
      names.push_back(VariableName("in", slot, i));
  }
  for (const auto& [slot, wanted] : call.outputs) {
    auto& names = outputs[slot];
    for (size_t i = 0; i < wanted.size(); ++i) {
      names.push_back(wanted[i] ? VariableName("out", slot, i)
                                : fluid::kEmptyVarName);
    }
  }
  return {call.op, inputs, outputs, call.attrs};
}

Outcome Execute(const Case& call, Route route, const phi::Place& place) {
  try {
    return RunToEnd(call, route, place);
  } catch (const internal::ComparisonNotMet& error) {
    return {Outcome::End::kRejected,
            {error.what(), error.left, error.relation, error.right}};
  } catch (const std::exception& error) {
    return {Outcome::End::kRejected, {error.what()}};
  }
}

}  // namespace fluid2phi::checker
