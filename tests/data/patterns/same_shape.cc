#include "same_shape.h"

namespace paddle {
namespace operators {

void InferLikeFirstInput(framework::InferShapeContext* ctx) {
  auto first = ctx->GetInputNameByIdx(0);
  ctx->SetOutputDim(ctx->GetOutputNameByIdx(0), ctx->GetInputDim(first));
}

template <typename T>
T Twice(T value) {
  return value + value;
}

template float Twice<float>(float);
template platform::float16 Twice<platform::float16>(platform::float16);

}  // namespace operators
}  // namespace paddle
