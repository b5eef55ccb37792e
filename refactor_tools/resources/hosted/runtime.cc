// The hosted::Runtime: runs the originals on the legacy runtime.
#include <algorithm>

#include "fluid2phi/device.h"
#include "fluid2phi/kernel_run.h"
#include "hosted/paddles_resources.h"
#include "paddle/fluid/framework/generator.h"
#include "paddle/fluid/framework/op_registry.h"
#include "wrapper/hosted_interface.h"

namespace hosted {
namespace {

namespace fluid = paddle::framework;
using FluidType = fluid::proto::VarType;

// fluid has no attribute of type double, and Python passes no block.
template <typename To, typename From>
std::optional<To> Converted(const From& value) {
  return std::visit(
      [](const auto& each) -> std::optional<To> {
        using Held = std::decay_t<decltype(each)>;
        if constexpr (fluid2phi::internal::kIsAlternative<Held, To>) {
          return To(std::in_place_type<Held>, each);
        } else {
          return std::nullopt;
        }
      },
      value);
}

fluid::AttributeMap ToFluid(const Attributes& attributes) {
  fluid::AttributeMap converted;
  for (const auto& [name, value] : attributes) {
    if (auto attribute = Converted<fluid::Attribute>(value))
      converted.emplace(name, std::move(*attribute));
  }
  return converted;
}

Attributes FromFluid(const fluid::AttributeMap& attributes) {
  Attributes converted;
  for (const auto& [name, attribute] : attributes) {
    if (auto value = Converted<Value>(attribute))
      converted.emplace_back(name, std::move(*value));
  }
  return converted;
}

std::string NameOf(int tensor) {
  return tensor == kNone ? fluid::kEmptyVarName : "v" + std::to_string(tensor);
}

fluid::VariableNameMap NamesOf(const Call::Slots& slots) {
  fluid::VariableNameMap names;
  for (const auto& [slot, tensors] : slots) {
    std::vector<std::string>& own = names[slot];
    std::transform(tensors.begin(), tensors.end(), std::back_inserter(own),
                   NameOf);
  }
  return names;
}

template <typename Visit>
void ForEachTensor(const Call::Slots& slots, Visit visit) {
  for (const auto& slot : slots) {
    for (const int tensor : slot.second) {
      if (tensor != kNone) visit(tensor);
    }
  }
}

// An output's type is RAW until the operator's inference sets it.
void Declare(const Call& call, fluid::BlockDesc* block) {
  ForEachTensor(call.outputs, [block](int index) {
    block->Var(NameOf(index))->SetDataType(FluidType::RAW);
  });
  ForEachTensor(call.inputs, [&](int index) {
    const Tensor& tensor = call.tensors[index];
    fluid::VarDesc* variable = block->Var(NameOf(index));
    variable->SetShape(tensor.dims);
    variable->SetLoDLevel(static_cast<int32_t>(tensor.lod.size()));
    if (const auto dtype = static_cast<phi::DataType>(tensor.dtype);
        dtype != phi::DataType::UNDEFINED)
      variable->SetDataType(fluid::TransToProtoVarType(dtype));
    if (tensor.height >= 0) variable->SetType(FluidType::SELECTED_ROWS);
  });
}

// One that fails leaves the outputs dense, as they are without one.
void InferVarType(const fluid::OpDesc& op, fluid::BlockDesc* block) {
  try {
    op.InferVarType(block);
  } catch (const std::exception&) {
    return;
  }
}

void LendInput(const Tensor& given, fluid::Variable* variable) {
  if (given.height < 0)
    return Fill(given, variable->GetMutable<fluid::LoDTensor>());
  auto* sparse = variable->GetMutable<fluid::SelectedRows>();
  sparse->set_height(given.height);
  sparse->set_rows(given.rows);
  Fill(given, sparse->mutable_value());
}

// As the executor made them, by the type that the program had inferred.
void MakeOutputs(const Call& call, const fluid::OperatorBase& op,
                 fluid::Scope* scope) {
  fluid::BlockDesc block;
  if (op.Info().infer_var_type != nullptr) {
    Declare(call, &block);
    InferVarType({op.Type(), op.Inputs(), op.Outputs(), op.Attrs()}, &block);
  }
  ForEachTensor(call.outputs, [&](int index) {
    const std::string name = NameOf(index);
    fluid::Variable* variable = scope->Var(name);
    if (variable->IsInitialized()) return;
    const fluid::VarDesc* declared = block.FindVar(name);
    if (declared != nullptr &&
        declared->GetType() == FluidType::SELECTED_ROWS) {
      variable->GetMutable<fluid::SelectedRows>();
    } else {
      variable->GetMutable<fluid::LoDTensor>();
    }
  });
}

// The InferShape may leave the size to the kernel.
void CopyStarts(const Call& call, const fluid::Scope& scope) {
  ForEachTensor(call.outputs, [&](int index) {
    const int start = call.tensors[index].start;
    if (start == kNone) return;
    const fluid::Variable& input = *scope.FindVar(NameOf(start));
    fluid::Variable* output = scope.FindVar(NameOf(index));
    if (!input.IsType<fluid::LoDTensor>() ||
        !output->IsType<fluid::LoDTensor>())
      return;
    const auto& from = input.Get<fluid::LoDTensor>();
    auto* to = output->GetMutable<fluid::LoDTensor>();
    if (!from.IsInitialized() || from.numel() == 0 ||
        (to->numel() != from.numel() && to->dims() != fluid::make_ddim({0})))
      return;
    fluid::Tensor copy;
    fluid::TensorCopySync(from, from.place(), &copy);
    to->ShareBufferWith(copy);
  });
}

Tensor ResultIn(const fluid::Variable& variable) {
  return variable.IsType<fluid::SelectedRows>()
             ? ResultOf(variable.Get<fluid::SelectedRows>())
             : ResultOf(
                   *fluid::GetLoDTensorOrSelectedRowsValueFromVar(variable));
}

class LegacyRuntime final : public Runtime {
 public:
  bool Has(const std::string& type) const override {
    return fluid::OpInfoMap::Instance().Has(type);
  }

