#include "paddle/phi/backends/cpu/cpu_context.h"
#include "paddle/phi/core/compat/op_utils.h"
#include "paddle/phi/core/infermeta_utils.h"
#include "paddle/phi/core/kernel_registry.h"

namespace by_hand {

void TripleInferMeta(const phi::MetaTensor& x, phi::MetaTensor* out) {
  out->set_dims(x.dims());
  out->set_dtype(x.dtype());
}

// Rounds otherwise than the original.
template <typename T, typename Context>
void TripleKernel(const Context& dev_ctx, const phi::DenseTensor& x, phi::DenseTensor* out) {
  T* values = dev_ctx.template Alloc<T>(out);
  for (int64_t i = 0; i < x.numel(); ++i) values[i] = x.data<T>()[i] / T(1.0 / 3);
}

phi::KernelSignature TripleMapping(const phi::ArgumentMappingContext&) { return {"triple", {"X"}, {}, {"Out"}}; }

}  // namespace by_hand

PD_REGISTER_KERNEL(triple, CPU, ALL_LAYOUT, by_hand::TripleKernel, float) {}
PD_REGISTER_INFER_META_FN(triple, by_hand::TripleInferMeta);
PD_REGISTER_ARG_MAPPING_FN(triple, by_hand::TripleMapping);
