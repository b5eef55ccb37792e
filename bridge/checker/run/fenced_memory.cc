#include "checker/run/fenced_memory.h"

#include "checker/run/poisoned_memory.h"

namespace fluid2phi::checker {
namespace {

constexpr size_t kMarginBytes = 32 << 10;

}  // namespace

void* FencedMemory::Allocate(int id, size_t size) {
  const MemorySettings& settings = CurrentMemorySettings();
  const auto poison = static_cast<char>(settings.poison);
  const size_t margin =
      has_margins_ && !settings.guard_below ? kMarginBytes : 0;
  const std::string filling(size + 2 * margin, poison);
  auto* start = static_cast<char*>(device_.Allocate(id, filling.size()));
  device_.Upload(id, start, filling.data(), filling.size());
  if (margin > 0) poisons_[start + margin] = poison;
  return start + margin;
}

void FencedMemory::Free(int id, void* data, size_t size) {
  const auto fenced = poisons_.extract(data);
  if (fenced.empty()) return device_.Free(id, data, size);
  char* start = static_cast<char*>(data) - kMarginBytes;
  try {
    saw_stray_write_ |=
        !HoldsOnly(id, start, fenced.mapped()) ||
        !HoldsOnly(id, start + kMarginBytes + size, fenced.mapped());
  } catch (const std::exception&) {
    // The context is gone, as the next wait will say.
    return;
  }
  device_.Free(id, start, size + 2 * kMarginBytes);
}

bool FencedMemory::HoldsOnly(int id, const char* margin, char poison) {
  std::string bytes(kMarginBytes, '\0');
  device_.Download(id, bytes.data(), margin, bytes.size());
  return bytes == std::string(kMarginBytes, poison);
}

}  // namespace fluid2phi::checker
