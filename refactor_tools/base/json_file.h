#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "base/files.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/JSON.h"

namespace fluid2phi {

// Throws CannotRun, with `complaint` behind the file's name.
inline llvm::json::Object ReadJsonObject(
    const std::filesystem::path& file,
    const std::string& complaint = "is not JSON") {
  const std::string bytes = ReadFile(file);
  llvm::StringRef text = bytes;
  text.consume_front("\xEF\xBB\xBF");
  llvm::Expected<llvm::json::Value> value = llvm::json::parse(text);
  if (!value)
    throw CannotRun(file.string() + " " + complaint + ": " +
                    llvm::toString(value.takeError()));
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

inline std::string Pretty(const llvm::json::Value& value) {
  return llvm::formatv("{0:2}\n", value);
}

}  // namespace fluid2phi
