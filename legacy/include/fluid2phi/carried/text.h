// fluid's helpers for text.
#pragma once

#include <algorithm>
#include <cctype>
#include <cstdio>
#include <iterator>
#include <sstream>
#include <string>
#include <vector>

#include "paddle/fluid/string/printf.h"

namespace paddle {
namespace string {

// The delimiter is a character or a string.
template <typename Container, typename Delimiter>
std::string join_strings(const Container& values, const Delimiter& delimiter) {
  std::string text;
  bool is_first = true;
  for (const auto& value : values) {
    if (!is_first) text += delimiter;
    is_first = false;
    text += ::paddle::string::Sprintf("%s", value);
  }
  return text;
}

// Without empty pieces.
inline std::vector<std::string> Split(const std::string& text, char separator) {
  std::vector<std::string> pieces;
  for (size_t begin = text.find_first_not_of(separator); begin < text.size();) {
    const size_t end = text.find(separator, begin);
    pieces.push_back(text.substr(begin, end - begin));
    begin = text.find_first_not_of(separator, end);
  }
  return pieces;
}

// At white space.
template <typename T = std::string>
std::vector<T> split_string(const std::string& text) {
  std::istringstream words(text);
  return {std::istream_iterator<std::string>(words), {}};
}

// As in fluid, a piece starts one character after the start of a delimiter, and
// only an empty last piece is dropped.
template <typename T = std::string>
std::vector<T> split_string(const std::string& text,
                            const std::string& delimiter) {
  std::vector<T> pieces;
  for (size_t begin = 0; begin < text.size();) {
    const size_t end = std::min(text.find(delimiter, begin), text.size());
    pieces.push_back(text.substr(begin, end - begin));
    begin = end + 1;
  }
  return pieces;
}

inline std::string trim_spaces(const std::string& text) {
  const char* spaces = " \t\n\v\f\r";
  const size_t begin = text.find_first_not_of(spaces);
  if (begin == std::string::npos) return "";
  return text.substr(begin, text.find_last_not_of(spaces) + 1 - begin);
}

inline std::string erase_spaces(const std::string& text) {
  std::string rest;
  std::copy_if(text.begin(), text.end(), std::back_inserter(rest),
               [](unsigned char each) { return std::isspace(each) == 0; });
  return rest;
}

// Formats as printf does.
template <typename... Values>
std::string format_string(const std::string& format, const Values&... values) {
  std::string text(std::snprintf(nullptr, 0, format.c_str(), values...), ' ');
  std::snprintf(text.data(), text.size() + 1, format.c_str(), values...);
  return text;
}

}  // namespace string
}  // namespace paddle
