#include "paddle/phi/kernels/funcs/ramp.h"

#include "paddle/phi/common/float16.h"

namespace phi {
namespace funcs {

template <typename Context, typename T>
void AddRamp<Context, T>::operator()(const Context& dev_ctx, const DenseTensor& in, DenseTensor* out) const {
  T* result = out->data<T>();
  for (int64_t i = 0; i < product(in.dims()); ++i) result[i] += in.data<T>()[i] + funcs::RampStep<T>(i);
}

template struct AddRamp<CPUContext, float>;
template struct AddRamp<CPUContext, dtype::float16>;

}  // namespace funcs
}  // namespace phi
