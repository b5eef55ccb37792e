// Which phi kernel serves each built-in fluid operator, and with which
// arguments.
#include <utility>

#include "paddle/phi/core/compat/op_utils.h"

namespace fluid2phi {
namespace {

using Context = phi::ArgumentMappingContext;
using phi::KernelSignature;
using Names = KernelSignature::Names;

// The first of the slots that is given, or else the attribute.
const char* FirstGiven(const Context& ctx, const Names& slots,
                       const char* attribute) {
  for (const char* slot : slots) {
    if (ctx.HasInput(slot)) return slot;
  }
  return attribute;
}

// These kernels take dense tensors. Of SelectedRows the bridge would hand them
// just the stored rows.
phi::ArgumentMappingFn ForDense(phi::ArgumentMappingFn mapping) {
  return [mapping = std::move(mapping)](const Context& ctx) {
    return ctx.IsSelectedRowsInput("X") || ctx.IsSelectedRowsInput("Y")
               ? KernelSignature("selected_rows", {}, {}, {})
               : mapping(ctx);
  };
}

phi::ArgumentMappingFn Always(const KernelSignature& kernel,
                              const KernelSignature& infer_meta) {
  return ForDense([=](const Context& ctx) {
    return ctx.IsForInferShape() ? infer_meta : kernel;
  });
}

phi::ArgumentMappingFn Always(const KernelSignature& signature) {
  return Always(signature, signature);
}

phi::ArgumentMappingFn Unary(const char* kernel, const Names& attrs = {}) {
  return Always({kernel, {"X"}, attrs, {"Out"}});
}

phi::ArgumentMappingFn Binary(const char* kernel, const Names& attrs = {}) {
  return Always({kernel, {"X", "Y"}, attrs, {"Out"}});
}

phi::ArgumentMappingFn BinaryGrad(const char* kernel, const Names& attrs,
                                  const Names& inputs = {"X", "Y",
                                                         "Out@GRAD"}) {
  return Always({kernel, inputs, attrs, {"X@GRAD", "Y@GRAD"}},
                {kernel, {"X", "Y"}, {}, {"X@GRAD", "Y@GRAD"}});
}

phi::ArgumentMappingFn GradFromXShape(const char* kernel) {
  return Always({kernel, {"XShape", "Out@GRAD"}, {}, {"X@GRAD"}},
                {"grad_from_xshape", {"XShape", "Out@GRAD"}, {}, {"X@GRAD"}});
}

KernelSignature FillConstant(const Context& ctx) {
  const char* shape =
      FirstGiven(ctx, {"ShapeTensor", "ShapeTensorList"}, "shape");
  if (ctx.IsForInferShape())
    return {"fill_constant", {}, {shape, "dtype"}, {"Out"}};
  const bool has_text =
      !paddle::any_cast<std::string>(ctx.Attr("str_value")).empty();
  return {"full",
          {},
          {shape,
           FirstGiven(ctx, {"ValueTensor"}, has_text ? "str_value" : "value"),
           "dtype"},
          {"Out"}};
}

KernelSignature Scale(const Context& ctx) {
  const char* kernel = ctx.IsSelectedRowsInput("X") ? "scale_sr" : "scale";
  if (ctx.IsForInferShape()) return {kernel, {"X"}, {}, {"Out"}};
  return {
      kernel,
      {"X"},
      {FirstGiven(ctx, {"ScaleTensor"}, "scale"), "bias", "bias_after_scale"},
      {"Out"}};
}

KernelSignature Reshape(const Context& ctx) {
  return {ctx.IsForInferShape() ? "reshape2" : "reshape_with_xshape",
          {"X"},
          {FirstGiven(ctx, {"ShapeTensor"}, "shape")},
          {"Out", "XShape"}};
}

KernelSignature ReduceSum(const Context& ctx) {
  return {ctx.IsForInferShape() ? "reduce_sum" : "sum_raw",
          {"X"},
          {"dim", "keep_dim", "reduce_all", "out_dtype"},
          {"Out"}};
}

KernelSignature Matmul(const Context& ctx) {
  return {ctx.IsForInferShape() ? "matmul_v2" : "matmul",
          {"X", "Y"},
          {"trans_x", "trans_y"},
          {"Out"}};
}

KernelSignature Concat(const Context& ctx) {
  return {"concat", {"X"}, {FirstGiven(ctx, {"AxisTensor"}, "axis")}, {"Out"}};
}

KernelSignature ConcatGrad(const Context& ctx) {
  if (ctx.IsForInferShape()) return {"concat_grad", {"X"}, {}, {"X@GRAD"}};
  return {"concat_grad",
          {"X", "Out@GRAD"},
          {FirstGiven(ctx, {"AxisTensor"}, "axis")},
          {"X@GRAD"}};
}

template <typename T>
bool HasValues(const Context& ctx, const char* name) {
  return !paddle::any_cast<std::vector<T>>(ctx.Attr(name)).empty();
}

const char* ValuesAttribute(const Context& ctx) {
  if (HasValues<float>(ctx, "fp32_values")) return "fp32_values";
  if (HasValues<double>(ctx, "fp64_values")) return "fp64_values";
  if (HasValues<int>(ctx, "int32_values")) return "int32_values";
  return HasValues<int64_t>(ctx, "int64_values") ? "int64_values"
                                                 : "bool_values";
}

KernelSignature SetValue(const Context& ctx) {
  if (ctx.IsForInferShape()) return {"set_value", {"Input"}, {}, {"Out"}};
  Names attrs = {FirstGiven(ctx, {"StartsTensorList"}, "starts"),
                 FirstGiven(ctx, {"EndsTensorList"}, "ends"),
                 FirstGiven(ctx, {"StepsTensorList"}, "steps"),
                 "axes",
                 "decrease_axes",
                 "none_axes"};
  if (ctx.HasInput("ValueTensor"))
    return {"set_value_with_tensor", {"Input", "ValueTensor"}, attrs, {"Out"}};
  attrs.insert(attrs.end(), {"shape", ValuesAttribute(ctx)});
  return {"set_value", {"Input"}, attrs, {"Out"}};
}

}  // namespace
}  // namespace fluid2phi

