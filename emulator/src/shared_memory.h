// Shared memory. Each variable lies far from the next, so that an access past
// its end is seen. One block runs at a time, so all blocks use the same bytes.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace fluid2phi::emulator {

class SharedMemory {
 public:
  static SharedMemory& Instance();

  void* NewVariable(size_t bytes);
  void* dynamic_part() const { return base_; }

  void StartBlock(size_t dynamic_bytes);
  // False if the block now uses more than it may.
  bool Use(const volatile void* variable);

  bool IsAround(const volatile void* address) const {
    return OffsetOf(address) < kSpacing * kVariables;
  }
  // For an address that it is around.
  bool Holds(const volatile void* address, size_t bytes) const {
    const size_t offset = OffsetOf(address);
    return offset / kSpacing < variables_.size() &&
           offset % kSpacing + bytes <= variables_[offset / kSpacing].size;
  }

 private:
  struct Variable {
    size_t size;
    uint64_t last_block;
  };
  static constexpr size_t kSpacing = 64 << 10;
  static constexpr size_t kVariables = 16 << 10;

  SharedMemory();
  size_t OffsetOf(const volatile void* address) const {
    return reinterpret_cast<uintptr_t>(address) -
           reinterpret_cast<uintptr_t>(base_);
  }

  char* base_;
  // The first is the dynamic part.
  std::vector<Variable> variables_ = {{}};
  uint64_t block_ = 0;
  size_t used_ = 0;
};

// Zeroed pages that cost nothing until they are touched. Throws std::bad_alloc.
char* ReservePages(size_t bytes);

}  // namespace fluid2phi::emulator
