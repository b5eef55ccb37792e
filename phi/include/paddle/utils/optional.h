#pragma once

#include <optional>

namespace paddle {

inline constexpr std::nullopt_t none = std::nullopt;

template <typename T>
class optional : public std::optional<T> {
 public:
  using std::optional<T>::optional;

  bool is_initialized() const { return this->has_value(); }
  const T& get() const { return this->value(); }
  T& get() { return this->value(); }
  const T* get_ptr() const { return this->has_value() ? &**this : nullptr; }
  T* get_ptr() { return this->has_value() ? &**this : nullptr; }
};

}  // namespace paddle
