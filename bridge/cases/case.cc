#include "cases/case.h"

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "paddle/common/enforce.h"

namespace fluid2phi::checker {

phi::DataType DataTypeNamed(const std::string& name) {
#define FLUID2PHI_MATCH(T, enumerator, text, ...) \
  if (name == (text)) return phi::DataType::enumerator;
  FLUID2PHI_FOR_EACH_ELEMENT_TYPE(FLUID2PHI_MATCH)
#undef FLUID2PHI_MATCH
  return phi::DataType::UNDEFINED;
}

int64_t CountElements(const Shape& dims) {
  constexpr int64_t kMost = int64_t{1} << 56;
  int64_t count = 1;
  for (const int64_t size : dims) {
    if (size < 0 || __builtin_mul_overflow(count, size, &count) ||
        count > kMost)
      return -1;
  }
  return count;
}

size_t CountBytes(const TensorsBySlot& tensors) {
  size_t bytes = 0;
  for (const auto& slot : tensors) {
    for (const TensorData& tensor : slot.second) bytes += tensor.bytes.size();
  }
  return bytes;
}

std::string ShapeText(const Shape& dims) {
  return absl::StrCat("[", absl::StrJoin(dims, ", "), "]");
}

std::string EntryName(const std::string& slot, size_t index, size_t count) {
  return count > 1 ? absl::StrCat(slot, "[", index, "]") : slot;
}

std::string InputText(const std::string& slot, const TensorData& tensor) {
  return absl::StrCat(slot, " ", phi::DataTypeToString(tensor.dtype),
                      ShapeText(tensor.dims),
                      tensor.place.empty() ? "" : " on ", tensor.place);
}

std::string InputsText(const Case& call) {
  std::vector<std::string> parts;
  for (const auto& [slot, tensors] : call.inputs) {
    for (const TensorData& tensor : tensors) {
      if (!tensor.is_absent()) parts.push_back(InputText(slot, tensor));
    }
  }
  return parts.empty() ? "no inputs" : absl::StrJoin(parts, ", ");
}

std::string EndingText(const Outcome& outcome) {
  if (outcome.finished()) return "runs to the end";
  const bool threw = outcome.end == Outcome::End::kRejected ||
                     outcome.end == Outcome::End::kTooCostly;
  return (threw ? "rejects the case: " : "crashes: ") + outcome.failure.message;
}

Outcome RejectionOf(const std::exception& error) {
  Outcome outcome{Outcome::End::kRejected, {error.what()}};
  Failure& failure = outcome.failure;
  failure.kind = "a C++ exception";
  if (dynamic_cast<const common::enforce::EnforceNotMet*>(&error) != nullptr)
    failure.kind = failure.message.substr(1, failure.message.find(')') - 1);
  if (const auto* comparison =
          dynamic_cast<const internal::ComparisonNotMet*>(&error)) {
    failure.left = comparison->left;
    failure.relation = comparison->relation;
    failure.right = comparison->right;
  }
  if (failure.kind == "ResourceExhausted" ||
      dynamic_cast<const std::bad_alloc*>(&error) != nullptr)
    outcome.end = Outcome::End::kTooCostly;
  return outcome;
}

}  // namespace fluid2phi::checker
