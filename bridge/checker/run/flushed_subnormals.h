#pragma once

#ifdef __SSE__
#include <xmmintrin.h>
#endif

namespace fluid2phi::checker {

// While it lives, this thread takes subnormal operands and results for zero, as
// Paddle's predictor does on x86.
class FlushedSubnormals {
 public:
#ifdef __SSE__
  FlushedSubnormals() {
    _mm_setcsr(before_ | kFlushToZero | kDenormalsAreZero);
  }
  FlushedSubnormals(const FlushedSubnormals&) = delete;
  ~FlushedSubnormals() { _mm_setcsr(before_); }

 private:
  static constexpr unsigned kFlushToZero = 1U << 15;
  static constexpr unsigned kDenormalsAreZero = 1U << 6;
  unsigned before_ = _mm_getcsr();
#endif
};

}  // namespace fluid2phi::checker
