#include "paddle/common/enforce.h"

#include <array>

#include "absl/strings/str_cat.h"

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
  return absl::StrCat("(", kNames.at(code_), ") ", message_);
}

enforce::EnforceNotMet::EnforceNotMet(const ErrorSummary& error,
                                      const char* file, int line)
    : code_(error.code()),
      what_(absl::StrCat(error.to_string(), " (at ", file, ":", line, ")")) {}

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
          absl::StrCat(error.error_message(), " [Expected ", expression,
                       ", but got ", left_text, " and ", right_text, ".]")),
      file, line);
  failure.left = left_text;
  failure.relation = relation;
  failure.right = right_text;
  throw ComparisonNotMet(std::move(failure));
}

}  // namespace fluid2phi::internal
