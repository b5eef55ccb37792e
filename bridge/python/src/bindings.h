// What the module's files share.
#pragma once

#include <pybind11/numpy.h>
#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include <optional>
#include <string>

#include "paddle/phi/api/include/operants_manager.h"

namespace fluid2phi::python {

namespace py = pybind11;
using paddle::Tensor;

inline paddle::OperantsManager& Operants() {
  return paddle::OperantsManager::Instance();
}

// Null unless the object is a Tensor.
Tensor* AsTensor(py::handle object);
// Loads CUDA at the first use of a GPU.
phi::Place PlaceNamed(const std::string& name);

py::class_<Tensor> BindTensor(py::module_& module);
void BindFunctions(py::module_& module, py::class_<Tensor>& tensor);
void BindIndexing(py::class_<Tensor>& tensor);
void BindDlpack(py::module_& module, py::class_<Tensor>& tensor);
void BindOperatorRuns(py::module_& module);

}  // namespace fluid2phi::python
