#pragma once

#include "paddle/phi/backends/all_context.h"
#include "paddle/phi/core/ddim.h"
#include "paddle/phi/core/hostdevice.h"

namespace phi {
namespace funcs {

template <typename T>
HOSTDEVICE T RampStep(int64_t index) { return static_cast<T>(index % 3); }

template <typename Context, typename T>
struct AddRamp {
  void operator()(const Context& dev_ctx, const DenseTensor& in, DenseTensor* out) const;
};

}  // namespace funcs
}  // namespace phi
