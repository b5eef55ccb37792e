#include "arrays.h"

#include <pybind11/gil_safe_call_once.h>

#include "fluid2phi/device.h"
#include "fluid2phi/strided_tensor.h"
#include "paddle/phi/api/include/api.h"

namespace fluid2phi::python {
namespace {

using phi::DataType;

struct NumPyType {
  DataType dtype;
  char kind;
  int size;
};

constexpr NumPyType kTypes[] = {
    {DataType::BOOL, 'b', 1},       {DataType::UINT8, 'u', 1},
    {DataType::INT8, 'i', 1},       {DataType::INT16, 'i', 2},
    {DataType::INT32, 'i', 4},      {DataType::INT64, 'i', 8},
    {DataType::FLOAT16, 'f', 2},    {DataType::FLOAT32, 'f', 4},
    {DataType::FLOAT64, 'f', 8},    {DataType::COMPLEX64, 'c', 8},
    {DataType::COMPLEX128, 'c', 16}};

DataType TypeOrRaise(const py::dtype& dtype) {
  if (const auto found = FindType(dtype)) return *found;
  throw py::type_error("A tensor cannot hold " +
                       py::str(dtype).cast<std::string>() +
                       ". It holds bool, uint8, int8 to int64, float16 to "
                       "float64, complex64 and complex128.");
}

std::shared_ptr<void> KeepAlive(const py::handle object) {
  return {object.inc_ref().ptr(), [](void* held) {
            if (Py_IsInitialized() == 0) return;
            const py::gil_scoped_acquire gil;
            Py_DECREF(static_cast<PyObject*>(held));
          }};
}

}  // namespace

py::module_& NumPy() {
  PYBIND11_CONSTINIT static py::gil_safe_call_once_and_store<py::module_> numpy;
  return numpy
      .call_once_and_store_result([] { return py::module_::import("numpy"); })
      .get_stored();
}

py::dtype ToNumPy(DataType dtype) {
  for (const NumPyType& type : kTypes) {
    if (type.dtype == dtype)
      return py::dtype(type.kind + std::to_string(type.size));
  }
  throw py::type_error("NumPy has no type " + phi::DataTypeToString(dtype));
}

std::optional<DataType> FindType(const py::dtype& dtype) {
  for (const NumPyType& type : kTypes) {
    if (type.kind == dtype.kind() && type.size == dtype.itemsize())
      return type.dtype;
  }
  return std::nullopt;
}

DataType TypeNamed(const py::object& dtype) {
  return TypeOrRaise(py::dtype::from_args(dtype));
}

Tensor ForeignTensor(void* data, DataType dtype, const phi::DDim& dims,
                     const std::optional<phi::DDim>& byte_strides,
                     const phi::Place& place, std::shared_ptr<void> owner) {
  struct Foreign : phi::Allocation {
    using Allocation::Allocation;
    std::shared_ptr<void> owner;
  };
  auto memory = std::make_shared<Foreign>(
      data, product(dims) * phi::SizeOf(dtype), place);
  memory->owner = std::move(owner);
  const phi::DenseTensorMeta meta(dtype, dims);
  if (byte_strides)
    return Tensor(std::make_shared<StridedTensor>(std::move(memory), meta,
                                                  *byte_strides));
  return Tensor(std::make_shared<phi::DenseTensor>(std::move(memory), meta));
}

Tensor Borrow(const py::array& array, bool allow_strides) {
  constexpr int kAligned = py::detail::npy_api::NPY_ARRAY_ALIGNED_;
  const DataType dtype = TypeOrRaise(array.dtype());
  const bool contiguous = (array.flags() & py::array::c_style) != 0;
  const char order = array.dtype().byteorder();
  if ((order != '=' && order != '|') || (array.flags() & kAligned) == 0 ||
      (!contiguous && !allow_strides)) {
    return Borrow(array.attr("astype")(ToNumPy(dtype), "C"), allow_strides);
  }
  const auto rank = static_cast<int>(array.ndim());
  const phi::DDim dims(array.shape(), rank);
  std::optional<phi::DDim> strides;
  if (!contiguous) strides.emplace(array.strides(), rank);
  return ForeignTensor(const_cast<void*>(array.data()), dtype, dims, strides,
                       phi::CPUPlace(), KeepAlive(array));
}

Tensor CopyOf(py::handle data, const py::object& dtype) {
  const Tensor borrowed =
      Borrow(NumPy().attr("asarray")(data, dtype), /*allow_strides=*/true);
  return paddle::cast(borrowed, borrowed.dtype());
}

Tensor ToTensor(py::handle data) {
  const Tensor* tensor = AsTensor(data);
  return tensor != nullptr ? *tensor : CopyOf(data);
}

py::array ToArray(const Tensor& tensor) {
  const phi::Place& place = tensor.place();
  py::array array(ToNumPy(tensor.dtype()), tensor.shape());
  CopyBytes(phi::CPUPlace(), array.mutable_data(), place, tensor.data(),
            array.nbytes(), /*blocking=*/true);
  return array;
}

}  // namespace fluid2phi::python
