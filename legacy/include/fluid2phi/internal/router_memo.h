#pragma once

#include <atomic>
#include <memory>

namespace fluid2phi::internal {

// One object that an operator keeps between runs. A run takes it out, so that
// runs on several threads never share it.
class RouterMemo {
 public:
  struct Content {
    virtual ~Content() = default;
  };

  RouterMemo() = default;
  // A copy of an operator starts afresh.
  RouterMemo(const RouterMemo& /*other*/) {}
  RouterMemo& operator=(const RouterMemo& /*other*/) {
    Put(nullptr);
    return *this;
  }
  ~RouterMemo() { Put(nullptr); }

  // `T` is the type that was put.
  template <typename T>
  std::unique_ptr<T> Take() {
    return std::unique_ptr<T>(static_cast<T*>(content_.exchange(nullptr)));
  }
  void Put(std::unique_ptr<Content> content) {
    delete content_.exchange(content.release());
  }

 private:
  std::atomic<Content*> content_ = nullptr;
};

}  // namespace fluid2phi::internal
