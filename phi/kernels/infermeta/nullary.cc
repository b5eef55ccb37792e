#include "paddle/phi/infermeta/nullary.h"

#include "paddle/phi/core/infermeta_utils.h"

namespace phi {

void CreateInferMeta(const IntArray& shape, DataType dtype, MetaTensor* out,
                     MetaConfig config) {
  const DDim dims = make_ddim(shape.GetData());
  int64_t count = 1;
  for (const int64_t size : shape.GetData()) {
    PADDLE_ENFORCE(size >= (config.is_runtime ? 0 : -1),
                   errors::InvalidArgument("Shape %s has a negative size.",
                                           dims.to_str()));
    PADDLE_ENFORCE(!__builtin_mul_overflow(count, size, &count),
                   errors::InvalidArgument("Shape %s has too many elements.",
                                           dims.to_str()));
  }
  out->set_dims(dims);
  out->set_dtype(dtype);
  out->set_layout(DataLayout::NCHW);
}

}  // namespace phi

PD_REGISTER_INFER_META_FN(full, phi::CreateInferMeta);
