// Tensors in the format of fluid's parameter files. Reading puts the tensor on
// the context's place, and throws InvalidArgument on a damaged stream.
#pragma once

#include <cstdint>
#include <iosfwd>
#include <vector>

#include "paddle/fluid/framework/lod_tensor.h"
#include "paddle/fluid/framework/selected_rows.h"

namespace paddle::framework {

// Type, shape and values.
void TensorToStream(std::ostream& out, const ::phi::DenseTensor& tensor,
                    const ::phi::DeviceContext& dev_ctx);
void TensorFromStream(std::istream& in, ::phi::DenseTensor* tensor,
                      const ::phi::DeviceContext& dev_ctx);

// The same, after the LoD or the rows.
void SerializeToStream(std::ostream& out, const ::phi::DenseTensor& tensor,
                       const ::phi::DeviceContext& dev_ctx);
void SerializeToStream(std::ostream& out, const ::phi::SelectedRows& rows,
                       const ::phi::DeviceContext& dev_ctx);
void DeserializeFromStream(std::istream& in, ::phi::DenseTensor* tensor,
                           const ::phi::DeviceContext& dev_ctx);
void DeserializeFromStream(std::istream& in, ::phi::SelectedRows* rows,
                           const ::phi::DeviceContext& dev_ctx);
// Only a part, of `shape`, that begins at element `first`.
void DeserializeFromStream(std::istream& in, ::phi::DenseTensor* tensor,
                           const ::phi::DeviceContext& dev_ctx, size_t first,
                           const std::vector<int64_t>& shape);

}  // namespace paddle::framework
