// All that a pybind11 extension on tensors needs.
//
//   paddle::Tensor AddExps(const paddle::Tensor& x, const paddle::Tensor& y) {
//     return x.exp() + y.exp();
//   }
//   PYBIND11_MODULE(my_extension, m) { m.def("add_exps", &AddExps); }
#pragma once

#include "paddle/phi/api/include/api.h"
#include "paddle/phi/api/include/tensor.h"
#include "paddle/utils/pybind.h"
