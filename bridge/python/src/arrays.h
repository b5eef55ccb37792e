// Between NumPy's arrays and tensors.
#pragma once

#include "bindings.h"

namespace fluid2phi::python {

py::module_& NumPy();

py::dtype ToNumPy(phi::DataType dtype);
// Empty for a type that no tensor holds.
std::optional<phi::DataType> FindType(const py::dtype& dtype);
// Of anything that numpy.dtype() takes. Raises TypeError.
phi::DataType TypeNamed(const py::object& dtype);

// The array's own memory if kernels can read it as it is, and else a copy. With
// strides, it is only fit to be cast or to be written into a tensor.
Tensor Borrow(const py::array& array, bool allow_strides);
// A CPU tensor with a copy of anything that numpy.asarray() takes.
Tensor CopyOf(py::handle data, const py::object& dtype = py::none());
// The object itself, if it is a Tensor.
Tensor ToTensor(py::handle data);

py::array ToArray(const Tensor& tensor);

// A tensor on memory that `owner` keeps alive.
Tensor ForeignTensor(void* data, phi::DataType dtype, const phi::DDim& dims,
                     const std::optional<phi::DDim>& byte_strides,
                     const phi::Place& place, std::shared_ptr<void> owner);

}  // namespace fluid2phi::python
