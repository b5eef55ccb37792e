#include <algorithm>

#include "funcs/indexing.h"
#include "generic/register.h"
#include "paddle/phi/kernels/set_value_kernel.h"

#define FLUID2PHI_SLICE_PARAMETERS                                 \
  const phi::IntArray &starts, const phi::IntArray &ends,          \
      const phi::IntArray &steps, const std::vector<int64_t>&axes, \
      const std::vector<int64_t>&decrease_axes,                    \
      const std::vector<int64_t>&none_axes
#define FLUID2PHI_SLICES {starts, ends, steps, axes, decrease_axes, none_axes}

namespace phi {

template <typename T, typename Context>
void SetValueKernel(const Context& dev_ctx, const DenseTensor& x,
                    FLUID2PHI_SLICE_PARAMETERS,
                    const std::vector<int64_t>& shape,
                    const std::vector<Scalar>& values, DenseTensor* out) {
  const DDim dims = make_ddim(shape);
  PADDLE_ENFORCE(product(dims) == static_cast<int64_t>(values.size()) &&
                     !contain_unknown_dim(dims),
                 errors::InvalidArgument("%d values do not fill shape %s.",
                                         values.size(), dims.to_str()));
  const kernels::BackendEngine engine(dev_ctx);
  if (values.size() == 1) {
    const T element = kernels::ScalarAs<T>(values.front());
    return WriteElement(engine, x, FLUID2PHI_SLICES, &element, out);
  }
  DenseTensor value;
  std::transform(values.begin(), values.end(),
                 dev_ctx.template HostAlloc<T>(&value.Resize(dims)),
                 kernels::ScalarAs<T>);
  WriteSlices(engine, x, FLUID2PHI_SLICES, value, out);
}

template <typename T, typename Context>
void SetTensorValueKernel(const Context& dev_ctx, const DenseTensor& x,
                          const DenseTensor& value, FLUID2PHI_SLICE_PARAMETERS,
                          DenseTensor* out) {
  WriteSlices(kernels::BackendEngine(dev_ctx), x, FLUID2PHI_SLICES, value, out);
}

}  // namespace phi

namespace fluid2phi::kernels {

using phi::DenseTensor;

template <typename T, typename Context>
void IndexedGetKernel(const Context& dev_ctx, const DenseTensor& x,
                      const std::vector<const DenseTensor*>& indices,
                      FLUID2PHI_SLICE_PARAMETERS,
                      const std::vector<int64_t>& index_axes, int result_axis,
                      DenseTensor* out) {
  Read(BackendEngine(dev_ctx), x, FLUID2PHI_SLICES,
       {indices, index_axes, result_axis}, out);
}

template <typename T, typename Context>
void IndexedGetGradKernel(const Context& dev_ctx, const DenseTensor& /*x*/,
                          const DenseTensor& out_grad,
                          const std::vector<const DenseTensor*>& indices,
                          FLUID2PHI_SLICE_PARAMETERS,
                          const std::vector<int64_t>& index_axes,
                          int result_axis, DenseTensor* x_grad) {
  ReadGrad(BackendEngine(dev_ctx), out_grad, FLUID2PHI_SLICES,
           {indices, index_axes, result_axis}, x_grad);
}

template <typename T, typename Context>
void IndexedPutKernel(const Context& dev_ctx, const DenseTensor& x,
                      const DenseTensor& value,
                      const std::vector<const DenseTensor*>& indices,
                      FLUID2PHI_SLICE_PARAMETERS,
                      const std::vector<int64_t>& index_axes, int result_axis,
                      DenseTensor* out) {
  WritePicks(BackendEngine(dev_ctx), x, FLUID2PHI_SLICES,
             {indices, index_axes, result_axis}, value, out);
}

namespace {

// The kernel fetches these itself, from any place, and takes more than one
// type.
void TakeAsTheyAre(phi::Kernel* kernel, std::initializer_list<size_t> inputs) {
  for (const size_t input : inputs)
    kernel->InputAt(input)
        .SetBackend(phi::Backend::ALL_BACKEND)
        .SetDataType(phi::DataType::UNDEFINED);
}

}  // namespace
}  // namespace fluid2phi::kernels

FLUID2PHI_KERNEL(set_value, phi::SetValueKernel, FLUID2PHI_ALL_TYPES) {}
FLUID2PHI_KERNEL(set_value_with_tensor, phi::SetTensorValueKernel,
                 FLUID2PHI_ALL_TYPES) {
  fluid2phi::kernels::TakeAsTheyAre(kernel, {1});
}
FLUID2PHI_KERNEL(indexed_get, fluid2phi::kernels::IndexedGetKernel,
                 FLUID2PHI_ALL_TYPES) {
  fluid2phi::kernels::TakeAsTheyAre(kernel, {1});
}
FLUID2PHI_KERNEL(indexed_get_grad, fluid2phi::kernels::IndexedGetGradKernel,
                 FLUID2PHI_FLOAT_TYPES) {
  fluid2phi::kernels::TakeAsTheyAre(kernel, {0, 2});
}
FLUID2PHI_KERNEL(indexed_put, fluid2phi::kernels::IndexedPutKernel,
                 FLUID2PHI_ALL_TYPES) {
  fluid2phi::kernels::TakeAsTheyAre(kernel, {1, 2});
}
