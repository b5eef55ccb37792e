#include "report/report_reader.h"

#include "absl/strings/strip.h"

namespace fluid2phi {

const json::Value& Member(const json::Value& object, StringRef key) {
  static const json::Value absent = nullptr;
  const json::Object* members = object.getAsObject();
  const json::Value* member = members ? members->get(key) : nullptr;
  return member ? *member : absent;
}

std::string TextMember(const json::Value& object, StringRef key) {
  return Member(object, key).getAsString().value_or("").str();
}

int64_t NumberMember(const json::Value& object, StringRef key) {
  return Member(object, key).getAsInteger().value_or(0);
}

ArrayRef<json::Value> ListMember(const json::Value& object, StringRef key) {
  const json::Array* list = Member(object, key).getAsArray();
  if (list == nullptr) return {};
  return {list->data(), list->size()};
}

std::string CudaStatus(const json::Value& op) {
  return TextMember(Member(Member(op, "backends"), "gpu"), "status");
}

std::string RootPrefix(const json::Value& report) {
  const std::string root = TextMember(report, "root");
  return root.empty() || root.back() == '/' ? root : root + "/";
}

std::string ShownFile(const json::Value& report, const json::Value& entry) {
  return std::string(
      absl::StripPrefix(TextMember(entry, "file"), RootPrefix(report)));
}

}  // namespace fluid2phi
