#pragma once

#include <string>
#include <string_view>

#include "fluid2phi/internal/printable.h"

namespace paddle::string {

inline std::string Sprintf() { return {}; }

template <typename... Args>
std::string Sprintf(std::string_view format, const Args&... args) {
  return ::fluid2phi::internal::Format(
      format, {::fluid2phi::internal::Printable(args)...});
}

}  // namespace paddle::string
