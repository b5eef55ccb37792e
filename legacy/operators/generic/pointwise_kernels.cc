#include <cstdlib>
#include <functional>

#include "generic/kernel_parts.h"

namespace fluid2phi::operators {
namespace {

using framework::OpKernel;

// X may be SelectedRows, of which only the rows that are there count.
template <typename In, typename Function>
void Transform(const ExecutionContext& ctx, Function function) {
  using Out = decltype(function(In()));
  const framework::Tensor x = GET_DATA_SAFELY(ctx.Input<framework::Tensor>("X"),
                                              "Input", "X", ctx.Type());
  const In* in = x.data<In>();
  // In place, a result of another type needs memory of its own.
  if (!std::is_same_v<In, Out> && ctx.InputVar("X") == ctx.OutputVar("Out"))
    ctx.Output<framework::Tensor>("Out")->clear();
  Out* out = AllocateOutput<Out>(ctx, "Out");
  ForEach(ctx, x.numel(),
          [=] HOSTDEVICE(int64_t i) { out[i] = function(in[i]); });
}

Broadcast BroadcastOfInputs(const ExecutionContext& ctx) {
  return {ShapeOf(Input(ctx, "X")), ShapeOf(Input(ctx, "Y")),
          ctx.HasAttr("axis") ? ctx.Attr<int>("axis") : -1};
}

template <typename T, typename Function>
struct BinaryKernel : OpKernel<T> {
  void Compute(const ExecutionContext& ctx) const override {
    using Out = decltype(Function()(T(), T()));
    const LoDTensor& left = Input(ctx, "X");
    const LoDTensor& right = Input(ctx, "Y");
    const T* x = left.data<T>();
    const T* y = right.data<T>();
    Out* out = AllocateOutput<Out>(ctx, "Out");
    if (left.dims() == right.dims()) {
      return ForEach(ctx, left.numel(), [=] HOSTDEVICE(int64_t i) {
        out[i] = Function()(x[i], y[i]);
      });
    }
    const Broadcast shapes = BroadcastOfInputs(ctx);
    const Indexer in_x(shapes.out, shapes.x);
    const Indexer in_y(shapes.out, shapes.y);
    ForEach(ctx, Count(shapes.out), [=] HOSTDEVICE(int64_t i) {
      out[i] = Function()(x[in_x(i)], y[in_y(i)]);
    });
  }
};

template <typename T, typename Function>
struct BinaryGradKernel : OpKernel<T> {
  void Compute(const ExecutionContext& ctx) const override {
    const Broadcast shapes = BroadcastOfInputs(ctx);
    const Indexer in_x(shapes.out, shapes.x);
    const Indexer in_y(shapes.out, shapes.y);
    const T* x = Input(ctx, "X").data<T>();
    const T* y = Input(ctx, "Y").data<T>();
    const T* dout = DataOfShape<T>(ctx, GradVarName("Out"), shapes.out);
    if (T* dy = AllocateOutput<T>(ctx, GradVarName("Y"))) {
      SumInto(ctx, shapes.out, shapes.y, dy, [=] HOSTDEVICE(int64_t i) {
        return dout[i] * Function::ByY(x[in_x(i)], y[in_y(i)]);
      });
    }
    if (T* dx = AllocateOutput<T>(ctx, GradVarName("X"))) {
      SumInto(ctx, shapes.out, shapes.x, dx, [=] HOSTDEVICE(int64_t i) {
        return dout[i] * Function::ByX(x[in_x(i)], y[in_y(i)]);
      });
    }
  }
};

template <typename T>
HOSTDEVICE T Quotient(T x, T y) {
  if constexpr (std::is_integral_v<T>) {
    PADDLE_ENFORCE(y != 0,
                   errors::InvalidArgument(
                       "Y holds a zero, by which integers cannot be divided."));
    if (y == -1) return static_cast<T>(0 - static_cast<uint64_t>(x));
  }
  return x / y;
}

// A function with its two derivatives, and its kernels.
#define DEFINE_ELEMENTWISE(Name, value, by_x, by_y)                  \
  template <typename T>                                              \
  struct Name {                                                      \
    HOSTDEVICE T operator()(T x, T y) const { return value; }        \
    HOSTDEVICE static T ByX(T x UNUSED, T y UNUSED) { return by_x; } \
    HOSTDEVICE static T ByY(T x UNUSED, T y UNUSED) { return by_y; } \
  };                                                                 \
  template <typename T>                                              \
  using Name##Kernel = BinaryKernel<T, Name<T>>;                     \
  template <typename T>                                              \
  using Name##GradKernel = BinaryGradKernel<T, Name<T>>

DEFINE_ELEMENTWISE(Add, x + y, 1, 1);
DEFINE_ELEMENTWISE(Sub, x - y, 1, -1);
DEFINE_ELEMENTWISE(Mul, (x) * (y), y, x);
DEFINE_ELEMENTWISE(Div, Quotient(x, y), 1 / y, -x / y / y);

#define DEFINE_LOGICAL(Name, op)                           \
  struct Name {                                            \
    template <typename T>                                  \
    HOSTDEVICE bool operator()(T x, T y) const {           \
      return static_cast<bool>(x) op static_cast<bool>(y); \
    }                                                      \
  };                                                       \
  template <typename T>                                    \
  using Name##Kernel = BinaryKernel<T, Name>

DEFINE_LOGICAL(And, &&);
DEFINE_LOGICAL(Or, ||);
DEFINE_LOGICAL(Xor, !=);

template <typename T>
struct NotKernel : OpKernel<T> {
  void Compute(const ExecutionContext& ctx) const override {
    Transform<T>(ctx, [] HOSTDEVICE(T x) { return !static_cast<bool>(x); });
  }
};

template <typename T>
struct SignKernel : OpKernel<T> {
  void Compute(const ExecutionContext& ctx) const override {
    Transform<T>(ctx, [] HOSTDEVICE(T x) -> T {
      return isnan(static_cast<double>(x)) ? x : (x > 0) - (x < 0);
    });
  }
};

template <typename T>
struct ExpKernel : OpKernel<T> {
  void Compute(const ExecutionContext& ctx) const override {
    Transform<T>(ctx, [] HOSTDEVICE(T x) -> T { return exp(x); });
  }
};

template <typename T>
struct ExpGradKernel : OpKernel<T> {
  void Compute(const ExecutionContext& ctx) const override {
    const LoDTensor& result = Input(ctx, "Out");
    const T* out = result.data<T>();
    const T* dout = DataOfShape<T>(ctx, GradVarName("Out"), ShapeOf(result));
    if (T* dx = AllocateOutput<T>(ctx, GradVarName("X"))) {
      ForEach(ctx, result.numel(),
              [=] HOSTDEVICE(int64_t i) { dx[i] = dout[i] * out[i]; });
    }
  }
};

template <typename T>
struct ScaleKernel : OpKernel<T> {
  void Compute(const ExecutionContext& ctx) const override {
    const auto* scale_tensor = ctx.Input<framework::Tensor>("ScaleTensor");
    const T scale = scale_tensor != nullptr
                        ? framework::GetValue<T>(scale_tensor)
                        : static_cast<T>(ctx.Attr<float>("scale"));
    const auto bias = static_cast<T>(ctx.Attr<float>("bias"));
    const bool after = ctx.Attr<bool>("bias_after_scale");
    Transform<T>(ctx, [=] HOSTDEVICE(T x) -> T {
      return after ? scale * x + bias : scale * (x + bias);
    });
  }
};

template <typename To, typename From>
struct CastTo {
  HOSTDEVICE To operator()(From x) const { return static_cast<To>(x); }
};

template <typename T>
struct CastKernel : OpKernel<T> {
  void Compute(const ExecutionContext& ctx) const override {
    VisitOneOf<FLUID2PHI_FLUID_TYPES>(
        framework::ToVarType(ctx.Attr<int>("out_dtype")),
        [&ctx](auto zero) { Transform<T>(ctx, CastTo<decltype(zero), T>()); });
  }
};

template <typename T>
struct FillConstantKernel : OpKernel<T> {
  void Compute(const ExecutionContext& ctx) const override {
    Shape shape = IntegersIn(
        ctx, "ShapeTensor",
        IntegersIn(ctx, "ShapeTensorList", ctx.Attr<Shape>("shape")));
    PADDLE_ENFORCE_GE(Count(shape), 0,
                      errors::InvalidArgument("A size is negative."));
    if (shape.empty()) shape = {1};
    const T value = Value(ctx);
    FillWith(ctx, Count(shape), value,
             ctx.Output<LoDTensor>("Out")->mutable_data<T>(
                 framework::make_ddim(shape), ctx.GetPlace()));
  }

