// The package's table of what OpMakers and GetExpectedKernelType did: the files
// in checks/ add to it.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "wrapper/hosted_interface.h"
#include "wrapper/registry.h"

namespace wrapper {

struct Checks {
  // By fluid's name of the attribute.
  std::map<std::string, void (*)(const paddle::any&)> attributes;
  std::map<std::string, hosted::Value (*)()> defaults;
  // By their place in Step::input_checks.
  std::map<size_t, void (*)(const phi::DeviceContext&, const Values&)> inputs;
};

Checks& ChecksOf(const std::string& op);

namespace internal {

template <typename T>
void CallCheck(void (*check)(const T&), const paddle::any& value) {
  check(paddle::any_cast<const T&>(value));
}

}  // namespace internal
}  // namespace wrapper

#define WRAPPER_JOIN(first, second) first##second
#define WRAPPER_AT_START(line, assignment)                        \
  [[maybe_unused]] static const bool WRAPPER_JOIN(kCheck, line) = \
      (assignment, true)

#define WRAPPER_ATTRIBUTE_CHECK(op, name, function)                           \
  WRAPPER_AT_START(__LINE__, (::wrapper::ChecksOf(#op).attributes[name] =     \
                                  [](const paddle::any& value) {              \
                                    ::wrapper::internal::CallCheck(&function, \
                                                                   value);    \
                                  }))
#define WRAPPER_ATTRIBUTE_DEFAULT(op, name, function)                        \
  WRAPPER_AT_START(__LINE__, (::wrapper::ChecksOf(#op).defaults[name] = [] { \
                     return ::hosted::Value(function());                     \
                   }))
#define WRAPPER_INPUT_CHECK(op, index, function)             \
  WRAPPER_AT_START(__LINE__,                                 \
                   (::wrapper::ChecksOf(#op).inputs[index] = \
                        ::wrapper::internal::BoxedKernel<&function>::Call))
