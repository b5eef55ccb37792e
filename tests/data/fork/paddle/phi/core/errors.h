#pragma once
#include <stdexcept>

namespace phi {
namespace errors {
inline std::logic_error InvalidArgument(const char* text) { return std::logic_error(text); }
}  // namespace errors
}  // namespace phi
