// std::transform on the context's device.
#pragma once

#include <cstddef>
#include <type_traits>

#include "paddle/phi/kernels/funcs/for_range.h"

namespace fluid2phi::internal {

template <typename Output, typename Operation, typename First,
          typename Second = std::nullptr_t>
struct TransformAt {
  HOSTDEVICE void operator()(size_t index) {
    if constexpr (std::is_null_pointer_v<Second>) {
      *(output + index) = operation(*(first + index));
    } else {
      *(output + index) = operation(*(first + index), *(second + index));
    }
  }
  Output output;
  Operation operation;
  First first;
  Second second;
};

}  // namespace fluid2phi::internal

namespace phi {

template <typename Context>
struct Transform {
  template <typename Input, typename Output, typename Operation>
  void operator()(const Context& dev_ctx, Input first, Input last,
                  Output output, Operation operation) const {
    if constexpr (kOnGpu) {
      funcs::ForRange<Context>(dev_ctx, last - first)(
          ::fluid2phi::internal::TransformAt<Output, Operation, Input>{
              output, operation, first, nullptr});
    } else {
      for (; first != last; ++first, ++output) *output = operation(*first);
    }
  }

  template <typename Input, typename Second, typename Output,
            typename Operation>
  void operator()(const Context& dev_ctx, Input first, Input last,
                  Second second, Output output, Operation operation) const {
    if constexpr (kOnGpu) {
      funcs::ForRange<Context>(dev_ctx, last - first)(
          ::fluid2phi::internal::TransformAt<Output, Operation, Input, Second>{
              output, operation, first, second});
    } else {
      for (; first != last; ++first, ++second, ++output)
        *output = operation(*first, *second);
    }
  }

 private:
  static constexpr bool kOnGpu =
      std::is_convertible_v<const Context&, const GPUContext&>;
};

}  // namespace phi
