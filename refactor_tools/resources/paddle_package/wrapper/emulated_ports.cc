#include "wrapper/emulated_ports.h"

#include "paddle/phi/common/int_array.h"
#include "paddle/phi/common/scalar.h"
#include "paddle/phi/core/selected_rows.h"
#include "wrapper/emulated_interface.h"
#include "wrapper/emulation.h"
#include "wrapper/lending.h"

namespace wrapper {
namespace {

template <typename... Types>
void TakeAny(const paddle::any& attribute, std::variant<Types...>* value) {
  (..., (attribute.type() == typeid(Types)
             ? void(*value = paddle::any_cast<const Types&>(attribute))
             : void()));
}

hosted::Value NumberIn(const phi::Scalar& scalar) {
  switch (scalar.dtype()) {
    case phi::DataType::BOOL:
      return scalar.to<bool>();
    case phi::DataType::INT32:
      return scalar.to<int>();
    case phi::DataType::INT64:
      return scalar.to<int64_t>();
    case phi::DataType::FLOAT32:
      return scalar.to<float>();
    default:
      return scalar.to<double>();
  }
}

class EmulatedCall {
 public:
  EmulatedCall(const std::string& name, int dtype, const Arguments& parameters,
               const Values& values)
      : call_{name, dtype} {
    for (size_t i = 0; i < values.size(); ++i)
      call_.arguments.push_back(Lend(parameters.at(i).kind, values[i]));
  }

  void Make(const hosted::EmulatedPort& port) {
    OnEmulatedGpu(call_.name, &call_.tensors, [&] { port.Run(&call_); });
    for (const hosted::KernelCall::Argument& argument : call_.arguments) {
      if (argument.kind != Kind::kOutput) continue;
      for (const int index : argument.tensors) {
        if (index != hosted::kNone)
          TakeBack(call_.tensors[index], loans_.HolderAt(index));
      }
    }
  }

 private:
  using Kind = hosted::KernelCall::Argument::Kind;

  hosted::KernelCall::Argument Lend(Argument::Kind kind, const Value& value) {
    if (kind == Argument::Kind::kScalar) {
      const auto& scalar =
          paddle::any_cast<const phi::Scalar&>(value.attribute);
      return {Kind::kScalar, {}, NumberIn(scalar), scalar.FromTensor()};
    }
    if (kind == Argument::Kind::kIntArray) {
      const auto& array =
          paddle::any_cast<const phi::IntArray&>(value.attribute);
      return {Kind::kIntArray, {}, array.GetData(), array.FromTensor()};
    }
    hosted::KernelCall::Argument lent{
        kind == Argument::Kind::kInput    ? Kind::kInput
        : kind == Argument::Kind::kOutput ? Kind::kOutput
                                          : Kind::kAttribute};
    TakeAny(value.attribute, &lent.value);
    for (phi::TensorBase* tensor : value.tensors)
      lent.tensors.push_back(loans_.IndexOf(tensor));
    return lent;
  }

  static void TakeBack(const hosted::Tensor& result, phi::TensorBase* output) {
    if (result.height < 0) {
      *static_cast<phi::DenseTensor*>(output) = TakenBack(result);
      return;
    }
    auto* sparse = static_cast<phi::SelectedRows*>(output);
    *sparse->mutable_value() = TakenBack(result);
    sparse->set_rows(result.rows);
    sparse->set_height(result.height);
  }

  hosted::KernelCall call_;
  Loans<phi::TensorBase> loans_{&call_.tensors};
};

std::map<const Operator*, const hosted::EmulatedPort*>& LoadedPorts() {
  static std::map<const Operator*, const hosted::EmulatedPort*> ports;
  return ports;
}

void AddKernelsOf(const hosted::EmulatedPort& port, const std::string& name) {
  for (const int dtype : port.Kernels(name)) {
    internal::NewKernel(name.c_str(), phi::Backend::GPU,
                        static_cast<phi::DataType>(dtype));
  }
}

}  // namespace

void AddEmulatedKernels() {
  for (const auto& [name, op] : Operators()) {
    const std::optional<Port>& functions = op->port;
    if (!functions || !IsEmulated(*op)) continue;
    const std::string library = "emulated_port_" + name;
    void* start = FindInLibrary(library, "StartEmulatedPort");
    if (start == nullptr) continue;
    const hosted::EmulatedPort& port =
        *reinterpret_cast<hosted::StartPort*>(start)(&EmulatingHost(library));
    LoadedPorts()[op] = &port;
    AddKernelsOf(port, name);
    for (const RowsKernel& each : functions->rows_kernels)
      AddKernelsOf(port, each.name);
  }
}

void RunEmulatedKernel(const Operator& op, const std::string& name,
                       phi::DataType dtype, const Values& values) {
  // NOLINTNEXTLINE(bugprone-unchecked-optional-access)
  EmulatedCall(name, static_cast<int>(dtype), op.port->kernel, values)
      .Make(*LoadedPorts().at(&op));
}

}  // namespace wrapper
