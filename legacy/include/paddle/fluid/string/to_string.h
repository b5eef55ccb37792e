#pragma once

#include <string>

#include "fluid2phi/internal/printable.h"

namespace paddle::string {

template <typename T>
std::string to_string(const T& value) {
  return ::fluid2phi::internal::Printable(value).ToString();
}

}  // namespace paddle::string
