#pragma once

#include "paddle/phi/core/tensor_meta.h"

namespace phi {

// Each level as offsets into the rows, where `lod` has offsets into the next
// level.
LegacyLoD ToAbsOffset(const LegacyLoD& lod);
LegacyLoD ConvertToLengthBasedLoD(const LegacyLoD& offsets);
// Adds sequences of these lengths to the end of each level.
void AppendLoD(LegacyLoD* lod, const LegacyLoD& lengths);

}  // namespace phi