  static T Value(const ExecutionContext& ctx) {
    if (ctx.HasInput("ValueTensor"))
      return framework::GetValue<T>(&Input(ctx, "ValueTensor"));
    const auto& text = ctx.Attr<std::string>("str_value");
    if (text.empty()) return static_cast<T>(ctx.Attr<float>("value"));
    char* end = nullptr;
    // A long double holds every int64.
    const auto value = std::is_integral_v<T> ? std::strtold(text.c_str(), &end)
                                             : std::strtod(text.c_str(), &end);
    PADDLE_ENFORCE(
        *end == '\0',
        errors::InvalidArgument("str_value \"%s\" is not a number.", text));
    return static_cast<T>(
        static_cast<std::conditional_t<std::is_same_v<T, int64_t>, T, double>>(
            value));
  }
};

}  // namespace
}  // namespace fluid2phi::operators

REGISTER_KERNELS(fill_constant, FillConstantKernel, FLUID2PHI_FLUID_TYPES);
REGISTER_KERNELS(cast, CastKernel, FLUID2PHI_FLUID_TYPES);
REGISTER_KERNELS(scale, ScaleKernel, FLUID2PHI_FLUID_NUMBERS);
REGISTER_KERNELS(sign, SignKernel, FLUID2PHI_FLUID_NUMBERS);
REGISTER_KERNELS(exp, ExpKernel, float, double);
REGISTER_KERNELS(exp_grad, ExpGradKernel, float, double);

#define REGISTER_ELEMENTWISE_KERNELS(type, Name)                \
  REGISTER_KERNELS(type, Name##Kernel, FLUID2PHI_FLUID_NUMBERS) \
  REGISTER_KERNELS(type##_grad, Name##GradKernel, float, double)

REGISTER_ELEMENTWISE_KERNELS(elementwise_add, Add);
REGISTER_ELEMENTWISE_KERNELS(elementwise_sub, Sub);
REGISTER_ELEMENTWISE_KERNELS(elementwise_mul, Mul);
REGISTER_ELEMENTWISE_KERNELS(elementwise_div, Div);

#define REGISTER_LOGICAL_KERNELS(type, Name)                  \
  REGISTER_KERNELS(type, Name##Kernel, bool, int8_t, int16_t, \
                   FLUID2PHI_FLUID_NUMBERS)

REGISTER_LOGICAL_KERNELS(logical_and, And);
REGISTER_LOGICAL_KERNELS(logical_or, Or);
REGISTER_LOGICAL_KERNELS(logical_xor, Xor);
REGISTER_LOGICAL_KERNELS(logical_not, Not);
