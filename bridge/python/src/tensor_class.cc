// What a Tensor is: its data, its description and its gradient.
#include <algorithm>

#include "arrays.h"
#include "fluid2phi/autograd.h"
#include "paddle/phi/api/include/api.h"

namespace fluid2phi::python {
namespace {

PyTypeObject* tensor_type = nullptr;

// Kernels index by it unchecked.
void CheckLod(const phi::LoD& lod, const phi::DDim& dims) {
  for (size_t level = 0; level < lod.size(); ++level) {
    const std::vector<size_t>& offsets = lod[level];
    const bool last = level + 1 == lod.size();
    const size_t end = last ? (dims.size() > 0 ? dims[0] : 0)
                            : std::max<size_t>(lod[level + 1].size(), 1) - 1;
    if (offsets.empty() || offsets.front() != 0 || offsets.back() != end ||
        !std::is_sorted(offsets.begin(), offsets.end())) {
      throw py::value_error(
          "Level " + std::to_string(level) +
          " of the LoD must be offsets that rise from 0 to " +
          std::to_string(end) +
          (last ? ", the number of rows."
                : ", the number of sequences in the next level."));
    }
  }
}

Tensor Construct(const py::object& data, const py::object& dtype,
                 const std::optional<std::string>& place, bool stop_gradient,
                 const std::optional<phi::LoD>& lod) {
  const Tensor* source = AsTensor(data);
  Tensor tensor =
      source != nullptr
          ? paddle::cast(*source,
                         dtype.is_none() ? source->dtype() : TypeNamed(dtype))
          : CopyOf(data, dtype);
  const phi::Place wanted = place               ? PlaceNamed(*place)
                            : source != nullptr ? source->place()
                                                : tensor.place();
  if (wanted != tensor.place())
    tensor = tensor.copy_to(wanted, /*blocking=*/true);
  if (lod) {
    CheckLod(*lod, tensor.dims());
    DenseOf(tensor).set_lod(*lod);
  }
  SetStopGradient(tensor, stop_gradient);
  return tensor;
}

py::object Item(const Tensor& tensor) {
  if (tensor.numel() != 1)
    throw py::value_error(
        "Only a tensor of one element is a number, not one of shape " +
        tensor.dims().to_str() + ".");
  return ToArray(tensor).attr("item")();
}

// As a slice's bound, too.
py::object AsIndex(const Tensor& tensor) {
  const char kind = ToNumPy(tensor.dtype()).kind();
  if (tensor.numel() != 1 || (kind != 'i' && kind != 'u'))
    throw py::type_error(
        "Only an integer tensor of one element can be an integer index or a "
        "slice's bound.");
  return Item(tensor);
}

py::object AsNumber(const Tensor& tensor, const char* type) {
  if (tensor.numel() != 1)
    throw py::type_error(
        std::string("Only a tensor of one element can be a Python ") + type +
        ".");
  return py::module_::import("builtins").attr(type)(Item(tensor));
}

int64_t Length(const Tensor& tensor) {
  if (tensor.dims().size() == 0)
    throw py::type_error("A tensor without axes has no length.");
  if (tensor.dims()[0] < 0)
    throw py::type_error(
        "The variable's length is not known until the program runs.");
  return tensor.dims()[0];
}

py::object AsArray(const Tensor& tensor, const py::object& dtype,
                   const std::optional<bool>& copy) {
  if (copy == false)
    throw py::value_error(
        "This always copies; numpy.from_dlpack() shares a tensor's memory.");
  return NumPy().attr("asarray")(ToArray(tensor), dtype);
}

py::str Describe(const Tensor& tensor) {
  const py::tuple shape = py::cast(tensor.shape());
  if (!tensor.has_allocation())
    return py::str("Tensor(shape={}, dtype={}, variable of a program)")
        .format(shape, ToNumPy(tensor.dtype()));
  const py::object values =
      NumPy().attr("array2string")(ToArray(tensor), py::arg("separator") = ", ",
                                   py::arg("prefix") = "Tensor(");
  return py::str("Tensor({}, dtype={}, place='{}'{})")
      .format(values, ToNumPy(tensor.dtype()), tensor.place().DebugString(),
              StopsGradient(tensor) ? "" : ", stop_gradient=False");
}

py::tuple Reduce(const py::object& self) {
  const auto& tensor = self.cast<const Tensor&>();
  return py::make_tuple(
      py::type::of(self),
      py::make_tuple(ToArray(tensor), py::none(), tensor.place().DebugString(),
                     StopsGradient(tensor), DenseOf(tensor).lod()));
}

std::optional<Tensor> Gradient(const Tensor& tensor) {
  Tensor grad = GradOf(tensor);
  return grad.defined() ? std::optional(std::move(grad)) : std::nullopt;
}

}  // namespace

Tensor* AsTensor(py::handle object) {
  if (PyObject_TypeCheck(object.ptr(), tensor_type) == 0) return nullptr;
  // What py::cast would find, without its look-up of the type.
  const auto held = reinterpret_cast<py::detail::instance*>(object.ptr())
                        ->get_value_and_holder();
  return held.holder_constructed() ? held.value_ptr<Tensor>() : nullptr;
}

py::class_<Tensor> BindTensor(py::module_& module) {
  py::class_<Tensor> tensor(
      module, "Tensor", py::is_final(),
      "A contiguous array on a place. Making one copies its data.");
  tensor_type = reinterpret_cast<PyTypeObject*>(tensor.ptr());
  tensor.attr("__module__") = "fluid2phi";
  // So that array + tensor is the tensor's to compute.
  tensor.attr("__array_priority__") = 100;
  tensor
      .def(py::init(&Construct), py::arg("data"), py::arg("dtype") = py::none(),
           py::arg("place") = py::none(), py::arg("stop_gradient") = true,
           py::arg("lod") = py::none())
      .def_property_readonly(
          "shape",
          [](const Tensor& self) { return py::tuple(py::cast(self.shape())); })
      .def_property_readonly(
          "ndim", [](const Tensor& self) { return self.dims().size(); })
      .def_property_readonly(
          "size",
          [](const Tensor& self) {
            return contain_unknown_dim(self.dims()) ? -1 : self.numel();
          })
      .def_property_readonly(
          "dtype", [](const Tensor& self) { return ToNumPy(self.dtype()); })
      .def_property_readonly(
          "place",
          [](const Tensor& self) { return self.place().DebugString(); })
      .def_property_readonly(
          "lod", [](const Tensor& self) { return DenseOf(self).lod(); })
      .def_property_readonly("inplace_version",
                             &Tensor::current_inplace_version)
      .def_property("stop_gradient", &StopsGradient, &SetStopGradient)
      .def_property_readonly("is_leaf", &IsLeaf)
      .def_property_readonly("grad", &Gradient)
      .def(
          "backward",
          [](const Tensor& self, const py::object& grad) {
            Backward(self, grad.is_none() ? Tensor() : ToTensor(grad));
          },
          py::arg("grad") = py::none(),
          "Adds to the grad of each leaf that went into this tensor.")
      .def("clear_grad", &ClearGrad)
      .def("detach", &Detach, "The same memory, with no gradient.")
      .def(
          "to",
          [](const Tensor& self, const std::string& place) {
            return self.copy_to(PlaceNamed(place), /*blocking=*/true);
          },
          py::arg("place"),
          "A copy on that place. No gradient flows through it.")
      .def("numpy", &ToArray, "A copy.")
      .def("item", &Item)
      .def("__array__", &AsArray, py::arg("dtype") = py::none(),
           py::arg("copy") = py::none())
      .def("__bool__", [](const Tensor& self) { return py::bool_(Item(self)); })
      .def("__index__", &AsIndex)
      .def("__int__", [](const Tensor& self) { return AsNumber(self, "int"); })
      .def("__float__",
           [](const Tensor& self) { return AsNumber(self, "float"); })
      .def("__len__", &Length)
      .def("__iter__",
           [](const py::object& self) {
             const py::module_ builtins = py::module_::import("builtins");
             return builtins.attr("map")(self.attr("__getitem__"),
                                         builtins.attr("range")(py::len(self)));
           })
      .def("__reduce__", &Reduce)
      .def("__repr__", &Describe);
  return tensor;
}

}  // namespace fluid2phi::python
