// InferMeta for where a fluid operator's shapes are not its phi kernel's. The
// mappings name these.
#include "paddle/phi/core/infermeta_utils.h"
#include "paddle/phi/infermeta/backward.h"
#include "paddle/phi/infermeta/binary.h"
#include "paddle/phi/infermeta/nullary.h"
#include "paddle/phi/infermeta/unary.h"

namespace fluid2phi {
namespace {

using phi::MetaTensor;

// Where phi gives a tensor without axes, fluid gives shape [1].
void GiveOneAxis(MetaTensor* out) {
  if (out->dims().size() == 0) out->set_dims({1});
}

void FillConstantInferMeta(const phi::IntArray& shape, phi::DataType dtype,
                           MetaTensor* out, phi::MetaConfig config) {
  phi::CreateInferMeta(shape, dtype, out, config);
  GiveOneAxis(out);
}

void ReduceSumInferMeta(const MetaTensor& x, const phi::IntArray& axis,
                        bool keep_dim, bool reduce_all, phi::DataType dtype,
                        MetaTensor* out, phi::MetaConfig config) {
  phi::SumRawInferMeta(x, axis, keep_dim, reduce_all, dtype, out, config);
  GiveOneAxis(out);
}

void MatmulV2InferMeta(const MetaTensor& x, const MetaTensor& y, bool trans_x,
                       bool trans_y, MetaTensor* out) {
  phi::MatmulInferMeta(x, y, trans_x, trans_y, out);
  GiveOneAxis(out);
}

void Reshape2InferMeta(const MetaTensor& x, const phi::IntArray& shape,
                       MetaTensor* out, MetaTensor* xshape,
                       phi::MetaConfig config) {
  phi::ReshapeWithXShapeInferMeta(x, shape, out, xshape, config);
  GiveOneAxis(out);
}

}  // namespace
}  // namespace fluid2phi

PD_REGISTER_INFER_META_FN(fill_constant, fluid2phi::FillConstantInferMeta);
PD_REGISTER_INFER_META_FN(reduce_sum, fluid2phi::ReduceSumInferMeta);
PD_REGISTER_INFER_META_FN(matmul_v2, fluid2phi::MatmulV2InferMeta);
PD_REGISTER_INFER_META_FN(reshape2, fluid2phi::Reshape2InferMeta);
PD_REGISTER_INFER_META_FN(grad_from_xshape, phi::KernelWithXShapeInferMeta);
