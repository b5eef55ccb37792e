// Runs fluid operators by name, for operators.py.
#include <map>

#include "arrays.h"
#include "fluid2phi/isolated_library.h"
#include "fluid2phi/routing.h"
#include "paddle/fluid/framework/op_registry.h"

namespace fluid2phi::python {
namespace {

namespace fluid = paddle::framework;
using TensorsBySlot = std::map<std::string, std::vector<Tensor>>;

Route RouteNamed(const std::string& name) {
  if (name == "auto") return Route::kAuto;
  if (name == "legacy") return Route::kLegacy;
  if (name == "phi") return Route::kPhi;
  if (name == "shadow") return Route::kShadow;
  throw py::value_error(
      "A path is \"phi\", \"legacy\", \"shadow\" or \"auto\", not \"" + name +
      "\".");
}

py::dict DescribeSlots(const std::deque<fluid::OpSchema::Slot>& slots) {
  py::dict described;
  for (const auto& slot : slots)
    described[py::str(slot.name)] =
        py::make_tuple(slot.duplicable, slot.dispensable);
  return described;
}

// By operator: its inputs and its outputs, each slot with whether it is a list
// and whether it is optional.
py::dict Schemas(IsolatedLibrary* library) {
  const ScopedLibraries use(library, nullptr);
  py::dict schemas;
  for (const std::string& type : fluid::OpInfoMap::Instance().Types()) {
    const fluid::OpSchema& schema =
        fluid::OpInfoMap::Instance().Get(type).schema;
    schemas[py::str(type)] = py::make_tuple(DescribeSlots(schema.inputs),
                                            DescribeSlots(schema.outputs));
  }
  return schemas;
}

template <typename T>
std::string TypeName() {
  if constexpr (std::is_same_v<T, std::string>) {
    return "str";
  } else if constexpr (std::is_class_v<T>) {
    return "a list of " + TypeName<typename T::value_type>();
  } else {
    return std::is_same_v<T, bool> ? "bool"
           : std::is_integral_v<T> ? "int" + std::to_string(8 * sizeof(T))
                                   : "float";
  }
}

template <typename T>
fluid::Attribute AttributeAs(const std::string& name, py::handle value) {
  if constexpr (!std::is_pointer_v<T> && !std::is_same_v<T, std::monostate>) {
    py::detail::make_caster<T> caster;
    // Anything at all would convert to a bool.
    const bool convert = !std::is_same_v<T, bool> || PyLong_Check(value.ptr());
    if (caster.load(value, convert))
      return py::detail::cast_op<T>(std::move(caster));
    throw py::type_error("Attribute " + name + " takes " + TypeName<T>() +
                         ", not " + py::repr(value).cast<std::string>() + ".");
  }
  throw py::type_error("Attribute " + name + " cannot be set from Python.");
}

// For one that only a grad maker sets, so that no OpMaker declares its type.
fluid::Attribute AttributeLike(const std::string& name, py::handle value) {
  if (PyBool_Check(value.ptr())) return AttributeAs<bool>(name, value);
  if (py::isinstance<py::str>(value))
    return AttributeAs<std::string>(name, value);
  const py::array array = NumPy().attr("asarray")(value);
  if (array.dtype().kind() == 'f' && array.size() > 0)
    return array.ndim() == 0 ? AttributeAs<float>(name, value)
                             : AttributeAs<std::vector<float>>(name, value);
  return array.ndim() == 0 ? AttributeAs<int>(name, value)
                           : AttributeAs<std::vector<int>>(name, value);
}

fluid::AttributeMap ToAttributes(const std::string& type,
                                 const std::string& declared_by,
                                 const py::dict& attrs) {
  static const fluid::OpSchema kNone;
  const auto& operators = fluid::OpInfoMap::Instance();
  const fluid::OpSchema& schema =
      operators.Has(declared_by) ? operators.Get(declared_by).schema : kNone;
  fluid::AttributeMap converted;
  for (const auto& entry : attrs) {
    const auto name = py::str(entry.first).cast<std::string>();
    const auto like = schema.attribute_types.find(name);
    if (like != schema.attribute_types.end()) {
      converted[name] = std::visit(
          [&](const auto& example) {
            return AttributeAs<std::decay_t<decltype(example)>>(name,
                                                                entry.second);
          },
          like->second);
    } else if (type != declared_by) {
      converted[name] = AttributeLike(name, entry.second);
    } else {
      throw py::value_error(
          type + " has no attribute \"" + name + "\"; it has " +
          py::repr(py::cast(schema.attributes)).cast<std::string>() + ".");
    }
  }
  schema.checker.Check(&converted);
  return converted;
}

// An output that was never written, as XShape is, has no memory.
Tensor ResultIn(const fluid::Variable& variable, const phi::Place& place) {
  if (!variable.IsInitialized()) return {};
  phi::DenseTensor tensor = variable.Get<phi::DenseTensor>();
  if (!tensor.IsInitialized() && tensor.numel() != 0) return {};
  if (!tensor.IsInitialized()) tensor.mutable_data(place, tensor.dtype());
  tensor.check_memory_size();
  return TensorOf(tensor);
}

py::dict Run(IsolatedLibrary* original, IsolatedLibrary* port,
             const std::string& type, const std::string& declared_by,
             const TensorsBySlot& inputs, const py::dict& attrs,
             const std::map<std::string, size_t>& output_counts,
             const std::string& path, const std::string& place_name) {
  const Route route = RouteNamed(path);
  const phi::Place place = PlaceNamed(place_name);
  fluid::Scope scope;
  fluid::VariableNameMap input_names;
  for (const auto& [slot, tensors] : inputs) {
    auto& names = input_names[slot];
    for (Tensor tensor : tensors) {
      // fluid moves an input only between kinds of device.
      if (tensor.place() != place && KindOf(tensor.place()) == KindOf(place))
        tensor = tensor.copy_to(place, /*blocking=*/true);
      *scope
           .Var(names.emplace_back("in." + slot + "." +
                                   std::to_string(names.size())))
           ->GetMutable<fluid::LoDTensor>() = fluid::LoDTensor(DataOf(tensor));
    }
  }
  fluid::VariableNameMap output_names;
  for (const auto& [slot, count] : output_counts) {
    auto& names = output_names[slot];
    while (names.size() < count)
      scope.Var(names.emplace_back("out." + slot + "." +
                                   std::to_string(names.size())));
  }
  {
    const ScopedLibraries use(original, port);
    RunOn(route,
          *fluid::OpRegistry::CreateOp(type, input_names, output_names,
                                       ToAttributes(type, declared_by, attrs)),
          scope, place);
  }

  py::dict results;
  for (const auto& [slot, names] : output_names) {
    py::list tensors;
    for (const std::string& name : names) {
      const Tensor result = ResultIn(*scope.FindVar(name), place);
      tensors.append(result.defined() ? py::cast(result) : py::none());
    }
    results[py::str(slot)] = tensors;
  }
  return results;
}

}  // namespace

void BindOperatorRuns(py::module_& module) {
  using py::arg;
  py::class_<IsolatedLibrary>(module, "_Library", py::is_final())
      .def(py::init<std::string>(), arg("path"));
  module.def("_schemas", &Schemas, arg("library"));
  module.def("_run", &Run);
  module.def(
      "set_route",
      [](const std::string& op, const std::string& path) {
        SetRoute(op, RouteNamed(path));
      },
      arg("op"), arg("path"),
      "Sends an operator to \"phi\", \"legacy\", \"shadow\" or \"auto\" from "
      "now on, as "
      "FLUID2PHI_ROUTE does.");
  module.def("_route", [](const std::string& op, const std::string& place) {
    const Route route = GetRoute(op, phi::TransToPhiBackend(PlaceNamed(place)));
    return route == Route::kAuto     ? "auto"
           : route == Route::kPhi    ? "phi"
           : route == Route::kShadow ? "shadow"
                                     : "legacy";
  });
}

}  // namespace fluid2phi::python
