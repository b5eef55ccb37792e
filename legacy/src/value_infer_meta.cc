#include "fluid2phi/value_infer_meta.h"

namespace fluid2phi {

internal::DescribedTensors::DescribedTensors(
    const std::vector<phi::DenseTensorMeta>& metas) {
  for (const phi::DenseTensorMeta& meta : metas)
    tensors_.emplace_back(nullptr, meta);
  views_.assign(tensors_.begin(), tensors_.end());
  for (const phi::MetaTensor& view : views_) pointers_.push_back(&view);
}

phi::DenseTensorMeta MetaOf(const phi::MetaTensor& tensor) {
  phi::DenseTensor described;
  phi::MetaTensor(&described).share_meta(tensor);
  return described.meta();
}

void SetMeta(const phi::DenseTensorMeta& meta, phi::MetaTensor* out) {
  const phi::DenseTensor described(nullptr, meta);
  out->share_meta(described);
}

}  // namespace fluid2phi
