// Records as bytes, for worker processes and the cache. MessagePack, because
// paths and slot names need not be UTF-8.
#pragma once

#include <string>
#include <tuple>
#include <utility>

#include <array>
#include <variant>
#include "base/vocabulary.h"
#include "llvm/BinaryFormat/MsgPackReader.h"
#include "llvm/BinaryFormat/MsgPackWriter.h"

namespace fluid2phi {
namespace packing {

template <typename T, typename = void>
constexpr bool kIsRecord = false;
template <typename T>
constexpr bool kIsRecord<T, std::void_t<decltype(std::declval<T>().Fields())>> =
    true;

template <typename T>
constexpr bool kIsPair = false;
template <typename First, typename Second>
constexpr bool kIsPair<std::pair<First, Second>> = true;

template <typename T>
constexpr bool kIsVariant = false;
template <typename... Alternatives>
constexpr bool kIsVariant<std::variant<Alternatives...>> = true;

template <typename... Alternatives>
void EmplaceByIndex(size_t index, std::variant<Alternatives...>& value) {
  value =
      std::array{std::variant<Alternatives...>(Alternatives())...}.at(index);
}

template <typename T>
struct Assignable {
  using Type = T;
};
template <typename Key, typename Value>
struct Assignable<std::pair<const Key, Value>> {
  using Type = std::pair<Key, Value>;
};

template <typename T>
void Write(llvm::msgpack::Writer& out, const T& value) {
  if constexpr (std::is_integral_v<T> || std::is_enum_v<T>) {
    out.write(static_cast<uint64_t>(value));
  } else if constexpr (std::is_same_v<T, std::string>) {
    out.write(StringRef(value));
  } else if constexpr (kIsRecord<T>) {
    std::apply([&out](const auto&... fields) { (Write(out, fields), ...); },
               value.Fields());
  } else if constexpr (kIsPair<T>) {
    Write(out, value.first);
    Write(out, value.second);
  } else if constexpr (kIsVariant<T>) {
    Write(out, value.index());
    std::visit([&out](const auto& held) { Write(out, held); }, value);
  } else {
    Write(out, value.size());
    for (const auto& element : value) Write(out, element);
  }
}

inline bool Next(llvm::msgpack::Reader& in, llvm::msgpack::Type type,
                 llvm::msgpack::Object& object) {
  return llvm::expectedToOptional(in.read(object)).value_or(false) &&
         object.Kind == type;
}

template <typename T>
bool Read(llvm::msgpack::Reader& in, T& value) {
  llvm::msgpack::Object object;
  if constexpr (std::is_integral_v<T> || std::is_enum_v<T>) {
    if (!Next(in, llvm::msgpack::Type::UInt, object)) return false;
    value = static_cast<T>(object.UInt);
  } else if constexpr (std::is_same_v<T, std::string>) {
    if (!Next(in, llvm::msgpack::Type::String, object)) return false;
    value = object.Raw.str();
  } else if constexpr (kIsRecord<T>) {
    return std::apply(
        [&in](auto&... fields) { return (Read(in, fields) && ...); },
        value.Fields());
  } else if constexpr (kIsPair<T>) {
    return Read(in, value.first) && Read(in, value.second);
  } else if constexpr (kIsVariant<T>) {
    size_t index = 0;
    if (!Read(in, index) || index >= std::variant_size_v<T>) return false;
    EmplaceByIndex(index, value);
    return std::visit([&in](auto& held) { return Read(in, held); }, value);
  } else {
    size_t size = 0;
    if (!Read(in, size)) return false;
    value.clear();
    for (; size > 0; --size) {
      typename Assignable<typename T::value_type>::Type element;
      if (!Read(in, element)) return false;
      value.insert(value.end(), std::move(element));
    }
  }
  return true;
}

}  // namespace packing

template <typename T>
std::string Serialize(const T& value) {
  std::string bytes;
  llvm::raw_string_ostream stream(bytes);
  llvm::msgpack::Writer out(stream);
  packing::Write(out, value);
  return bytes;
}

// False if the bytes are cut short.
template <typename T>
bool Deserialize(const std::string& bytes, T* value) {
  llvm::msgpack::Reader in(bytes);
  return packing::Read(in, *value);
}

}  // namespace fluid2phi
