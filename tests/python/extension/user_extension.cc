// A user's extension, which the tests build against the installed package.
#include <vector>

#include "paddle/extension.h"

namespace {

paddle::Tensor AddExps(const paddle::Tensor& x, const paddle::Tensor& y) {
  return x.exp() + y.exp();
}

paddle::Tensor Total(const std::vector<paddle::Tensor>& terms) {
  paddle::Tensor total = terms.at(0) * 1;
  for (size_t i = 1; i < terms.size(); ++i) total = total + terms[i];
  return total;
}

}  // namespace

PYBIND11_MODULE(user_extension, module) {
  module.def("add_exps", &AddExps);
  module.def("total", &Total,
             pybind11::call_guard<pybind11::gil_scoped_release>());
  module.def("call_back",
             [](const paddle::Tensor& /*x*/,
                const pybind11::function& function) { return function(); });
  module.def(
      "twos", [](int64_t count) { return paddle::full({count}, 1) + 1; },
      pybind11::call_guard<fluid2phi::PhiMode>());
}
