#pragma once

#include <string>
#include <vector>

#include "paddle/fluid/framework/execution_context.h"
#include "paddle/fluid/framework/shape_inference.h"
#include "paddle/phi/core/attribute.h"
#include "paddle/phi/core/compat/arg_map_context.h"

namespace fluid2phi {

// The attribute arguments of a phi function, converted once. A name in the
// mapping is that attribute, or else the tensors in the input slot of that
// name.
class MappedAttributes {
 public:
  MappedAttributes(const paddle::framework::InferShapeContext& op,
                   const phi::KernelSignature::Names& names,
                   const std::vector<phi::AttributeType>& types);

  // Reads the values that come from tensors. Until then they are the
  // placeholders of build time. IntArray's own constructors would allocate on
  // each call, so this reads the entries itself.
  void ReadTensors(const paddle::framework::RuntimeContext& variables);

  template <typename Arguments>
  void LendTo(Arguments* arguments) const {
    for (const phi::Attribute& value : values_) arguments->BorrowAttr(&value);
  }

 private:
  struct TensorSource {
    size_t index;
    std::string slot;
  };

  std::vector<phi::Attribute> values_;
  std::vector<TensorSource> sources_;
  std::vector<int64_t> entries_;
};

}  // namespace fluid2phi
