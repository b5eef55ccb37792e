// t[index] and t[index] = value.
#include "arrays.h"
#include "fluid2phi/autograd.h"
#include "fluid2phi/device.h"
#include "fluid2phi/internal/arithmetic_kind.h"
#include "fluid2phi/kernel_record.h"
#include "fluid2phi/operants_mode.h"
#include "fluid2phi/routing.h"
#include "fluid2phi/tensor_index.h"

namespace fluid2phi::python {
namespace {

using phi::DataType;

const std::string kSetValue = "set_value";

// `overflow` is the error for a huge number; with none it is clamped.
int64_t ToInteger(py::handle object, PyObject* overflow) {
  const Py_ssize_t value = PyNumber_AsSsize_t(object.ptr(), overflow);
  if (value == -1 && PyErr_Occurred() != nullptr) throw py::error_already_set();
  return value;
}

std::optional<int64_t> Bound(PyObject* bound) {
  if (bound == Py_None) return std::nullopt;
  return ToInteger(bound, nullptr);
}

// `kept` says that the call will be looked at again, when an array may have
// changed.
Tensor FromArray(const py::array& array, bool kept, bool allow_strides) {
  return kept ? CopyOf(array) : Borrow(array, allow_strides);
}

IndexItem ParseItem(py::handle item, bool kept) {
  if (PyLong_CheckExact(item.ptr())) return ToInteger(item, PyExc_IndexError);
  if (PySlice_Check(item.ptr())) {
    const auto* slice = reinterpret_cast<PySliceObject*>(item.ptr());
    return Slice{Bound(slice->start), Bound(slice->stop), Bound(slice->step)};
  }
  if (item.ptr() == Py_Ellipsis) return Ellipsis();
  if (item.is_none()) return NewAxis();
  if (const Tensor* tensor = AsTensor(item)) return *tensor;

  const bool is_array = py::isinstance<py::array>(item);
  if (!is_array && !PyBool_Check(item.ptr()) && PyIndex_Check(item.ptr()) != 0)
    return ToInteger(item, PyExc_IndexError);
  py::array array = NumPy().attr("asarray")(item);
  const char kind = array.dtype().kind();
  // An empty list is taken for floats.
  if (kind == 'u' || (!is_array && array.size() == 0)) {
    array = array.attr("astype")("int64");
  } else if (kind != 'b' && kind != 'i') {
    throw py::index_error(
        "Only integers, slices, ..., None, and integer or bool arrays are "
        "indices, not " +
        py::str(is_array
                    ? array.dtype()
                    : py::type::of(item).attr("__name__").cast<py::object>())
            .cast<std::string>() +
        ".");
  }
  return FromArray(array, kept, /*allow_strides=*/false);
}

Index Parse(py::handle index, bool kept) {
  if (!PyTuple_Check(index.ptr())) return {ParseItem(index, kept)};
  Index items;
  items.reserve(PyTuple_GET_SIZE(index.ptr()));
  for (const py::handle item : py::reinterpret_borrow<py::tuple>(index))
    items.push_back(ParseItem(item, kept));
  return items;
}

bool IsKept(const Tensor& tensor) {
  return !StopsGradient(tensor) ||
         CurrentOperantsMode() == OperantsMode::kStatic;
}

// The common cases, in which a cast in C++ does just what NumPy would.
std::optional<phi::Scalar> PlainScalar(py::handle value, DataType dtype) {
  if (PyBool_Check(value.ptr())) return value.ptr() == Py_True;
  if (PyFloat_CheckExact(value.ptr()) && internal::IsInexact(dtype))
    return PyFloat_AS_DOUBLE(value.ptr());
  if (!PyLong_CheckExact(value.ptr())) return std::nullopt;
  int overflow = 0;
  const int64_t number = PyLong_AsLongAndOverflow(value.ptr(), &overflow);
  return overflow == 0 && number >= 0 && number <= INT8_MAX
             ? std::optional<phi::Scalar>(number)
             : std::nullopt;
}

// NumPy converts all that needs a range check or a warning.
py::array ValueAsArray(py::handle value, DataType dtype) {
  if (py::isinstance<py::array>(value)) {
    auto array = py::reinterpret_borrow<py::array>(value);
    const std::optional<DataType> own = FindType(array.dtype());
    if (own && (!phi::IsComplexType(*own) || phi::IsComplexType(dtype)))
      return array;
  } else if (py::isinstance(value, NumPy().attr("generic"))) {
    py::array element(ToNumPy(dtype), std::vector<py::ssize_t>());
    element[py::tuple()] = value;
    return element;
  }
  return NumPy().attr("asarray")(value, ToNumPy(dtype));
}

py::object ForNumPy(py::handle object) {
  const Tensor* tensor = AsTensor(object);
  return tensor != nullptr ? ToArray(*tensor)
                           : py::reinterpret_borrow<py::object>(object);
}

// The legacy path: the whole tensor goes to NumPy and back.
void SetThroughNumPy(Tensor& self, py::handle index, py::handle value) {
  CheckWritable(self);
  const Tensor* source = AsTensor(value);
  if (CurrentOperantsMode() == OperantsMode::kEager &&
      (!StopsGradient(self) ||
       (source != nullptr && !StopsGradient(*source)))) {
    throw std::runtime_error(
        "set_value is routed to legacy, which goes through NumPy and cannot "
        "record a gradient.");
  }
  py::list items;
  for (const py::handle item : PyTuple_Check(index.ptr())
                                   ? py::reinterpret_borrow<py::tuple>(index)
                                   : py::tuple(py::make_tuple(index)))
    items.append(ForNumPy(item));
  const py::array array = ToArray(self);
  array[py::tuple(items)] = ForNumPy(value);
  CopyBytes(self.place(), self.data(), phi::CPUPlace(), array.data(),
            array.nbytes(), /*blocking=*/true);
  self.bump_inplace_version();
  internal::BeginKernel(kSetValue, /*is_phi=*/false, nullptr, phi::CPUPlace(),
                        self.dtype());
}

void Set(Tensor& self, py::handle index, py::handle value) {
  if (CurrentOperantsMode() != OperantsMode::kStatic &&
      GetRoute(kSetValue, phi::TransToPhiBackend(self.place())) ==
          Route::kLegacy) {
    return SetThroughNumPy(self, index, value);
  }
  const Tensor* source = AsTensor(value);
  const bool kept = IsKept(self) || (source != nullptr && IsKept(*source));
  const Index items = Parse(index, kept);
  if (source != nullptr) return SetItem(&self, items, *source);
  if (const auto scalar = PlainScalar(value, self.dtype()))
    return SetItem(&self, items, *scalar);
  const py::array array = ValueAsArray(value, self.dtype());
  const Tensor converted = FromArray(array, kept, /*allow_strides=*/true);
  if (array.ndim() == 0 && converted.dtype() == self.dtype())
    return SetItem(&self, items, phi::Scalar(DenseOf(converted)));
  SetItem(&self, items, converted);
}

}  // namespace

void BindIndexing(py::class_<Tensor>& tensor) {
  tensor.def("__getitem__", [](const Tensor& self, py::handle index) {
    return GetItem(self, Parse(index, IsKept(self)));
  });
  tensor.def("__setitem__", &Set);
  // Straight from the interpreter: pybind11's dispatch is a fifth of a small
  // write.
  reinterpret_cast<PyTypeObject*>(tensor.ptr())
      ->tp_as_mapping->mp_ass_subscript = [](PyObject* self, PyObject* index,
                                             PyObject* value) {
    try {
      Tensor* target = AsTensor(self);
      if (target == nullptr || value == nullptr)
        throw py::value_error(
            "A tensor's elements can be set, but not deleted.");
      Set(*target, index, value);
      return 0;
    } catch (...) {
      py::detail::try_translate_exceptions();
      return -1;
    }
  };
}

}  // namespace fluid2phi::python
