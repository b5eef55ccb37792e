// Paddle only turns its own classes of exceptions into Python's. Any other,
// such as the std::out_of_range of a kernel's `at()`, would end the process.
#pragma once

#include <exception>

namespace wrapper {

// The exception that is being handled, as one of Paddle's.
std::exception_ptr CurrentErrorForPaddle();

}  // namespace wrapper
