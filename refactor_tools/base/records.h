// Macros that let plain structs and enums be compared, stored and named.
#pragma once

#include <optional>
#include <tuple>
#include "base/vocabulary.h"

// Lists a struct's members once, for comparing, serialising and printing it.
#define FLUID2PHI_FIELDS(Record, ...)                                      \
  static constexpr const char* kFieldNames = #__VA_ARGS__;                 \
  auto Fields() { return std::tie(__VA_ARGS__); }                          \
  auto Fields() const { return std::tie(__VA_ARGS__); }                    \
  bool operator<(const Record& other) const {                              \
    return Fields() < other.Fields();                                      \
  }                                                                        \
  bool operator!=(const Record& other) const { return !(*this == other); } \
  bool operator==(const Record& other) const {                             \
    return Fields() == other.Fields();                                     \
  }

// Gives an enum the words by which users know its values, in their order.
#define FLUID2PHI_NAMES(Enum, ...)                         \
  inline llvm::ArrayRef<const char*> NamesOf(Enum) {       \
    static constexpr const char* kNames[] = {__VA_ARGS__}; \
    return kNames;                                         \
  }

namespace fluid2phi {

template <typename Enum, typename = decltype(NamesOf(Enum()))>
const char* NameOf(Enum value) {
  return NamesOf(value)[static_cast<size_t>(value)];
}

template <typename Enum>
std::optional<Enum> EnumNamed(StringRef name) {
  for (const auto [index, each] : llvm::enumerate(NamesOf(Enum()))) {
    if (name == each) return static_cast<Enum>(index);
  }
  return std::nullopt;
}

// std::erase_if for a set or a map, which C++17 lacks.
template <typename Container, typename Predicate>
void EraseIf(Container* container, Predicate predicate) {
  for (auto each = container->begin(); each != container->end();)
    each = predicate(*each) ? container->erase(each) : std::next(each);
}

}  // namespace fluid2phi
