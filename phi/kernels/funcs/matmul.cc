#include "funcs/matmul.h"

#include <algorithm>
#include <climits>

#include "funcs/rows.h"
#include "funcs/shapes.h"

namespace fluid2phi::kernels {
namespace {

// A batch of contiguous matrices, as the product sees them.
struct Matrices {
  Matrices Transposed() const { return {batch, columns, rows, !transposed}; }

  View batch;
  int64_t rows, columns;
  bool transposed;
};

Matrices MatricesOf(const View& view, bool transpose, bool vector_is_row) {
  if (view.rank == 1)
    return {view.Axes(0, 0), vector_is_row ? 1 : view.dims[0],
            vector_is_row ? view.dims[0] : 1, false};
  const Matrices stored{view.Axes(0, view.rank - 2), view.dims[view.rank - 2],
                        view.dims[view.rank - 1], false};
  return transpose ? stored.Transposed() : stored;
}

Matrices Left(const View& view, bool transpose) {
  return MatricesOf(view, transpose, /*vector_is_row=*/true);
}
Matrices Right(const View& view, bool transpose) {
  return MatricesOf(view, transpose, /*vector_is_row=*/false);
}

// The product's tensor, with the axes back that a vector left out.
Matrices ProductIn(const phi::DenseTensor& tensor, const Matrices& a,
                   const Matrices& b) {
  View shape = ShapeOnly(BroadcastShapes(a.batch.shape(), b.batch.shape()),
                         tensor.dtype());
  shape.Append(a.rows, 0);
  shape.Append(b.columns, 0);
  return Left(ViewOf(tensor, shape.shape()), /*transpose=*/false);
}

// The axes are the batch, then rows, inner and columns; the matrices lack the
// one at `missing`.
View WithThreeAxes(const Matrices& matrices, int missing) {
  const int64_t element = phi::SizeOf(matrices.batch.dtype);
  View view = matrices.batch;
  if (missing == 0) view.Append(1, 0);
  view.Append(matrices.rows,
              matrices.transposed ? element : element * matrices.columns);
  if (missing == 1) view.Append(1, 0);
  view.Append(matrices.columns,
              matrices.transposed ? element * matrices.rows : element);
  if (missing == 2) view.Append(1, 0);
  return view;
}

// out = a b, summed over the batch axes that `out` lacks.
void MultiplyInto(const Engine& engine, const Matrices& out, const Matrices& a,
                  const Matrices& b) {
  if (out.transposed)
    return MultiplyInto(engine, out.Transposed(), b.Transposed(),
                        a.Transposed());
  const phi::DataType dtype = out.batch.dtype;
  const View whole =
      ShapeOnly(BroadcastShapes(a.batch.shape(), b.batch.shape()), dtype);
  const auto [least, most] =
      std::minmax({a.rows, a.columns, b.columns, whole.numel()});
  const bool blas_type =
      dtype == phi::DataType::FLOAT32 || dtype == phi::DataType::FLOAT64;
  if (!blas_type || least == 0 || most > INT_MAX || a.batch.dtype != dtype ||
      b.batch.dtype != dtype) {
    const View right = WithThreeAxes(b, 0);
    return engine.Sum(
        PlanReduction(WithThreeAxes(out, 1), WithThreeAxes(a, 2), &right));
  }

  const bool accumulate = out.batch.numel() != whole.numel();
  if (accumulate) Clear(engine, WithThreeAxes(out, 1));
  const int64_t element = phi::SizeOf(dtype);
  const Walk walk = MakeWalk(BroadcastTo(out.batch, whole), a.batch, b.batch);
  VisitRows(walk, 0, walk.count, [&](const Row& row) {
    Gemm gemm{dtype,
              static_cast<int>(a.rows),
              static_cast<int>(b.columns),
              static_cast<int>(a.columns),
              a.transposed,
              b.transposed,
              accumulate,
              row.data[0],
              row.data[1],
              row.data[2],
              static_cast<int>(row.count),
              row.strides[0] / element,
              row.strides[1] / element,
              row.strides[2] / element};
    // A batch times one matrix is one taller product.
    if (gemm.b_stride == 0 && !a.transposed &&
        gemm.a_stride == a.rows * a.columns &&
        gemm.out_stride == a.rows * b.columns &&
        a.rows * row.count <= INT_MAX) {
      gemm.rows *= std::exchange(gemm.batch, 1);
    }
    engine.Multiply(gemm);
  });
}

}  // namespace

void Matmul(const Engine& engine, const phi::DenseTensor& x,
            const phi::DenseTensor& y, bool transpose_x, bool transpose_y,
            phi::DenseTensor* out) {
  const Matrices a = Left(ViewOf(x), transpose_x);
  const Matrices b = Right(ViewOf(y), transpose_y);
  Allocated(engine, out);
  MultiplyInto(engine, ProductIn(*out, a, b), a, b);
}

void MatmulGrad(const Engine& engine, const phi::DenseTensor& x,
                const phi::DenseTensor& y, const phi::DenseTensor& out_grad,
                bool transpose_x, bool transpose_y, phi::DenseTensor* x_grad,
                phi::DenseTensor* y_grad) {
  PADDLE_ENFORCE(x.dims().size() > 0 && y.dims().size() > 0,
                 common::errors::InvalidArgument(
                     "matmul needs at least one axis on each side."));
  const Matrices a = Left(ViewOf(x), transpose_x);
  const Matrices b = Right(ViewOf(y), transpose_y);
  SameSize(a.columns, b.rows, "multiplied", x.dims(), y.dims());
  const Matrices gradient = ProductIn(out_grad, a, b);
  if (x_grad != nullptr)
    MultiplyInto(engine, Left(Allocated(engine, x_grad), transpose_x), gradient,
                 b.Transposed());
  if (y_grad != nullptr)
    MultiplyInto(engine, Right(Allocated(engine, y_grad), transpose_y),
                 a.Transposed(), gradient);
}

}  // namespace fluid2phi::kernels
