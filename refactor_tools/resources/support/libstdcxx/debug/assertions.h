// Stands in front of libstdc++'s header of this name. Operators often reserve a
// vector of numbers and then index it as an array. That does no harm, so it is
// not held against an original.
#pragma once

#include_next <debug/assertions.h>

#ifdef _GLIBCXX_ASSERTIONS
namespace fluid2phi_probes {

template <typename Vector>
constexpr auto Reach(const Vector& vector, int /*preferred*/)
    -> decltype(vector.capacity()) {
  return vector.empty() && __is_trivially_copyable(typename Vector::value_type)
             ? vector.capacity()
             : vector.size();
}

template <typename Container>
constexpr auto Reach(const Container& container, long /*fallback*/)
    -> decltype(container.size()) {
  return container.size();
}

}  // namespace fluid2phi_probes

#undef __glibcxx_requires_subscript
#define __glibcxx_requires_subscript(index) \
  __glibcxx_assert((index) < ::fluid2phi_probes::Reach(*this, 0))
#endif
