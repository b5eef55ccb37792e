// CUB's functors and iterators.
#pragma once

#include <cstddef>
#include <type_traits>

#include "cuda_runtime.h"

#define CUB_VERSION 200800

namespace cub {

inline unsigned LaneId() { return ::fluid2phi::emulator::Lane(); }

struct Sum {
  template <typename A, typename B>
  auto operator()(const A& a, const B& b) const {
    return a + b;
  }
};
struct Max {
  template <typename A, typename B>
  std::common_type_t<A, B> operator()(const A& a, const B& b) const {
    return b > a ? b : a;
  }
};
struct Min {
  template <typename A, typename B>
  std::common_type_t<A, B> operator()(const A& a, const B& b) const {
    return b < a ? b : a;
  }
};

template <typename Key, typename Value>
struct KeyValuePair {
  Key key;
  Value value;
};
// Of two equal values, the lower key wins.
struct ArgMax {
  template <typename Pair>
  Pair operator()(const Pair& a, const Pair& b) const {
    return b.value > a.value || (a.value == b.value && b.key < a.key) ? b : a;
  }
};
struct ArgMin {
  template <typename Pair>
  Pair operator()(const Pair& a, const Pair& b) const {
    return b.value < a.value || (a.value == b.value && b.key < a.key) ? b : a;
  }
};

template <typename T, typename Offset = std::ptrdiff_t>
class CountingInputIterator {
 public:
  using value_type = T;

  explicit CountingInputIterator(T first) : first_(first) {}
  T operator[](Offset i) const { return first_ + static_cast<T>(i); }
  T operator*() const { return first_; }
  CountingInputIterator operator+(Offset i) const {
    return CountingInputIterator((*this)[i]);
  }

 private:
  T first_;
};

template <typename T, typename Function, typename Base,
          typename Offset = std::ptrdiff_t>
class TransformInputIterator {
 public:
  using value_type = T;

  TransformInputIterator(Base base, Function function)
      : base_(base), function_(function) {}
  T operator[](Offset i) const { return function_(base_[i]); }
  T operator*() const { return (*this)[0]; }
  TransformInputIterator operator+(Offset i) const {
    return {base_ + i, function_};
  }

 private:
  Base base_;
  Function function_;
};

}  // namespace cub
