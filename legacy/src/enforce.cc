#include "paddle/fluid/platform/enforce.h"

#include <cxxabi.h>

#include <cstdlib>
#include <memory>

std::string paddle::platform::demangle(const std::string& name) {
  const std::unique_ptr<char, void (*)(void*)> plain(
      abi::__cxa_demangle(name.c_str(), nullptr, nullptr, nullptr), std::free);
  return plain ? plain.get() : name;
}