namespace f2p = fluid2phi;

PD_REGISTER_ARG_MAPPING_FN(fill_constant, f2p::FillConstant);
PD_REGISTER_ARG_MAPPING_FN(cast, f2p::Unary("cast", {"out_dtype"}));
PD_REGISTER_ARG_MAPPING_FN(scale, f2p::Scale);
PD_REGISTER_ARG_MAPPING_FN(sign, f2p::Unary("sign"));
PD_REGISTER_ARG_MAPPING_FN(exp, f2p::Unary("exp"));
PD_REGISTER_ARG_MAPPING_FN(
    exp_grad, f2p::Always({"exp_grad", {"Out", "Out@GRAD"}, {}, {"X@GRAD"}},
                          {"exp_grad", {"Out"}, {}, {"X@GRAD"}}));

PD_REGISTER_ARG_MAPPING_FN(elementwise_add, f2p::Binary("add_raw", {"axis"}));
PD_REGISTER_ARG_MAPPING_FN(elementwise_sub,
                           f2p::Binary("subtract_raw", {"axis"}));
PD_REGISTER_ARG_MAPPING_FN(elementwise_mul,
                           f2p::Binary("multiply_raw", {"axis"}));
PD_REGISTER_ARG_MAPPING_FN(elementwise_div,
                           f2p::Binary("divide_raw", {"axis"}));
PD_REGISTER_ARG_MAPPING_FN(elementwise_add_grad,
                           f2p::BinaryGrad("add_grad", {"axis"}));
PD_REGISTER_ARG_MAPPING_FN(elementwise_sub_grad,
                           f2p::BinaryGrad("subtract_grad", {"axis"}));
PD_REGISTER_ARG_MAPPING_FN(elementwise_mul_grad,
                           f2p::BinaryGrad("multiply_grad", {"axis"}));
PD_REGISTER_ARG_MAPPING_FN(elementwise_div_grad,
                           f2p::BinaryGrad("divide_grad", {"axis"},
                                           {"X", "Y", "Out", "Out@GRAD"}));

PD_REGISTER_ARG_MAPPING_FN(logical_and, f2p::Binary("logical_and"));
PD_REGISTER_ARG_MAPPING_FN(logical_or, f2p::Binary("logical_or"));
PD_REGISTER_ARG_MAPPING_FN(logical_xor, f2p::Binary("logical_xor"));
PD_REGISTER_ARG_MAPPING_FN(logical_not, f2p::Unary("logical_not"));

PD_REGISTER_ARG_MAPPING_FN(reduce_sum, f2p::ForDense(f2p::ReduceSum));
PD_REGISTER_ARG_MAPPING_FN(reduce_sum_grad,
                           f2p::Always({"sum_grad",
                                        {"X", "Out@GRAD"},
                                        {"dim", "keep_dim", "reduce_all"},
                                        {"X@GRAD"}},
                                       {"sum_grad", {"X"}, {}, {"X@GRAD"}}));
PD_REGISTER_ARG_MAPPING_FN(dot, f2p::Binary("dot"));
PD_REGISTER_ARG_MAPPING_FN(dot_grad, f2p::BinaryGrad("dot_grad", {}));
PD_REGISTER_ARG_MAPPING_FN(matmul_v2, f2p::ForDense(f2p::Matmul));
PD_REGISTER_ARG_MAPPING_FN(matmul_v2_grad,
                           f2p::BinaryGrad("matmul_grad",
                                           {"trans_x", "trans_y"}));

PD_REGISTER_ARG_MAPPING_FN(reshape2, f2p::ForDense(f2p::Reshape));
PD_REGISTER_ARG_MAPPING_FN(reshape2_grad, f2p::GradFromXShape("reshape_grad"));
PD_REGISTER_ARG_MAPPING_FN(flatten_contiguous_range,
                           f2p::Always({"flatten_with_xshape",
                                        {"X"},
                                        {"start_axis", "stop_axis"},
                                        {"Out", "XShape"}}));
PD_REGISTER_ARG_MAPPING_FN(flatten_contiguous_range_grad,
                           f2p::GradFromXShape("flatten_grad"));
PD_REGISTER_ARG_MAPPING_FN(concat, f2p::ForDense(f2p::Concat));
PD_REGISTER_ARG_MAPPING_FN(concat_grad, f2p::ConcatGrad);
PD_REGISTER_ARG_MAPPING_FN(set_value, f2p::SetValue);
