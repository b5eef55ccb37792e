// Thrust's algorithms. Only the types of their results are worked out.
#pragma once

#include <stand_ins/thrust_iterators.h>

namespace fluid2phi::stand_in {

struct Policy {
  Policy on(cudaStream_t) const;
};

// The type of argument N, not counting a leading execution policy.
template <size_t N, typename... Arguments>
using Argument =
    std::tuple_element_t<N + (std::is_same_v<Arguments, Policy> || ...),
                         std::tuple<Arguments...>>;

// The last iterator among the arguments, which is where the output goes.
template <typename Found, typename... Arguments>
struct LastIterator {
  using Type = Found;
};
template <typename T, typename = void>
inline constexpr bool kIsIterator = false;
template <typename T>
inline constexpr bool
    kIsIterator<T, std::void_t<decltype(*std::declval<T>())>> = true;
template <typename Found, typename Next, typename... Rest>
struct LastIterator<Found, Next, Rest...>
    : LastIterator<std::conditional_t<kIsIterator<Next>, Next, Found>,
                   Rest...> {};

}  // namespace fluid2phi::stand_in

namespace thrust {

extern const fluid2phi::stand_in::Policy device, host, seq;
namespace cuda {
extern const fluid2phi::stand_in::Policy par;
}  // namespace cuda

#define FLUID2PHI_STUB(name)                                                 \
  template <typename... Arguments>                                           \
  typename fluid2phi::stand_in::LastIterator<void, Arguments...>::Type name( \
      Arguments...);
FLUID2PHI_STUB(adjacent_difference)
FLUID2PHI_STUB(copy)
FLUID2PHI_STUB(copy_if)
FLUID2PHI_STUB(copy_n)
FLUID2PHI_STUB(exclusive_scan)
FLUID2PHI_STUB(fill)
FLUID2PHI_STUB(fill_n)
FLUID2PHI_STUB(find)
FLUID2PHI_STUB(for_each)
FLUID2PHI_STUB(gather)
FLUID2PHI_STUB(inclusive_scan)
FLUID2PHI_STUB(lower_bound)
FLUID2PHI_STUB(max_element)
FLUID2PHI_STUB(min_element)
FLUID2PHI_STUB(remove)
FLUID2PHI_STUB(remove_if)
FLUID2PHI_STUB(reverse)
FLUID2PHI_STUB(reverse_copy)
FLUID2PHI_STUB(scatter)
FLUID2PHI_STUB(sequence)
FLUID2PHI_STUB(shuffle)
FLUID2PHI_STUB(shuffle_copy)
FLUID2PHI_STUB(sort)
FLUID2PHI_STUB(sort_by_key)
FLUID2PHI_STUB(stable_sort)
FLUID2PHI_STUB(stable_sort_by_key)
FLUID2PHI_STUB(transform)
FLUID2PHI_STUB(unique)
FLUID2PHI_STUB(upper_bound)
#undef FLUID2PHI_STUB

template <typename... Arguments>
std::ptrdiff_t count(Arguments...);
template <typename... Arguments>
std::ptrdiff_t count_if(Arguments...);
template <typename... Arguments>
std::decay_t<
    decltype(*std::declval<fluid2phi::stand_in::Argument<0, Arguments...>>())>
reduce(Arguments...);
template <typename... Arguments>
pair<fluid2phi::stand_in::Argument<0, Arguments...>,
     fluid2phi::stand_in::Argument<2, Arguments...>>
unique_by_key(Arguments...);

}  // namespace thrust
