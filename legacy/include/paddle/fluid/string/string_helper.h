#pragma once

#include <string>

#include "paddle/fluid/string/to_string.h"

namespace paddle::string {

// The delimiter is a character or a string.
template <typename Container, typename Delimiter>
std::string join_strings(const Container& values, const Delimiter& delimiter) {
  std::string text;
  bool is_first = true;
  for (const auto& value : values) {
    if (!is_first) text += delimiter;
    is_first = false;
    text += string::to_string(value);
  }
  return text;
}

}  // namespace paddle::string
