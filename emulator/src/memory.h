// The memory of the GPUs. Each block is a mapping of its own between two
// unreadable pages, and is unreadable itself unless queued work is running.
#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <map>

namespace fluid2phi::emulator {

class Memory {
 public:
  // In place of a device, for host memory that kernels may touch too.
  static constexpr int kPinned = -1;

  struct Block {
    bool Holds(const volatile void* address, size_t bytes) const {
      const size_t offset = reinterpret_cast<uintptr_t>(address) -
                            reinterpret_cast<uintptr_t>(start);
      return offset <= size && bytes <= size - offset && !is_freed;
    }

    char* start;
    size_t size;
    int device;
    bool is_freed = false;
  };

  // Null if the device is full.
  void* Allocate(int device, size_t bytes);
  // The addresses stay unreadable for a while, so that a late use shows.
  void Free(void* start);
  // The block whose mapping has that address, freed or not. Null if none has.
  const Block* Around(const volatile void* address) const;
  bool IsStartOfBlock(const void* address) const;

  void SetAccessible(bool accessible);

 private:
  std::map<const char*, Block> blocks_;
  std::deque<char*> freed_;
  std::map<int, size_t> used_;
  bool is_accessible_ = false;
};

}  // namespace fluid2phi::emulator
