#include "checker/run/redzones.h"

#include <dlfcn.h>
#include <malloc.h>

#include <cstdint>

namespace fluid2phi::checker {
namespace {

// Where malloc keeps the block's size.
constexpr uintptr_t kBlockHeaderBytes = 8;

using MarkRange = void (*)(uintptr_t begin, uintptr_t end);
MarkRange forbid_range = nullptr;
MarkRange allow_range = nullptr;
void (*forget_frames)() = nullptr;

}  // namespace

void UseRedzonesOf(void* library) {
  allow_range = reinterpret_cast<MarkRange>(dlsym(library, "fluid2phi_allow"));
  forbid_range =
      reinterpret_cast<MarkRange>(dlsym(library, "fluid2phi_forbid"));
  forget_frames =
      reinterpret_cast<void (*)()>(dlsym(library, "fluid2phi_forget_frames"));
}

void ForgetRedzonesOnStack() {
  if (forget_frames != nullptr) forget_frames();
}

void AddRedzones(void* block, size_t size) {
  if (forbid_range == nullptr) return;
  const auto begin = reinterpret_cast<uintptr_t>(block);
  forbid_range(begin - kBlockHeaderBytes, begin);
  forbid_range(begin + size, begin + malloc_usable_size(block));
}

void RemoveRedzones(void* block) {
  if (allow_range == nullptr || block == nullptr) return;
  const auto begin = reinterpret_cast<uintptr_t>(block);
  allow_range(begin - kBlockHeaderBytes, begin + malloc_usable_size(block));
}

}  // namespace fluid2phi::checker
