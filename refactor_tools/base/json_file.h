#pragma once

#include <string>
#include <vector>

#include "base/files.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/JSON.h"

namespace fluid2phi {

// Throws CannotRun, with `complaint` behind the file's name.
inline json::Object ReadJsonObject(
    const fs::path& file, const std::string& complaint = "is not JSON") {
  const std::string bytes = ReadFile(file);
  StringRef text = bytes;
  text.consume_front("\xEF\xBB\xBF");
  llvm::Expected<json::Value> value = json::parse(text);
  if (!value)
    throw CannotRun(file.string() + " " + complaint + ": " +
                    llvm::toString(value.takeError()));
  if (value->getAsObject() == nullptr)
    throw CannotRun(file.string() + " does not hold a JSON object");
  return std::move(*value->getAsObject());
}

// Empty if it has no such list.
inline std::vector<std::string> TextsIn(const json::Object& object,
                                        const char* key) {
  std::vector<std::string> texts;
  if (const json::Array* list = object.getArray(key)) {
    for (const json::Value& each : *list)
      texts.push_back(each.getAsString().value_or("").str());
  }
  return texts;
}

inline std::string Pretty(const json::Value& value) {
  return llvm::formatv("{0:2}\n", value);
}

// Empty if it has no such text.
inline std::string TextIn(const json::Object& object, const char* key) {
  return object.getString(key).value_or("").str();
}

}  // namespace fluid2phi
