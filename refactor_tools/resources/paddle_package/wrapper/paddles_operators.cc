#include "wrapper/paddles_operators.h"

#include <algorithm>
#include <map>

#include "paddle/phi/api/include/api.h"
#include "paddle/phi/core/utils/data_type.h"
#include "wrapper/tensors.h"

namespace wrapper {
namespace {

namespace api = paddle::experimental;

// A run's slots and attributes, as Paddle's functions take them.
class Operands {
 public:
  Operands(const Run& run, const phi::Place& place)
      : run_(run), place_(place) {}

  std::vector<paddle::Tensor> List(const char* slot) const {
    std::vector<paddle::Tensor> tensors;
    for (const VariablePtr& each : EntriesOf(run_.inputs, slot)) {
      if (each) tensors.push_back(Wrapped(MovedTo(each->tensor, place_)));
    }
    return tensors;
  }

  paddle::Tensor operator[](const char* slot) const {
    const std::vector<paddle::Tensor> tensors = List(slot);
    if (tensors.size() != 1)
      PADDLE_THROW(common::errors::InvalidArgument(
          "Input %s of %s takes one tensor.", slot, run_.type));
    return tensors.front();
  }

  // A maker may give a number another type than the OpMaker does.
  template <typename T>
  T Number(const char* name, T otherwise) const {
    const hosted::Value* value = run_.FindAttribute(name);
    if (value == nullptr) return otherwise;
    return std::visit(
        [&](const auto& each) -> T {
          if constexpr (std::is_arithmetic_v<std::decay_t<decltype(each)>>) {
            return static_cast<T>(each);
          } else {
            PADDLE_THROW(common::errors::InvalidArgument(
                "Attribute %s of %s is no number.", name, run_.type));
          }
        },
        *value);
  }

  // From the input `slot` if there is one, and else from the attribute.
  double Scalar(const char* slot, const char* name, double otherwise) const {
    const VariablePtr given = SoleEntry(run_.inputs, slot);
    return given ? Numbers<double>(given->tensor).at(0)
                 : Number(name, otherwise);
  }

  const Run& run() const { return run_; }

 private:
  const Run& run_;
  phi::Place place_;
};

// fluid aligns the operand of lower rank at `axis`, and not at the end.
template <paddle::Tensor (*kFunction)(const paddle::Tensor&,
                                      const paddle::Tensor&)>
paddle::Tensor Elementwise(const Operands& given) {
  paddle::Tensor x = given["X"];
  paddle::Tensor y = given["Y"];
  const int axis = given.Number("axis", -1);
  const int rank = std::max(x.dims().size(), y.dims().size());
  paddle::Tensor& lower = x.dims().size() < rank ? x : y;
  if (axis >= 0 && axis + lower.dims().size() < rank) {
    std::vector<int64_t> dims = lower.shape();
    dims.resize(rank - axis, 1);
    lower = Wrapped(Dense(lower).Resize(common::make_ddim(dims)));
  }
  return kFunction(x, y);
}

// Some releases give Paddle's functions one more parameter.
paddle::Tensor Plus(const paddle::Tensor& x, const paddle::Tensor& y) {
  return api::add(x, y);
}
paddle::Tensor Minus(const paddle::Tensor& x, const paddle::Tensor& y) {
  return api::subtract(x, y);
}
paddle::Tensor Times(const paddle::Tensor& x, const paddle::Tensor& y) {
  return api::multiply(x, y);
}
paddle::Tensor Over(const paddle::Tensor& x, const paddle::Tensor& y) {
  return api::divide(x, y);
}

paddle::Tensor Scale(const Operands& given) {
  return api::scale(given["X"], given.Scalar("ScaleTensor", "scale", 1),
                    given.Number("bias", 0.0F),
                    given.Number("bias_after_scale", true));
}

paddle::Tensor Cast(const Operands& given) {
  return given["X"].cast(phi::TransToPhiDataType(
      std::get<int>(given.run().Attribute("out_dtype"))));
}

paddle::Tensor FillLike(const Operands& given, float value, int dtype) {
  const paddle::Tensor x = given["X"];
  return api::full(x.shape(), value,
                   dtype < 0 ? x.dtype() : phi::TransToPhiDataType(dtype),
                   x.place());
}

paddle::Tensor Transpose(const Operands& given) {
  return api::transpose(
      given["X"], std::get<std::vector<int>>(given.run().Attribute("axis")));
}

using Compute = paddle::Tensor (*)(const Operands&);

// kPaddlesOperators of the port's planner has the same names.
const std::map<std::string, Compute>& Computations() {
  static const std::map<std::string, Compute> all = {
      {"assign", [](const Operands& given) { return given["X"]; }},
      {"cast", Cast},
      {"concat",
       [](const Operands& given) {
         return api::concat(given.List("X"), static_cast<int>(given.Scalar(
                                                 "AxisTensor", "axis", 0)));
       }},
      {"elementwise_add", Elementwise<Plus>},
      {"elementwise_div", Elementwise<Over>},
      {"elementwise_mul", Elementwise<Times>},
      {"elementwise_sub", Elementwise<Minus>},
      {"fill_any_like",
       [](const Operands& given) {
         return FillLike(given, given.Number("value", 0.0F),
                         given.Number("dtype", -1));
       }},
      {"fill_zeros_like",
       [](const Operands& given) { return FillLike(given, 0, -1); }},
      {"real", [](const Operands& given) { return api::real(given["X"]); }},
      {"scale", Scale},
      {"sum",
       [](const Operands& given) { return api::add_n(given.List("X")); }},
      {"transpose", Transpose},
      {"transpose2", Transpose},
  };
  return all;
}

}  // namespace

void RunPaddlesOperator(const Run& run, const phi::Place& place) {
  const auto found = Computations().find(run.type);
  if (found == Computations().end())
    PADDLE_THROW(common::errors::NotFound(
        "A gradient needs the operator %s, which is not in the package %s. "
        "Port it again, with that operator's source among the paths.",
        run.type, kPackage));
  const VariablePtr output = SoleEntry(run.outputs, "Out");
  if (!output) return;
  output->tensor = Dense(found->second(Operands(run, place)));
  output->tensor.set_lod(EntriesOf(run.inputs, "X").at(0)->tensor.lod());
}

}  // namespace wrapper
