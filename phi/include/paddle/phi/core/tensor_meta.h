#pragma once

#include <cstddef>
#include <vector>

#include "fluid2phi/internal/dialect.h"
#include "paddle/common/ddim.h"
#include "paddle/common/layout.h"
#include "paddle/phi/common/data_type.h"

// The member's name changed with Paddle 3.
#ifdef FLUID2PHI_SINCE_2_3
#define FLUID2PHI_META_LOD lod
#else
#define FLUID2PHI_META_LOD legacy_lod
#endif

namespace phi {

// Per level, the offsets at which sequences start.
using LegacyLoD = std::vector<std::vector<size_t>>;
using LoD = LegacyLoD;

struct DenseTensorMeta {
  DenseTensorMeta() = default;
  DenseTensorMeta(DataType element_type, const DDim& shape,
                  DataLayout order = DataLayout::NCHW)
      : dims(shape), dtype(element_type), layout(order) {}

  DDim dims;
  DataType dtype = DataType::FLOAT32;
  DataLayout layout = DataLayout::NCHW;
  LegacyLoD FLUID2PHI_META_LOD;
  // In bytes, from the start of the allocation.
  size_t offset = 0;
};

}  // namespace phi
