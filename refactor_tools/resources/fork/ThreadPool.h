// Stands in for the thread pool that Paddle's build downloads.
#pragma once

// Paddle's headers count on getting these here.
#include <condition_variable>
#include <functional>
#include <future>
#include <memory>
#include <mutex>
#include <queue>
#include <stdexcept>
#include <thread>
#include <vector>

class ThreadPool {
 public:
  explicit ThreadPool(size_t threads);
  ~ThreadPool();

  template <typename Task, typename... Arguments>
  std::future<std::result_of_t<Task(Arguments...)>> enqueue(
      Task&& /*task*/, Arguments&&... /*arguments*/) {
    return {};
  }
};
