#pragma once

#include <cstddef>
#include <type_traits>

namespace fluid2phi::emulator {

// Checks the address, and lets the other threads run, so that a spin lock ends.
void BeforeAtomic(const volatile void* address, size_t bytes);

// Without the compiler's probes, no other thread runs between the two accesses.
template <typename T, typename Update>
__attribute__((noinline, no_sanitize("thread"))) T Atomically(T* address,
                                                              Update update) {
  BeforeAtomic(address, sizeof(T));
  const T old = *address;
  *address = update(old);
  return old;
}

}  // namespace fluid2phi::emulator

// Plain overloads, so that code can add its own for other types.
#define FLUID2PHI_ATOMIC(name, T, result)                                  \
  inline T name(T* address, T value) {                                     \
    return ::fluid2phi::emulator::Atomically(                              \
        address, [value]([[maybe_unused]] T old) -> T { return result; }); \
  }
#define FLUID2PHI_INTEGER_ATOMICS(T)                                   \
  FLUID2PHI_ATOMIC(atomicAdd, T, std::make_unsigned_t<T>(old) + value) \
  FLUID2PHI_ATOMIC(atomicSub, T, std::make_unsigned_t<T>(old) - value) \
  FLUID2PHI_ATOMIC(atomicExch, T, value)                               \
  FLUID2PHI_ATOMIC(atomicMin, T, value < old ? value : old)            \
  FLUID2PHI_ATOMIC(atomicMax, T, value > old ? value : old)            \
  FLUID2PHI_ATOMIC(atomicAnd, T, old& value)                           \
  FLUID2PHI_ATOMIC(atomicOr, T, old | value)                           \
  FLUID2PHI_ATOMIC(atomicXor, T, old ^ value)
#define FLUID2PHI_COMPARE_AND_SWAP(T)                                   \
  inline T atomicCAS(T* address, T expected, T value) {                 \
    return ::fluid2phi::emulator::Atomically(                           \
        address, [=](T old) { return old == expected ? value : old; }); \
  }

FLUID2PHI_INTEGER_ATOMICS(int)
FLUID2PHI_INTEGER_ATOMICS(unsigned)
FLUID2PHI_INTEGER_ATOMICS(unsigned long long)
FLUID2PHI_ATOMIC(atomicMin, long long, value < old ? value : old)
FLUID2PHI_ATOMIC(atomicMax, long long, value > old ? value : old)
FLUID2PHI_ATOMIC(atomicAdd, float, old + value)
FLUID2PHI_ATOMIC(atomicAdd, double, old + value)
FLUID2PHI_ATOMIC(atomicExch, float, value)
FLUID2PHI_ATOMIC(atomicInc, unsigned, old >= value ? 0 : old + 1)
FLUID2PHI_ATOMIC(atomicDec, unsigned, old == 0 || old > value ? value : old - 1)
FLUID2PHI_COMPARE_AND_SWAP(int)
FLUID2PHI_COMPARE_AND_SWAP(unsigned short)
FLUID2PHI_COMPARE_AND_SWAP(unsigned)
FLUID2PHI_COMPARE_AND_SWAP(unsigned long long)

#undef FLUID2PHI_ATOMIC
#undef FLUID2PHI_INTEGER_ATOMICS
#undef FLUID2PHI_COMPARE_AND_SWAP
