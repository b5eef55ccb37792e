// Adds the names that these functions had before LoD became LegacyLoD.
#pragma once

#include_next "paddle/phi/core/lod_utils.h"

namespace phi {

static inline LegacyLoD ConvertToLengthBasedLoD(const LegacyLoD& offsets) {
  return ConvertToLengthBasedLegacyLoD(offsets);
}

static inline void AppendLoD(LegacyLoD* lod, const LegacyLoD& lengths) {
  AppendLegacyLoD(lod, lengths);
}

}  // namespace phi
