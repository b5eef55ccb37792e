// Values as bytes, between two processes of one program. A case crosses
// thousands of times, which JSON would make the larger part of a check.
#pragma once

#include <cstring>
#include <string>
#include <string_view>
#include <variant>

#include "cases/case.h"

namespace fluid2phi::checker::wire {

template <typename T>
inline constexpr bool kIsPlain = std::is_trivially_copyable_v<T>;
template <typename T>
inline constexpr bool kIsBlock = std::is_same_v<T, std::string>;
template <typename T>
inline constexpr bool kIsBlock<std::vector<T>> =
    kIsPlain<T> && !std::is_same_v<T, bool>;

template <typename T, typename = void>
inline constexpr bool kHasMembers = false;
template <typename T>
inline constexpr bool kHasMembers<T, std::void_t<decltype(&T::kListsMembers)>> =
    true;

template <typename T, typename = void>
inline constexpr bool kIsMap = false;
template <typename T>
inline constexpr bool kIsMap<T, std::void_t<typename T::mapped_type>> = true;

template <typename T>
void Put(const T& value, std::string* out) {
  using paddle::framework::Attribute;
  if constexpr (kHasMembers<T>) {
    std::apply([out](const auto&... member) { (Put(member, out), ...); },
               value.Members());
  } else if constexpr (std::is_same_v<T, Attribute>) {
    Put(value.index(), out);
    std::visit([out](const auto& held) { Put(held, out); }, value);
  } else if constexpr (std::is_same_v<T, paddle::framework::AttributeMap>) {
    // In order, so that equal cases have equal bytes.
    Put(std::map<std::string, Attribute>(value.begin(), value.end()), out);
  } else if constexpr (kIsPlain<T>) {
    // NOLINTNEXTLINE(bugprone-sizeof-expression): a block is its address.
    out->append(reinterpret_cast<const char*>(&value), sizeof(T));
  } else if constexpr (kIsBlock<T>) {
    Put(value.size(), out);
    out->append(reinterpret_cast<const char*>(value.data()),
                value.size() * sizeof(value[0]));
  } else {
    Put(value.size(), out);
    for (const typename T::value_type& each : value) {
      if constexpr (kIsMap<T>) {
        Put(each.first, out);
        Put(each.second, out);
      } else {
        Put(each, out);
      }
    }
  }
}

template <typename T>
std::string Bytes(const T& value) {
  std::string bytes;
  Put(value, &bytes);
  return bytes;
}

// A child whose memory is damaged may send anything.
inline void Take(std::string_view* in, void* to, size_t size) {
  if (size > in->size()) throw std::length_error("A reply is cut short.");
  if (size > 0) std::memcpy(to, in->data(), size);
  in->remove_prefix(size);
}

template <typename T>
T Get(std::string_view* in);

template <size_t kIndex = 0>
paddle::framework::Attribute GetAttribute(size_t index, std::string_view* in) {
  using paddle::framework::Attribute;
  if constexpr (kIndex + 1 < std::variant_size_v<Attribute>) {
    if (index != kIndex) return GetAttribute<kIndex + 1>(index, in);
  }
  return Attribute(std::in_place_index<kIndex>,
                   Get<std::variant_alternative_t<kIndex, Attribute>>(in));
}

template <typename T>
T Get(std::string_view* in) {
  T value{};
  if constexpr (kHasMembers<T>) {
    std::apply(
        [in](auto&... member) {
          ((member = Get<std::decay_t<decltype(member)>>(in)), ...);
        },
        value.Members());
  } else if constexpr (std::is_same_v<T, paddle::framework::Attribute>) {
    return GetAttribute(Get<size_t>(in), in);
  } else if constexpr (kIsPlain<T>) {
    // NOLINTNEXTLINE(bugprone-sizeof-expression): as in Put().
    Take(in, static_cast<void*>(&value), sizeof(T));
  } else if constexpr (kIsBlock<T>) {
    value.resize(std::min(Get<size_t>(in), in->size()));
    Take(in, value.data(), value.size() * sizeof(value[0]));
  } else {
    for (auto count = Get<size_t>(in); count > 0; --count) {
      if constexpr (kIsMap<T>) {
        auto& entry = value[Get<typename T::key_type>(in)];
        entry = Get<typename T::mapped_type>(in);
      } else {
        value.insert(value.end(), Get<typename T::value_type>(in));
      }
    }
  }
  return value;
}

}  // namespace fluid2phi::checker::wire
