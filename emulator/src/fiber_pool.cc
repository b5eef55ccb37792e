#include "fiber_pool.h"

#include <sys/mman.h>

#include <new>

#include "shared_memory.h"

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/asan_interface.h>
#endif

namespace fluid2phi::emulator {
namespace {

// Boost's interface for stacks, on memory that the pool owns.
struct GivenStack {
  boost::context::stack_context allocate() const { return stack; }
  void deallocate(boost::context::stack_context& /*stack*/) const {}

  boost::context::stack_context stack;
};

}  // namespace

FiberPool::FiberPool(void (*task)())
    : task_(task), stacks_(ReservePages(kFibers * kStackSize)) {}

FiberPool::Fiber* FiberPool::Take() {
  if (idle_.empty()) {
    char* stack = stacks_ + fibers_.size() * kStackSize;
    // An overflow ends in this page, and not in the next stack.
    mprotect(stack, 1, PROT_NONE);
    fibers_.emplace_back().stack_ = stack;
    Start(&fibers_.back());
  }
  Fiber* fiber = idle_.back();
  idle_.pop_back();
  return fiber;
}

void FiberPool::Abandon(Fiber* fiber) {
  new (&fiber->own_) boost::context::fiber();
#ifdef __SANITIZE_ADDRESS__
  ASAN_UNPOISON_MEMORY_REGION(fiber->stack_, kStackSize);
#endif
  Start(fiber);
}

void FiberPool::Start(Fiber* fiber) {
  // Stacks that all began at one offset would share a few lines of the cache.
  const size_t stagger = (fiber->stack_ - stacks_) / kStackSize % 128 * 256;
  GivenStack given;
  given.stack.size = kStackSize - stagger;
  given.stack.sp = fiber->stack_ + given.stack.size;
  fiber->own_ = boost::context::fiber(
      std::allocator_arg, given,
      [this, fiber](boost::context::fiber&& resumer) -> boost::context::fiber {
        fiber->resumer_ = std::move(resumer);
        for (;; fiber->Suspend()) task_();
      });
  idle_.push_back(fiber);
}

}  // namespace fluid2phi::emulator
