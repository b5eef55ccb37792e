// Rules about shapes that InferMeta functions and kernels share. A size of -1
// is not yet known.
#pragma once

#include <bitset>

#include "paddle/common/ddim.h"
#include "paddle/phi/common/int_array.h"

namespace fluid2phi::kernels {

// Counts a negative axis from the end. Throws AxisError.
int AxisIn(int64_t axis, int rank);

// Throws unless the two can be the same size. Returns the one that is known.
int64_t SameSize(int64_t a, int64_t b, const char* what, const phi::DDim& x,
                 const phi::DDim& y);

phi::DDim BroadcastShapes(const phi::DDim& x, const phi::DDim& y);

// Appends axes of size 1 to the shorter shape, so that it starts at `axis` of
// `other` when their ends are aligned.
phi::DDim StartingAt(int axis, const phi::DDim& shape, const phi::DDim& other);

using AxisSet = std::bitset<phi::DDim::kMaxRank>;
AxisSet SummedAxes(const phi::IntArray& axes, bool all, int rank);
phi::DDim SummedShape(const phi::DDim& shape, AxisSet axes, bool keep_dim);

}  // namespace fluid2phi::kernels
