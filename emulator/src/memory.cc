#include "memory.h"

#include <sys/mman.h>
#include <unistd.h>

#include <cstring>

#include "fault.h"

namespace fluid2phi::emulator {
namespace {

constexpr size_t kFreedBlocksKept = 256;

size_t PageSize() {
  static const size_t kSize = sysconf(_SC_PAGESIZE);
  return kSize;
}

size_t InWholePages(size_t bytes) {
  return (bytes + PageSize() - 1) / PageSize() * PageSize();
}

size_t WithGuards(size_t bytes) { return InWholePages(bytes) + 2 * PageSize(); }

bool Protect(const Memory::Block& block, bool accessible) {
  return mprotect(block.start, InWholePages(block.size),
                  accessible ? PROT_READ | PROT_WRITE : PROT_NONE) == 0;
}

}  // namespace

void* Memory::Allocate(int device, size_t bytes) {
  if (bytes > kLimits.totalGlobalMem - used_[device]) return nullptr;
  void* mapping = mmap(nullptr, WithGuards(bytes), PROT_NONE,
                       MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (mapping == MAP_FAILED) return nullptr;
  const Block block{static_cast<char*>(mapping) + PageSize(), bytes, device};
  if (!Protect(block, true)) {
    munmap(mapping, WithGuards(bytes));
    return nullptr;
  }
  std::memset(block.start, kPoison, bytes);
  if (device != kPinned && !is_accessible_) Protect(block, false);
  blocks_.emplace(static_cast<char*>(mapping), block);
  used_[device] += bytes;
  return block.start;
}

void Memory::Free(void* start) {
  char* mapping = static_cast<char*>(start) - PageSize();
  Block& block = blocks_.at(mapping);
  block.is_freed = true;
  used_[block.device] -= block.size;
  Protect(block, false);
  madvise(block.start, InWholePages(block.size), MADV_DONTNEED);
  freed_.push_back(mapping);
  if (freed_.size() <= kFreedBlocksKept) return;
  munmap(freed_.front(), WithGuards(blocks_.at(freed_.front()).size));
  blocks_.erase(freed_.front());
  freed_.pop_front();
}

const Memory::Block* Memory::Around(const volatile void* address) const {
  const auto* byte = static_cast<const char*>(const_cast<const void*>(address));
  auto found = blocks_.upper_bound(byte);
  if (found == blocks_.begin()) return nullptr;
  const auto& [mapping, block] = *--found;
  return byte < mapping + WithGuards(block.size) ? &block : nullptr;
}

bool Memory::IsStartOfBlock(const void* address) const {
  const Block* block = Around(address);
  return block != nullptr && block->start == address && !block->is_freed;
}

void Memory::SetAccessible(bool accessible) {
  if (accessible == is_accessible_) return;
  is_accessible_ = accessible;
  for (const auto& [mapping, block] : blocks_) {
    if (block.device != kPinned && !block.is_freed) Protect(block, accessible);
  }
}

}  // namespace fluid2phi::emulator
