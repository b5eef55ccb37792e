// Calls an operator that is not ported yet from phi code. Nothing is copied.
//
//   fluid2phi::RunLegacyOp("dot", dev_ctx, {{"X", {&x}}, {"Y", {&y}}}, {},
//   {{"Out", {out}}});
#pragma once

#include <map>
#include <string>
#include <vector>

#include "paddle/fluid/framework/type_defs.h"
#include "paddle/phi/core/device_context.h"
#include "paddle/phi/core/meta_tensor.h"

namespace fluid2phi {

// Tensors by slot name. A null entry is an absent one.
template <typename Tensor>
using Slots = std::map<std::string, std::vector<Tensor*>>;

// Runs the fluid kernel, whatever the routes say, on DenseTensors or
// SelectedRows.
void RunLegacyOp(const std::string& type, const phi::DeviceContext& dev_ctx,
                 const Slots<const phi::TensorBase>& inputs,
                 const paddle::framework::AttributeMap& attrs,
                 const Slots<phi::TensorBase>& outputs);

// Runs the operator's InferShape as if it were an InferMeta. It sets no dtype,
// and throws Unimplemented if InferShape reaches for the variables themselves.
void RunLegacyInferShape(const std::string& type,
                         const Slots<const phi::MetaTensor>& inputs,
                         paddle::framework::AttributeMap attrs,
                         const Slots<phi::MetaTensor>& outputs,
                         phi::MetaConfig config = phi::MetaConfig());

}  // namespace fluid2phi
