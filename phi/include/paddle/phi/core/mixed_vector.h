#pragma once

#include <vector>

namespace phi {

template <typename T>
using Vector = std::vector<T>;

}  // namespace phi
