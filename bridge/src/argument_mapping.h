// From an operator's slots and attributes to the parameters of phi functions.
#pragma once

#include <string>

#include "paddle/fluid/framework/shape_inference.h"
#include "paddle/phi/core/compat/arg_map_context.h"

namespace fluid2phi {

enum class MappingFor { kKernel, kInferMeta };

// The operator's registered mapping. Without one: the slots of its OpMaker, and
// the first `attribute_count` of its attributes.
phi::KernelSignature MapArguments(
    const paddle::framework::InferShapeContext& op, MappingFor purpose,
    size_t attribute_count = 0);

// Throws unless the mapping names as many `what` as the function takes.
void CheckMappedCount(const std::string& op_type, const char* what,
                      size_t mapped, size_t taken);

}  // namespace fluid2phi
