// Lets one InferMeta function serve a fluid operator, at build time and at run
// time. The operator's argument mapping says which slot fills which parameter.
//
//   DECLARE_INFER_SHAPE_FUNCTOR(dot, DotInferShape,
//   PD_INFER_META(DotInferMeta)); REGISTER_OPERATOR(dot, DotOp, DotOpMaker,
//   DotInferShape);
#pragma once

#include "fluid2phi/variable_meta_tensor.h"
#include "paddle/fluid/framework/shape_inference.h"
#include "paddle/phi/core/infermeta_utils.h"

namespace fluid2phi {

// An operator without a mapping is mapped in its OpMaker's order: all inputs,
// the first attributes, all outputs.
void RunInferMeta(const internal::BoxedInferMeta& infer_meta,
                  paddle::framework::InferShapeContext* ctx);

}  // namespace fluid2phi

namespace paddle::framework {

// For an InferShape that calls an InferMeta itself.
class CompatMetaTensor : public ::fluid2phi::VariableMetaTensor {
 public:
  CompatMetaTensor(InferShapeVarPtr variable, bool /*is_runtime*/)
      : VariableMetaTensor(variable) {}
};

}  // namespace paddle::framework

#define DECLARE_INFER_SHAPE_FUNCTOR(op_type, Functor, infer_meta)     \
  struct Functor : ::paddle::framework::InferShapeBase {              \
    void operator()(                                                  \
        ::paddle::framework::InferShapeContext* ctx) const override { \
      static const auto boxed = infer_meta;                           \
      ::fluid2phi::RunInferMeta(boxed, ctx);                          \
    }                                                                 \
  }
