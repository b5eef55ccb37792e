// Thrust's tuples, complex numbers and function objects.
#pragma once

#include <functional>
#include <tuple>
#include <utility>

namespace thrust {

using std::divides, std::minus, std::multiplies, std::negate, std::plus;
using std::equal_to, std::greater, std::less, std::not_equal_to;
using std::get, std::make_pair, std::make_tuple, std::pair, std::tuple;
using std::logical_and, std::logical_or;

template <typename T = void>
struct maximum {
  template <typename U>
  U operator()(const U&, const U&) const;
};
template <typename T = void>
struct minimum : maximum<T> {};

template <typename T>
struct complex {
  complex(T = T(), T = T());
  T real() const;
  T imag() const;

  T parts[2];
};

}  // namespace thrust
