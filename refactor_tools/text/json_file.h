#pragma once

#include <filesystem>
#include <string>
#include <vector>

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

// Empty if it has no such list.
inline std::vector<std::string> TextsIn(const llvm::json::Object& object,
                                        const char* key) {
  std::vector<std::string> texts;
  if (const llvm::json::Array* list = object.getArray(key)) {
    for (const llvm::json::Value& each : *list)
      texts.push_back(each.getAsString().value_or("").str());
  }
  return texts;
}

}  // namespace fluid2phi
