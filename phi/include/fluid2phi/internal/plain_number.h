#pragma once

#include <type_traits>

namespace fluid2phi::internal {

// std::is_arithmetic also holds for the half types, as it does in Paddle.
template <typename T>
inline constexpr bool kIsPlainNumber =
    std::is_arithmetic_v<T> && !std::is_class_v<T>;

}  // namespace fluid2phi::internal
