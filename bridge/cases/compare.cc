#include "cases/compare.h"

#include <algorithm>
#include <cmath>
#include <iomanip>
#include <sstream>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "cases/numbers.h"
#include "paddle/phi/core/utils/data_type.h"

namespace fluid2phi::checker {
namespace {

std::string LodText(const phi::LoD& lod) {
  std::vector<std::string> levels;
  for (const auto& level : lod)
    levels.push_back(ShapeText({level.begin(), level.end()}));
  return absl::StrCat("[", absl::StrJoin(levels, ", "), "]");
}

std::string Differs(const std::string& what, const absl::AlphaNum& original,
                    const absl::AlphaNum& port) {
  return absl::StrCat(what, ": original ", original, ", port ", port);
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
  return absl::StrCat("first differing element ", ShapeText(position),
                      parts == 1 ? "" : part);
}

std::string DescriptionDifference(const TensorData& original,
                                  const TensorData& port) {
  const auto differs = [&](const char* what, auto text) {
    return Differs(what, text(original), text(port));
  };
  using Data = const TensorData&;
  if (original.is_absent() && !port.has_memory) return "";
  if (original.is_sparse() != port.is_sparse())
    return differs("kind", [](Data t) {
      return t.is_sparse() ? "SelectedRows" : "dense";
    });
  if (original.height != port.height)
    return Differs("height", original.height, port.height);
  if (original.rows != port.rows)
    return differs("rows", [](Data t) { return ShapeText(t.rows); });
  if (original.dims != port.dims)
    return differs("dims", [](Data t) { return ShapeText(t.dims); });
  if (original.has_memory != port.has_memory)
    return differs("memory", [](Data t) {
      return t.has_memory ? "allocated" : "not allocated";
    });
  // Without memory, fluid has no type to compare.
  if (original.has_memory && original.dtype != port.dtype)
    return differs("dtype",
                   [](Data t) { return phi::DataTypeToString(t.dtype); });
  if (original.layout != port.layout)
    return differs("layout",
                   [](Data t) { return common::DataLayoutToString(t.layout); });
  if (original.lod != port.lod)
    return differs("LoD", [](Data t) { return LodText(t.lod); });
  if (original.place != port.place)
    return differs("place", [](Data t) {
      return t.place.empty() ? "the kernel's" : t.place;
    });
  if (original.shares != port.shares)
    return differs("shares its memory with", [](Data t) {
      return t.shares.empty() ? "no input" : t.shares;
    });
  return "";
}

bool IsUnwritten(const TensorData& first, const TensorData& second,
                 size_t byte) {
  return static_cast<uint8_t>(first.bytes[byte]) == kFirstPoison &&
         static_cast<uint8_t>(second.bytes[byte]) == kSecondPoison;
}

// What a tolerance is relative to. Either part of a complex number rounds with
// the larger one.
long double SizeAround(const TensorData& tensor, size_t index) {
  const long double own = std::abs(NumberAt(tensor, index));
  if (!phi::IsComplexType(tensor.dtype)) return own;
  const long double other = std::abs(NumberAt(tensor, index ^ 1));
  return std::isfinite(other) ? std::max(own, other) : own;
}

Disagreement ValueDifference(const TensorData& first, const TensorData& second,
                             const TensorData& port, double tolerance) {
  if (first.bytes == port.bytes) return {};
  const size_t size = NumberSize(first.dtype);
  for (size_t byte = 0; byte < first.bytes.size(); ++byte) {
    if (first.bytes[byte] == port.bytes[byte] ||
        IsUnwritten(first, second, byte))
      continue;
    const size_t index = byte / size;
    const long double expected = NumberAt(first, index);
    const long double actual = NumberAt(port, index);
    if (std::isnan(expected) && std::isnan(actual)) continue;
    if (!IsInteger(first.dtype) &&
        std::abs(expected - actual) <
            tolerance * (1 + SizeAround(first, index)))
      continue;
    Disagreement found =
        Differs(ElementName(first, index), NumberText(first, index),
                NumberText(port, index));
    found.is_about_values = true;
    return found;
  }
  return {};
}

// Calls `compare(slot, index)` on each tensor until one returns a difference.
template <typename Compare>
Disagreement FirstDifference(const char* side, const TensorsBySlot& tensors,
                             Compare compare) {
  for (const auto& [slot, entries] : tensors) {
    for (size_t i = 0; i < entries.size(); ++i) {
      const Disagreement difference = compare(slot, i);
      if (!difference.empty())
        return difference.In(
            absl::StrCat(side, " ", EntryName(slot, i, entries.size()), ", "));
    }
  }
  return {};
}

Disagreement TensorsDifference(const char* side, const TensorsBySlot& first,
                               const TensorsBySlot& second,
                               const TensorsBySlot& port, double tolerance) {
  return FirstDifference(side, first, [&](const std::string& slot, size_t i) {
    const TensorData& expected = first.at(slot)[i];
    Disagreement difference =
        DescriptionDifference(expected, port.at(slot).at(i));
    if (difference.empty())
      difference = DescriptionDifference(expected, second.at(slot).at(i));
    if (!difference.empty()) return difference;
    return ValueDifference(expected, second.at(slot)[i], port.at(slot)[i],
                           tolerance);
  });
}

std::string InferredDimsDifference(const TensorData& original,
                                   const TensorData& port,
                                   const Leniency& leniency) {
  if (original.height != port.height)
    return Differs("height", original.height, port.height);
  const bool fits = std::equal(
      original.dims.begin(), original.dims.end(), port.dims.begin(),
      port.dims.end(), [&](int64_t wanted, int64_t given) {
        return wanted == given || (leniency.shape_in_kernel && given == -1);
      });
  return fits ? ""
              : Differs("dims", ShapeText(original.dims), ShapeText(port.dims));
}

}  // namespace

Reference::Reference(const Outcome& first, const Outcome& second)
    : first_(first), second_(second) {
  for (const auto& [slot, tensors] : first.outputs) {
    for (size_t i = 0; i < tensors.size(); ++i) {
      const TensorData& twin = second.outputs.at(slot).at(i);
      if (twin.bytes.size() != tensors[i].bytes.size()) continue;
      const size_t count = CountNumbers(twin);
      const size_t size = NumberSize(twin.dtype);
      size_t unwritten = 0;
      for (size_t number = 0; number < count; ++number) {
        if (IsUnwritten(tensors[i], twin, (number + 1) * size - 1)) {
          for (size_t byte = 0; byte < size; ++byte)
            unwritten +=
                IsUnwritten(tensors[i], twin, number * size + byte) ? 1 : 0;
        } else if (!substance_) {
          substance_ = !std::isnan(NumberAt(tensors[i], number));
        }
      }
      if (unwritten == 0 || !unwritten_output_.empty()) continue;
      unwritten_output_ = slot;
      unwritten_share_ =
          static_cast<double>(unwritten) / static_cast<double>(count * size);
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

Disagreement Disagreement::In(const std::string& context) const {
  Disagreement result = *this;
  if (!empty()) result.text.insert(0, context);
  return result;
}

Disagreement Reference::OutputDifference(const Outcome& run,
                                         double tolerance) const {
  return TensorsDifference("output", first_.outputs, second_.outputs,
                           run.outputs, tolerance);
}

Disagreement Reference::RunDifference(const Outcome& run,
                                      double tolerance) const {
  Disagreement difference = OutputDifference(run, tolerance);
  if (!difference.empty()) return difference;
  return TensorsDifference("after the run, input", first_.inputs,
                           second_.inputs, run.inputs, tolerance);
}

Disagreement Reference::Difference(const Outcome& port,
                                   const Leniency& leniency) const {
  Disagreement difference = RunDifference(port, leniency.tolerance);
  if (!difference.empty()) return difference;
  difference = FirstDifference(
      "output", port.inferred,
      [&](const std::string& slot, size_t i) -> std::string {
        const TensorData& inferred = port.inferred.at(slot)[i];
        const TensorData& result = first_.outputs.at(slot).at(i);
        // An InferMeta may know what the original left to its kernel.
        if (result.has_memory &&
            InferredDimsDifference(result, inferred, leniency).empty())
          return "";
        return InferredDimsDifference(first_.inferred.at(slot).at(i), inferred,
                                      leniency);
      });
  if (difference.empty() && !leniency.any_inferred_type)
    difference = InferredTypeDifference(first_.outputs, port.inferred);
  return difference.In("after InferMeta alone, ");
}

std::string InferredTypeDifference(const TensorsBySlot& made,
                                   const TensorsBySlot& inferred) {
  return FirstDifference(
             "output", inferred,
             [&](const std::string& slot, size_t i) -> std::string {
               const TensorData& result = made.at(slot).at(i);
               const phi::DataType dtype = inferred.at(slot)[i].dtype;
               if (!result.has_memory || result.dtype == dtype) return "";
               return Differs("dtype", phi::DataTypeToString(result.dtype),
                              phi::DataTypeToString(dtype));
             })
      .text;
}

std::string EndingDifference(const Outcome& original, const Outcome& port) {
  const bool same_end = original.end == port.end;
  if (same_end && original.failure.kind == port.failure.kind) return "";
  // Fluid has a name for the type RAW. phi does not tell it from other numbers
  // that are no element type, so the port fails while it words the same error.
  if (same_end && port.failure.kind == "Unimplemented" &&
      absl::StrContains(original.failure.message, "RAW(runtime decided type)"))
    return "";
  return absl::StrCat(same_end ? "the class of the error differs: " : "",
                      "the original ", EndingText(original), "; the port ",
                      EndingText(port));
}

std::string BuildTimeDifference(const Outcome& original, const Outcome& port,
                                const Leniency& leniency) {
  if (leniency.shape_in_kernel && !original.finished() && port.finished())
    return "";
  std::string difference = EndingDifference(original, port);
  if (!difference.empty()) return difference;
  return FirstDifference(
             "output", port.inferred,
             [&](const std::string& slot, size_t i) {
               const TensorData& expected = original.inferred.at(slot).at(i);
               const TensorData& actual = port.inferred.at(slot)[i];
               if (!leniency.any_lod_level &&
                   expected.lod.size() != actual.lod.size())
                 return Differs("LoD level", expected.lod.size(),
                                actual.lod.size());
               return InferredDimsDifference(expected, actual, leniency);
             })
      .text;
}

}  // namespace fluid2phi::checker
