// Joins the two forms of InferMeta. The old one takes DenseTensorMetas and
// returns one; the new one takes MetaTensors and fills one.
//
//   // An old caller of a new function:
//   auto out = fluid2phi::InferMetaByValue(phi::DotInferMeta, x_meta, y_meta);
//
//   // An old function where a new one is wanted:
//   void MyInferMeta(const MetaTensor& x, int axis, MetaTensor* out) {
//     fluid2phi::SetMeta(OldInferMeta(fluid2phi::MetaOf(x), axis), out);
//   }
#pragma once

#include <type_traits>
#include <vector>

#include "paddle/phi/core/dense_tensor.h"
#include "paddle/phi/core/meta_tensor.h"

namespace fluid2phi {
namespace internal {

// Lives until the call ends, and converts to the parameter.
class DescribedTensors {
 public:
  explicit DescribedTensors(const std::vector<phi::DenseTensorMeta>& metas);
  DescribedTensors(const DescribedTensors&) = delete;

  operator const phi::MetaTensor&() const { return views_.front(); }
  operator const std::vector<const phi::MetaTensor*>&() const {
    return pointers_;
  }

 private:
  std::vector<phi::DenseTensor> tensors_;
  std::vector<phi::MetaTensor> views_;
  std::vector<const phi::MetaTensor*> pointers_;
};

template <typename T>
decltype(auto) AsMetaArgument(const T& value) {
  if constexpr (std::is_same_v<T, phi::DenseTensorMeta>) {
    return DescribedTensors(std::vector<T>{value});
  } else if constexpr (std::is_same_v<T, std::vector<phi::DenseTensorMeta>>) {
    return DescribedTensors(value);
  } else {
    return (value);
  }
}

}  // namespace internal

// Calls an InferMeta of one output, as at run time. Each input is given as a
// DenseTensorMeta, or a vector of them.
template <typename... Parameters, typename... Arguments>
phi::DenseTensorMeta InferMetaByValue(void (*infer_meta)(Parameters...),
                                      const Arguments&... arguments) {
  phi::DenseTensor result;
  phi::MetaTensor out(&result);
  if constexpr ((std::is_same_v<Parameters, phi::MetaConfig> || ...)) {
    infer_meta(internal::AsMetaArgument(arguments)..., &out, phi::MetaConfig());
  } else {
    infer_meta(internal::AsMetaArgument(arguments)..., &out);
  }
  return result.meta();
}

phi::DenseTensorMeta MetaOf(const phi::MetaTensor& tensor);
void SetMeta(const phi::DenseTensorMeta& meta, phi::MetaTensor* out);

}  // namespace fluid2phi
