#pragma once

#include <string>
#include <utility>

#include "paddle/utils/string/printf.h"

namespace common {

enum ErrorCode {
  LEGACY = 0,
  INVALID_ARGUMENT,
  NOT_FOUND,
  OUT_OF_RANGE,
  ALREADY_EXISTS,
  RESOURCE_EXHAUSTED,
  PRECONDITION_NOT_MET,
  PERMISSION_DENIED,
  EXECUTION_TIMEOUT,
  UNIMPLEMENTED,
  UNAVAILABLE,
  FATAL,
  EXTERNAL,
};

class ErrorSummary {
 public:
  // Old operators pass a bare format string and its values.
  template <typename... Args>
  explicit ErrorSummary(Args... args)
      : message_(::paddle::string::Sprintf(args...)) {}
  ErrorSummary(ErrorCode code, std::string message)
      : code_(code), message_(std::move(message)) {}

  ErrorCode code() const { return code_; }
  const std::string& error_message() const { return message_; }
  std::string to_string() const;

 private:
  ErrorCode code_ = LEGACY;
  std::string message_;
};

namespace errors {

#define FLUID2PHI_ERROR(Name, code)                                 \
  template <typename... Args>                                       \
  __attribute__((cold, noinline)) ErrorSummary Name(Args... args) { \
    return ErrorSummary(code, ::paddle::string::Sprintf(args...));  \
  }
FLUID2PHI_ERROR(InvalidArgument, INVALID_ARGUMENT)
FLUID2PHI_ERROR(NotFound, NOT_FOUND)
FLUID2PHI_ERROR(OutOfRange, OUT_OF_RANGE)
FLUID2PHI_ERROR(AlreadyExists, ALREADY_EXISTS)
FLUID2PHI_ERROR(ResourceExhausted, RESOURCE_EXHAUSTED)
FLUID2PHI_ERROR(PreconditionNotMet, PRECONDITION_NOT_MET)
FLUID2PHI_ERROR(PermissionDenied, PERMISSION_DENIED)
FLUID2PHI_ERROR(ExecutionTimeout, EXECUTION_TIMEOUT)
FLUID2PHI_ERROR(Unimplemented, UNIMPLEMENTED)
FLUID2PHI_ERROR(Unavailable, UNAVAILABLE)
FLUID2PHI_ERROR(Fatal, FATAL)
FLUID2PHI_ERROR(External, EXTERNAL)
#undef FLUID2PHI_ERROR

}  // namespace errors
}  // namespace common

namespace phi {
namespace errors = ::common::errors;
}  // namespace phi
