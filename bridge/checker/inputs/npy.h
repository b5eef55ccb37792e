#pragma once

#include <string>

#include "cases/case.h"

namespace fluid2phi::checker {

inline constexpr size_t kMaxFileBytes = 64 << 20;

// What numpy.save() wrote, of a numeric type. Throws a runtime_error that
// says what the file is or has.
TensorData ReadNpy(const std::string& path);

}  // namespace fluid2phi::checker
