// Tells the statuses of CUDA and its libraries from other conditions, without
// their headers.
#pragma once

#include <type_traits>

namespace fluid2phi::internal {

template <typename T>
auto SuccessOf(T) -> decltype(T::cudaSuccess);
template <typename T>
auto SuccessOf(T) -> decltype(T::CUBLAS_STATUS_SUCCESS);
template <typename T>
auto SuccessOf(T) -> decltype(T::CUDNN_STATUS_SUCCESS);
template <typename T>
auto SuccessOf(T) -> decltype(T::CURAND_STATUS_SUCCESS);
template <typename T>
auto SuccessOf(T) -> decltype(T::CUSOLVER_STATUS_SUCCESS);
template <typename T>
auto SuccessOf(T) -> decltype(T::ncclSuccess);

template <typename T, typename = void>
inline constexpr bool kIsStatus = false;
template <typename T>
inline constexpr bool
    kIsStatus<T, std::void_t<decltype(SuccessOf(std::declval<T>()))>> = true;

// The porter tells the two apart by the parameter, which only this takes by
// value.
template <typename Status, std::enable_if_t<kIsStatus<Status>, int> = 0>
constexpr bool Succeeds(Status status) {
  return status == Status();
}
template <typename Condition, std::enable_if_t<!kIsStatus<Condition>, int> = 0>
constexpr bool Succeeds(const Condition& condition) {
  return static_cast<bool>(condition);
}

}  // namespace fluid2phi::internal
