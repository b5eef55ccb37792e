// ThreadSanitizer's probes also replace the host code's atomic operations, as
// in a std::shared_ptr. These do them, in the strongest order.
#include <cstdint>

#define FLUID2PHI_FETCH(bits, operation)                                 \
  uint##bits##_t __tsan_atomic##bits##_fetch_##operation(                \
      uint##bits##_t* address, uint##bits##_t value, int /*order*/) {    \
    return __atomic_fetch_##operation(address, value, __ATOMIC_SEQ_CST); \
  }
#define FLUID2PHI_COMPARE(bits, strength)                                      \
  bool __tsan_atomic##bits##_compare_exchange_##strength(                      \
      uint##bits##_t* address, uint##bits##_t* expected, uint##bits##_t value, \
      int /*order*/, int /*failure_order*/) {                                  \
    return __atomic_compare_exchange_n(address, expected, value, false,        \
                                       __ATOMIC_SEQ_CST, __ATOMIC_SEQ_CST);    \
  }
#define FLUID2PHI_HOST_ATOMICS(bits)                                       \
  uint##bits##_t __tsan_atomic##bits##_load(const uint##bits##_t* address, \
                                            int /*order*/) {               \
    return __atomic_load_n(address, __ATOMIC_SEQ_CST);                     \
  }                                                                        \
  void __tsan_atomic##bits##_store(uint##bits##_t* address,                \
                                   uint##bits##_t value, int /*order*/) {  \
    __atomic_store_n(address, value, __ATOMIC_SEQ_CST);                    \
  }                                                                        \
  uint##bits##_t __tsan_atomic##bits##_exchange(                           \
      uint##bits##_t* address, uint##bits##_t value, int /*order*/) {      \
    return __atomic_exchange_n(address, value, __ATOMIC_SEQ_CST);          \
  }                                                                        \
  FLUID2PHI_FETCH(bits, add);                                              \
  FLUID2PHI_FETCH(bits, sub);                                              \
  FLUID2PHI_FETCH(bits, and);                                              \
  FLUID2PHI_FETCH(bits, or);                                               \
  FLUID2PHI_FETCH(bits, xor);                                              \
  FLUID2PHI_COMPARE(bits, strong);                                         \
  FLUID2PHI_COMPARE(bits, weak)

extern "C" {

FLUID2PHI_HOST_ATOMICS(8)
FLUID2PHI_HOST_ATOMICS(16)
FLUID2PHI_HOST_ATOMICS(32)
FLUID2PHI_HOST_ATOMICS(64)
void __tsan_atomic_thread_fence(int /*order*/) {
  __atomic_thread_fence(__ATOMIC_SEQ_CST);
}
void __tsan_atomic_signal_fence(int /*order*/) {
  __atomic_signal_fence(__ATOMIC_SEQ_CST);
}

}  // extern "C"
