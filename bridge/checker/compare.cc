#include "checker/compare.h"

#include <cmath>
#include <iomanip>
#include <sstream>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "checker/poisoned_memory.h"
#include "checker/values.h"

namespace fluid2phi::checker {
namespace {

template <typename Range>
std::string Listed(const Range& values) {
  return absl::StrCat("[", absl::StrJoin(values, ", "), "]");
}

std::string LodText(const phi::LoD& lod) {
  std::vector<std::string> levels;
  for (const auto& level : lod) levels.push_back(Listed(level));
  return Listed(levels);
}

std::string Differs(const std::string& what, const std::string& original,
                    const std::string& port) {
  return original == port
             ? ""
             : absl::StrCat(what, ": original ", original, ", port ", port);
}

std::string NumberText(const TensorData& tensor, size_t index) {
  std::ostringstream text;
  text << std::setprecision(NumberSize(tensor.dtype) > 4 ? 19 : 9)
       << NumberAt(tensor, index);
  return text.str();
}

std::string ElementName(const TensorData& tensor, size_t number) {
  const size_t parts = phi::SizeOf(tensor.dtype) / NumberSize(tensor.dtype);
  auto element = static_cast<int64_t>(number / parts);
  Shape position = tensor.dims;
  for (auto size = position.rbegin(); size != position.rend(); ++size) {
    element /= std::exchange(*size, element % *size);
  }
  const char* part = number % 2 == 0 ? " (real part)" : " (imaginary part)";
  return absl::StrCat("first differing element ", Listed(position),
                      parts == 1 ? "" : part);
}

std::string DescriptionDifference(const TensorData& original,
                                  const TensorData& port) {
  const auto memory = [](const TensorData& tensor) {
    return tensor.has_memory ? "allocated" : "not allocated";
  };
  // Without memory, fluid has no type to compare.
  const auto dtype = [](const TensorData& tensor) {
    return tensor.has_memory ? phi::DataTypeToString(tensor.dtype) : "";
  };
  for (const std::string& difference :
       {Differs("dims", Listed(original.dims), Listed(port.dims)),
        Differs("memory", memory(original), memory(port)),
        Differs("dtype", dtype(original), dtype(port)),
        Differs("layout", common::DataLayoutToString(original.layout),
                common::DataLayoutToString(port.layout)),
        Differs("LoD", LodText(original.lod), LodText(port.lod))}) {
    if (!difference.empty()) return difference;
  }
  return "";
}

bool IsUnwritten(const TensorData& first, const TensorData& second,
                 size_t byte) {
  return static_cast<uint8_t>(first.bytes[byte]) == kFirstPoison &&
         static_cast<uint8_t>(second.bytes[byte]) == kSecondPoison;
}

std::string ValueDifference(const TensorData& first, const TensorData& second,
                            const TensorData& port, double tolerance) {
  const size_t size = NumberSize(first.dtype);
  for (size_t byte = 0; byte < first.bytes.size(); ++byte) {
    if (first.bytes[byte] == port.bytes[byte] ||
        IsUnwritten(first, second, byte))
      continue;
    const size_t index = byte / size;
    const long double expected = NumberAt(first, index);
    const long double actual = NumberAt(port, index);
    if (std::isnan(expected) && std::isnan(actual)) continue;
    if (std::abs(expected - actual) < tolerance * (1 + std::abs(expected)))
      continue;
    return absl::StrCat(ElementName(first, index), ": original ",
                        NumberText(first, index), ", port ",
                        NumberText(port, index));
  }
  return "";
}

// Calls `compare(slot, index)` on each tensor until one returns a difference.
template <typename Compare>
std::string FirstDifference(const char* side, const TensorsBySlot& tensors,
                            Compare compare) {
  for (const auto& [slot, entries] : tensors) {
    for (size_t i = 0; i < entries.size(); ++i) {
      const std::string difference = compare(slot, i);
      if (difference.empty()) continue;
      return absl::StrCat(side, " ", slot,
                          entries.size() > 1 ? absl::StrCat("[", i, "]") : "",
                          ", ", difference);
    }
  }
  return "";
}

std::string TensorsDifference(const char* side, const TensorsBySlot& first,
                              const TensorsBySlot& second,
                              const TensorsBySlot& port, double tolerance) {
  return FirstDifference(side, first, [&](const std::string& slot, size_t i) {
    const TensorData& expected = first.at(slot)[i];
    std::string difference = DescriptionDifference(expected, port.at(slot)[i]);
    if (difference.empty())
      difference = DescriptionDifference(expected, second.at(slot)[i]);
    if (!difference.empty()) return difference;
    return ValueDifference(expected, second.at(slot)[i], port.at(slot)[i],
                           tolerance);
  });
}

}  // namespace

Reference::Reference(const Outcome& first, const Outcome& second)
    : first_(first), second_(second) {
  for (const auto& [slot, tensors] : first.outputs) {
    for (size_t i = 0; i < tensors.size(); ++i) {
      const TensorData& twin = second.outputs.at(slot)[i];
      if (twin.bytes.size() != tensors[i].bytes.size()) continue;
      for (size_t number = 0; number < CountNumbers(twin); ++number) {
        const bool unwritten =
            IsUnwritten(tensors[i], twin, number * NumberSize(twin.dtype));
        unwritten_ |= unwritten;
        substance_ = substance_ ||
                     (!unwritten && !std::isnan(NumberAt(tensors[i], number)));
      }
    }
  }
}

bool Reference::IsStable(double tolerance) const {
  return TensorsDifference("", first_.outputs, second_.outputs, second_.outputs,
                           tolerance)
             .empty() &&
         TensorsDifference("", first_.inputs, second_.inputs, second_.inputs,
                           tolerance)
             .empty();
}

std::string Reference::Difference(const Outcome& port, double tolerance) const {
  std::string difference = TensorsDifference(
      "output", first_.outputs, second_.outputs, port.outputs, tolerance);
  if (!difference.empty()) return difference;
  difference = TensorsDifference("after the run, input", first_.inputs,
                                 second_.inputs, port.inputs, tolerance);
  if (!difference.empty()) return difference;
  return FirstDifference(
      "after InferMeta alone, output", port.inferred,
      [&](const std::string& slot, size_t i) {
        const TensorData& inferred = port.inferred.at(slot)[i];
        const TensorData& result = first_.outputs.at(slot)[i];
        std::string dims =
            Differs("dims", Listed(first_.inferred.at(slot)[i].dims),
                    Listed(inferred.dims));
        if (!dims.empty() || !result.has_memory) return dims;
        return Differs("dtype", phi::DataTypeToString(result.dtype),
                       phi::DataTypeToString(inferred.dtype));
      });
}

}  // namespace fluid2phi::checker
