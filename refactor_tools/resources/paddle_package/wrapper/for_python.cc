// What python/_call.py asks of the library, through ctypes.
#include <cstdlib>

#include "paddle/phi/core/generator.h"
#include "wrapper/checks.h"
#include "wrapper/custom_op.h"

#define FOR_PYTHON extern "C" [[gnu::visibility("default")]]

// Empty if the last operator that this thread added to a program was accepted.
FOR_PYTHON const char* BuildTimeError() {
  return wrapper::internal::build_time_error.c_str();
}

FOR_PYTHON bool HasGradient(const char* op) {
  return wrapper::FunctionsOf(op).has_gradient;
}

// On the GPU if the operator has kernels for it, and else on the CPU.
FOR_PYTHON bool HasKernel(const char* op, int dtype) {
  auto& kernels = wrapper::FunctionsOf(op).kernels;
  const auto gpu = kernels.find(phi::Backend::GPU);
  const auto found =
      gpu != kernels.end() ? gpu : kernels.find(phi::Backend::CPU);
  return found != kernels.end() &&
         found->second.count(static_cast<phi::DataType>(dtype)) > 0;
}

// Calls `take` with each entry of a default that the OpMaker computes. Returns
// null, or else why there is none.
FOR_PYTHON const char* ComputeDefault(const char* op, const char* attribute,
                                      void (*take)(const char*, size_t)) {
  thread_local std::string error;
  try {
    for (const std::string& text :
         wrapper::ChecksOf(op).defaults.at(attribute)())
      take(text.data(), text.size());
    return nullptr;
  } catch (const std::exception& failure) {
    error = failure.what();
    return error.c_str();
  }
}

// For `fluid2phi verify`: starts the random numbers as the original's start.
FOR_PYTHON void SeedAsFluid(uint64_t seed) {
  phi::GetCPURandomEngine(0)->seed(seed);
  std::srand(seed);
}
