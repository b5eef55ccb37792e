#include "shared_memory.h"

#include <sys/mman.h>

#include <cstring>
#include <new>

#include "fault.h"

namespace fluid2phi::emulator {

char* ReservePages(size_t bytes) {
  void* pages = mmap(nullptr, bytes, PROT_READ | PROT_WRITE,
                     MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (pages == MAP_FAILED) throw std::bad_alloc();
  return static_cast<char*>(pages);
}

SharedMemory::SharedMemory() : base_(ReservePages(kSpacing * kVariables)) {}

SharedMemory& SharedMemory::Instance() {
  static auto* const kInstance = new SharedMemory;
  return *kInstance;
}

void* SharedMemory::NewVariable(size_t bytes) {
  if (variables_.size() == kVariables) throw std::bad_alloc();
  variables_.push_back({bytes});
  return base_ + (variables_.size() - 1) * kSpacing;
}

void SharedMemory::StartBlock(size_t dynamic_bytes) {
  ++block_;
  used_ = 0;
  variables_[0].size = dynamic_bytes;
  Use(base_);
}

bool SharedMemory::Use(const volatile void* address) {
  Variable& variable = variables_[OffsetOf(address) / kSpacing];
  if (variable.last_block == block_) return true;
  variable.last_block = block_;
  used_ += variable.size;
  if (used_ > kLimits.sharedMemPerBlock) return false;
  std::memset(base_ + OffsetOf(address), kPoison, variable.size);
  return true;
}

}  // namespace fluid2phi::emulator