  std::set<int> Kernels(const std::string& type, bool on_gpu) const override {
    std::set<int> dtypes;
    for (const auto& kernel : fluid::OpInfoMap::Instance().Get(type).kernels) {
      const fluid::OpKernelType& key = kernel.first;
      if (paddle::platform::is_gpu_place(key.place_) == on_gpu)
        dtypes.insert(
            static_cast<int>(fluid::TransToPhiDataType(key.data_type_)));
    }
    return dtypes;
  }

  Attributes Defaults(const std::string& type) const override {
    return FromFluid(fluid::OpInfoMap::Instance()
                         .Get(type)
                         .schema.checker.GetAttrsDefaultValuesMap());
  }

  Attributes Checked(const std::string& type,
                     const Attributes& attributes) const override {
    fluid::OpDesc op(type, {}, {}, ToFluid(attributes));
    WithPlainErrors([&op] { op.CheckAttrs(); });
    return FromFluid(op.GetAttrMap());
  }

  void Describe(Call* call) const override {
    fluid::OpDesc op(call->type, NamesOf(call->inputs), NamesOf(call->outputs),
                     ToFluid(*call->attributes));
    fluid::BlockDesc block;
    WithPlainErrors([&] {
      Declare(*call, &block);
      op.CheckAttrs();
      InferVarType(op, &block);
      op.InferShape(block);
    });
    ForEachTensor(call->outputs, [&](int index) {
      const fluid::VarDesc& variable = *block.FindVar(NameOf(index));
      Tensor& tensor = call->tensors[index];
      if (!variable.GetShape().empty()) tensor.dims = variable.GetShape();
      tensor.dtype = static_cast<int>(
          variable.GetDataType() == FluidType::RAW
              ? phi::DataType::UNDEFINED
              : fluid::TransToPhiDataType(variable.GetDataType()));
    });
  }

  void Run(Call* call, int gpu) const override {
    WithPlainErrors([&] {
      const phi::Place place = UseDevice(gpu);
      if (gpu != kCpu) fluid::GetDefaultCUDAGenerator(gpu)->SetIsInitPy(true);
      const auto op = fluid::OpRegistry::CreateOp(
          call->type, NamesOf(call->inputs), NamesOf(call->outputs),
          ToFluid(*call->attributes));
      fluid::Scope scope;
      ForEachTensor(call->inputs, [&](int index) {
        LendInput(call->tensors[index], scope.Var(NameOf(index)));
      });
      MakeOutputs(*call, *op, &scope);
      if (const auto* with_kernel =
              dynamic_cast<const fluid2phi::KernelOperator*>(op.get())) {
        fluid2phi::KernelRun(*with_kernel, scope, place).RunLegacyKernel([&] {
          CopyStarts(*call, scope);
        });
      } else {
        op->Run(scope, place);
      }
      if (gpu != kCpu) fluid2phi::DeviceOf(place)->Wait(gpu);
      ForEachTensor(call->outputs, [&](int index) {
        call->tensors[index] = ResultIn(*scope.FindVar(NameOf(index)));
      });
    });
  }

  std::vector<Description> MakeGradient(
      const Description& forward,
      const std::set<std::string>& unwanted) const override {
    return WithPlainErrors([&] {
      fluid::OpDesc op(forward.type, forward.inputs, forward.outputs,
                       ToFluid(forward.attributes));
      op.CheckAttrs();
      std::vector<Description> made;
      for (const auto& each :
           fluid::OpInfoMap::Instance()
               .Get(forward.type)
               .make_grad_ops(op, {unwanted.begin(), unwanted.end()})) {
        made.push_back({each->Type(), each->Inputs(), each->Outputs(),
                        FromFluid(each->GetAttrMap())});
      }
      return made;
    });
  }
};

}  // namespace

extern "C" [[gnu::visibility("default")]] const Runtime* StartHostedRuntime(
    Host* host) {
  TakeResourcesFrom(host);
  return new LegacyRuntime;
}

}  // namespace hosted
