#include <climits>

#include "generic/kernel_parts.h"

namespace fluid2phi::operators {
namespace {

using framework::OpKernel;

Shape ReducedToOnes(const ExecutionContext& ctx, Shape shape) {
  const std::vector<bool> reduced =
      ReducedAxes(ctx.Attr<std::vector<int>>("dim"),
                  ctx.Attr<bool>("reduce_all"), shape.size());
  for (size_t axis = 0; axis < shape.size(); ++axis) {
    if (reduced[axis]) shape[axis] = 1;
  }
  return shape;
}

template <typename Sum, typename T>
void ReduceAs(const ExecutionContext& ctx) {
  const Shape shape = ShapeOf(Input(ctx, "X"));
  const T* x = Input(ctx, "X").data<T>();
  SumInto(ctx, shape, ReducedToOnes(ctx, shape),
          AllocateOutput<Sum>(ctx, "Out"),
          [=] HOSTDEVICE(int64_t i) { return static_cast<Sum>(x[i]); });
}

template <typename T>
struct ReduceSumKernel : OpKernel<T> {
  void Compute(const ExecutionContext& ctx) const override {
    const int out_dtype = ctx.Attr<int>("out_dtype");
    VisitOneOf<FLUID2PHI_FLUID_NUMBERS>(
        out_dtype < 0 ? Input(ctx, "X").type()
                      : framework::ToVarType(out_dtype),
        [&ctx](auto zero) { ReduceAs<decltype(zero), T>(ctx); });
  }
};

template <typename X, typename T>
void SpreadAs(const ExecutionContext& ctx) {
  const Shape shape = ShapeOf(Input(ctx, "X"));
  const Shape reduced = ReducedToOnes(ctx, shape);
  const Indexer in_sum(shape, reduced);
  const T* dout = DataOfShape<T>(ctx, GradVarName("Out"), reduced);
  if (X* dx = AllocateOutput<X>(ctx, GradVarName("X"))) {
    ForEach(ctx, Count(shape), [=] HOSTDEVICE(int64_t i) {
      dx[i] = static_cast<X>(dout[in_sum(i)]);
    });
  }
}

template <typename T>
struct ReduceSumGradKernel : OpKernel<T> {
  void Compute(const ExecutionContext& ctx) const override {
    VisitOneOf<float, double>(Input(ctx, "X").saved_type(), [&ctx](auto zero) {
      SpreadAs<decltype(zero), T>(ctx);
    });
  }
};

template <typename T>
struct DotKernel : OpKernel<T> {
  void Compute(const ExecutionContext& ctx) const override {
    const LoDTensor& left = Input(ctx, "X");
    const int64_t rows = left.dims().size() == 2 ? left.dims()[0] : 1;
    const int64_t width = left.dims()[left.dims().size() - 1];
    const T* x = left.data<T>();
    const T* y = Input(ctx, "Y").data<T>();
    T* out = AllocateOutput<T>(ctx, "Out");
    ForEach(ctx, rows, [=] HOSTDEVICE(int64_t row) {
      Accumulator<T> sum = 0;
      for (int64_t i = row * width; i < (row + 1) * width; ++i)
        sum += static_cast<Accumulator<T>>(x[i]) * y[i];
      out[row] = static_cast<T>(sum);
    });
  }
};

template <typename T>
struct DotGradKernel : OpKernel<T> {
  void Compute(const ExecutionContext& ctx) const override {
    const Shape shape = ShapeOf(Input(ctx, "X"));
    const int64_t width = shape.at(shape.size() - 1);
    const T* dout = DataOfShape<T>(ctx, GradVarName("Out"),
                                   {shape.begin(), shape.end() - 1});
    for (const bool of_x : {true, false}) {
      const T* other = DataOfShape<T>(ctx, of_x ? "Y" : "X", shape);
      PADDLE_ENFORCE(Input(ctx, "X").dims() == Input(ctx, "Y").dims(),
                     errors::InvalidArgument("X and Y differ in shape."));
      if (T* grad = AllocateOutput<T>(ctx, GradVarName(of_x ? "X" : "Y"))) {
        ForEach(ctx, Count(shape), [=] HOSTDEVICE(int64_t i) {
          grad[i] = other[i] * dout[i / width];
        });
      }
    }
  }
};

MatmulShapes ShapesOfMatmul(const ExecutionContext& ctx) {
  MatmulShapes shapes(ShapeOf(Input(ctx, "X")), ShapeOf(Input(ctx, "Y")),
                      ctx.Attr<bool>("trans_x"), ctx.Attr<bool>("trans_y"));
  PADDLE_ENFORCE(
      shapes.m <= INT_MAX && shapes.k <= INT_MAX && shapes.n <= INT_MAX,
      errors::InvalidArgument("BLAS takes sizes below 2^31."));
  return shapes;
}

// Calls visit(offset in X, offset in Y, offset in Out) for each product that
// has a term.
template <typename Visit>
void VisitProducts(const MatmulShapes& shapes, Visit visit) {
  if (shapes.m == 0 || shapes.k == 0 || shapes.n == 0) return;
  const Indexer in_x(shapes.batch.out, shapes.batch.x);
  const Indexer in_y(shapes.batch.out, shapes.batch.y);
  for (int64_t i = 0; i < Count(shapes.batch.out); ++i) {
    visit(in_x(i) * shapes.m * shapes.k, in_y(i) * shapes.k * shapes.n,
          i * shapes.m * shapes.n);
  }
}

template <typename T>
T* AllocateZeros(const ExecutionContext& ctx, const std::string& slot) {
  T* data = AllocateOutput<T>(ctx, slot);
  if (data != nullptr)
    FillWith(ctx, ctx.Output<LoDTensor>(slot)->numel(), T{0}, data);
  return data;
}

template <typename T>
struct MatmulKernel : OpKernel<T> {
  void Compute(const ExecutionContext& ctx) const override {
    const MatmulShapes s = ShapesOfMatmul(ctx);
    const T* x = Input(ctx, "X").data<T>();
    const T* y = Input(ctx, "Y").data<T>();
    T* out = AllocateZeros<T>(ctx, "Out");
    VisitProducts(s, [&](int64_t in_x, int64_t in_y, int64_t in_out) {
      AddProduct(ctx, s.m, s.n, s.k, x + in_x, s.transpose_x, y + in_y,
                 s.transpose_y, out + in_out);
    });
  }
};

template <typename T>
struct MatmulGradKernel : OpKernel<T> {
  void Compute(const ExecutionContext& ctx) const override {
    const MatmulShapes s = ShapesOfMatmul(ctx);
    const T* x = Input(ctx, "X").data<T>();
    const T* y = Input(ctx, "Y").data<T>();
    const T* dout = DataOfShape<T>(ctx, GradVarName("Out"), s.out);
    T* dx = AllocateZeros<T>(ctx, GradVarName("X"));
    T* dy = AllocateZeros<T>(ctx, GradVarName("Y"));
    VisitProducts(s, [&](int64_t in_x, int64_t in_y, int64_t in_out) {
      if (dx != nullptr && s.transpose_x) {
        AddProduct(ctx, s.k, s.m, s.n, y + in_y, s.transpose_y, dout + in_out,
                   true, dx + in_x);
      } else if (dx != nullptr) {
        AddProduct(ctx, s.m, s.k, s.n, dout + in_out, false, y + in_y,
                   !s.transpose_y, dx + in_x);
      }
      if (dy != nullptr && s.transpose_y) {
        AddProduct(ctx, s.n, s.k, s.m, dout + in_out, true, x + in_x,
                   s.transpose_x, dy + in_y);
      } else if (dy != nullptr) {
        AddProduct(ctx, s.k, s.n, s.m, x + in_x, !s.transpose_x, dout + in_out,
                   false, dy + in_y);
      }
    });
  }
};

}  // namespace
}  // namespace fluid2phi::operators

REGISTER_KERNELS(reduce_sum, ReduceSumKernel, bool, FLUID2PHI_FLUID_NUMBERS);
REGISTER_KERNELS(reduce_sum_grad, ReduceSumGradKernel, float, double);
REGISTER_KERNELS(dot, DotKernel, FLUID2PHI_FLUID_NUMBERS);
REGISTER_KERNELS(dot_grad, DotGradKernel, float, double);
REGISTER_KERNELS(matmul_v2, MatmulKernel, float, double);
REGISTER_KERNELS(matmul_v2_grad, MatmulGradKernel, float, double);
