#pragma once

#include <filesystem>

#include "llvm/Support/JSON.h"
#include "text/files.h"

namespace fluid2phi {

// Throws CannotRun.
inline llvm::json::Object ReadJsonObject(const std::filesystem::path& file) {
  const std::string bytes = ReadFile(file);
  llvm::StringRef text = bytes;
  text.consume_front("\xEF\xBB\xBF");
  llvm::Expected<llvm::json::Value> value = llvm::json::parse(text);
  if (!value)
    throw CannotRun(file.string() +
                    " is not JSON: " + llvm::toString(value.takeError()));
  if (value->getAsObject() == nullptr)
    throw CannotRun(file.string() + " does not hold a JSON object");
  return std::move(*value->getAsObject());
}

}  // namespace fluid2phi
