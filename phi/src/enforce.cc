#include "paddle/common/enforce.h"

#include <array>

#include "paddle/utils/string/printf.h"

namespace common {

std::string ErrorSummary::to_string() const {
  static constexpr std::array kNames = {"Error",
                                        "InvalidArgument",
                                        "NotFound",
                                        "OutOfRange",
                                        "AlreadyExists",
                                        "ResourceExhausted",
                                        "PreconditionNotMet",
                                        "PermissionDenied",
                                        "ExecutionTimeout",
                                        "Unimplemented",
                                        "Unavailable",
                                        "Fatal",
                                        "External"};
  return paddle::string::Sprintf("(%s) %s", kNames.at(code_), message_);
}

enforce::EnforceNotMet::EnforceNotMet(const ErrorSummary& error,
                                      const char* file, int line)
    : code_(error.code()),
      what_(paddle::string::Sprintf("%s (at %s:%d)", error.to_string(), file,
                                    line)) {}

}  // namespace common

namespace fluid2phi::internal {

void Throw(const common::ErrorSummary& error, const char* file, int line) {
  throw common::enforce::EnforceNotMet(error, file, line);
}

void ThrowComparison(const common::ErrorSummary& error, const char* expression,
                     Printable left, const char* relation, Printable right,
                     const char* file, int line) {
  const std::string left_text = left.ToString();
  const std::string right_text = right.ToString();
  ComparisonNotMet failure(
      common::ErrorSummary(
          error.code(),
          paddle::string::Sprintf("%s [Expected %s, but got %s and %s.]",
                                  error.error_message(), expression, left_text,
                                  right_text)),
      file, line);
  failure.left = left_text;
  failure.relation = relation;
  failure.right = right_text;
  throw ComparisonNotMet(std::move(failure));
}

}  // namespace fluid2phi::internal
