// Fibers that are kept from one GPU thread to the next, since most are short.
#pragma once

#include <boost/context/fiber.hpp>
#include <cstdint>
#include <deque>
#include <vector>

namespace fluid2phi::emulator {

class FiberPool {
 public:
  class Fiber {
   public:
    // Runs the pool's task until it suspends or ends.
    void Resume() { own_ = std::move(own_).resume(); }
    void Suspend() { resumer_ = std::move(resumer_).resume(); }

   private:
    friend FiberPool;
    boost::context::fiber own_;
    boost::context::fiber resumer_;
    char* stack_ = nullptr;
  };

  // A fiber calls `task` anew whenever it is resumed after the last call ended.
  explicit FiberPool(void (*task)());

  Fiber* Take();
  // For one whose task has ended.
  void Return(Fiber* fiber) { idle_.push_back(fiber); }
  // For one whose task never will. Its stack is not unwound: the compiler's
  // probes, where it stopped, cannot throw.
  void Abandon(Fiber* fiber);

  bool IsOnAStack(const volatile void* address) const {
    return reinterpret_cast<uintptr_t>(address) -
               reinterpret_cast<uintptr_t>(stacks_) <
           kFibers * kStackSize;
  }

 private:
  static constexpr size_t kFibers = 1024;
  static constexpr size_t kStackSize = 512 << 10;

  void Start(Fiber* fiber);

  void (*task_)();
  char* stacks_;
  std::deque<Fiber> fibers_;
  std::vector<Fiber*> idle_;
};

}  // namespace fluid2phi::emulator
