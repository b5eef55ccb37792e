#include "wrapper/errors.h"

#include <new>
#include <stdexcept>
#include <string>
#include <string_view>
#include <typeinfo>

#include "paddle/common/enforce.h"
#include "wrapper/hosted_interface.h"

namespace wrapper {
namespace {

// With anything but a string, ErrorSummary would take the code for a format.
std::exception_ptr Made(common::ErrorCode code, const std::string& message) {
  return std::make_exception_ptr(common::enforce::EnforceNotMet(
      common::ErrorSummary(code, message), __FILE__, __LINE__));
}

// Paddle's releases declare its BadAlloc in different headers.
bool IsLackOfMemory(const std::exception& error) {
  return dynamic_cast<const std::bad_alloc*>(&error) != nullptr ||
         std::string_view(typeid(error).name()).find("BadAlloc") !=
             std::string_view::npos;
}

}  // namespace

// The codes stand for IndexError, ValueError, MemoryError and RuntimeError.
std::exception_ptr CurrentErrorForPaddle() {
  using common::ErrorCode;
  try {
    throw;
  } catch (const common::enforce::EnforceNotMet&) {
    return std::current_exception();
  } catch (const hosted::Error& error) {
    return Made(static_cast<ErrorCode>(error.code), error.what());
  } catch (const std::out_of_range& error) {
    return Made(ErrorCode::OUT_OF_RANGE, error.what());
  } catch (const std::logic_error& error) {
    return Made(ErrorCode::INVALID_ARGUMENT, error.what());
  } catch (const std::exception& error) {
    return Made(IsLackOfMemory(error) ? ErrorCode::RESOURCE_EXHAUSTED
                                      : ErrorCode::PRECONDITION_NOT_MET,
                error.what());
  } catch (...) {
    return Made(ErrorCode::PRECONDITION_NOT_MET,
                "The operator threw a value that is no std::exception.");
  }
}

}  // namespace wrapper
