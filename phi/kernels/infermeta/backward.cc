#include "paddle/phi/infermeta/backward.h"

#include "paddle/phi/core/infermeta_utils.h"

namespace phi {

void GeneralUnaryGradInferMeta(const MetaTensor& x, MetaTensor* dx) {
  if (dx != nullptr) dx->share_meta(x);
}

void GeneralBinaryGradInferMeta(const MetaTensor& x, const MetaTensor& y,
                                MetaTensor* dx, MetaTensor* dy) {
  GeneralUnaryGradInferMeta(x, dx);
  GeneralUnaryGradInferMeta(y, dy);
}

void KernelWithXShapeInferMeta(const MetaTensor& xshape,
                               const MetaTensor& out_grad, MetaTensor* dx) {
  if (dx == nullptr) return;
  dx->set_dims(slice_ddim(xshape.dims(), 1, xshape.dims().size()));
  dx->set_dtype(out_grad.dtype());
  dx->set_layout(out_grad.layout());
  dx->share_lod(xshape);
}

}  // namespace phi

PD_REGISTER_INFER_META_FN(add_grad, phi::GeneralBinaryGradInferMeta);
PD_REGISTER_INFER_META_FN(subtract_grad, phi::GeneralBinaryGradInferMeta);
PD_REGISTER_INFER_META_FN(multiply_grad, phi::GeneralBinaryGradInferMeta);
PD_REGISTER_INFER_META_FN(divide_grad, phi::GeneralBinaryGradInferMeta);
PD_REGISTER_INFER_META_FN(dot_grad, phi::GeneralBinaryGradInferMeta);
PD_REGISTER_INFER_META_FN(matmul_grad, phi::GeneralBinaryGradInferMeta);
PD_REGISTER_INFER_META_FN(exp_grad, phi::GeneralUnaryGradInferMeta);
PD_REGISTER_INFER_META_FN(flatten_grad, phi::GeneralUnaryGradInferMeta);
PD_REGISTER_INFER_META_FN(indexed_get_grad, phi::GeneralUnaryGradInferMeta);
PD_REGISTER_INFER_META_FN(reshape_grad, phi::GeneralUnaryGradInferMeta);
PD_REGISTER_INFER_META_FN(sum_grad, phi::GeneralUnaryGradInferMeta);
