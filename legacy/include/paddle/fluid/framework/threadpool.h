#pragma once

#include <future>
#include <utility>

namespace paddle::framework {

// Runs `task` on a thread of its own. The future waits for it when destroyed.
template <typename Task>
std::future<void> Async(Task task) {
  return std::async(std::launch::async,
                    [task = std::move(task)]() mutable { task(); });
}

}  // namespace paddle::framework
