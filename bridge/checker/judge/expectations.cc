#include "checker/judge/expectations.h"

#include <algorithm>
#include <cmath>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "cases/numbers.h"
#include "paddle/phi/core/utils/data_type.h"

namespace fluid2phi::checker {
namespace {

using Complex = std::complex<double>;

size_t CountHeldElements(const TensorData& tensor) {
  return CountNumbers(tensor) / (phi::IsComplexType(tensor.dtype) ? 2 : 1);
}

Complex ElementAt(const TensorData& tensor, size_t index) {
  const auto number = [&tensor](size_t at) {
    return static_cast<double>(NumberAt(tensor, at));
  };
  return phi::IsComplexType(tensor.dtype)
             ? Complex(number(2 * index), number(2 * index + 1))
             : number(index);
}

std::string ElementText(Complex value) {
  return value.imag() == 0
             ? absl::StrFormat("%.10g", value.real())
             : absl::StrFormat("%.10g%+.10gj", value.real(), value.imag());
}

std::string WrongElement(size_t index, Complex actual, Complex expected) {
  return absl::StrCat("has ", ElementText(actual), " at ", index, ", not ",
                      ElementText(expected));
}

// A tensor without memory is fetched as an empty array.
Shape FetchedShape(const TensorData& tensor) {
  return tensor.has_memory ? tensor.dims : Shape{0};
}

std::optional<Shape> BroadcastShape(Shape a, Shape b) {
  if (a.size() < b.size()) std::swap(a, b);
  b.insert(b.begin(), a.size() - b.size(), 1);
  for (size_t axis = 0; axis < a.size(); ++axis) {
    if (a[axis] == 1) a[axis] = b[axis];
    if (b[axis] != 1 && b[axis] != a[axis]) return std::nullopt;
  }
  return a;
}

// Where the element `index` of the broadcast shape `whole` lies in `part`.
size_t BroadcastSource(size_t index, const Shape& whole, const Shape& part) {
  size_t source = 0;
  size_t stride = 1;
  for (size_t back = 1; back <= part.size(); ++back) {
    const auto size = static_cast<size_t>(part[part.size() - back]);
    const auto extent = static_cast<size_t>(whole[whole.size() - back]);
    source += index % extent % size * stride;
    index /= extent;
    stride *= size;
  }
  return source;
}

std::string UnexpectedTensor(const OutputCheck& check,
                             const ExpectedOutput& expected,
                             const TensorData& actual) {
  const Shape& dims = expected.tensor.dims;
  const std::optional<Shape> shape = BroadcastShape(FetchedShape(actual), dims);
  // An empty array is close to any that it broadcasts with.
  if (!shape || (CountElements(dims) == 0 && !actual.bytes.empty()))
    return absl::StrCat("has the shape ", ShapeText(FetchedShape(actual)),
                        ", not ", ShapeText(dims));
  if (expected.has_lod && actual.lod != expected.tensor.lod)
    return "has another LoD";
  const bool is_coarse = actual.dtype == phi::DataType::BFLOAT16;
  const double relative = is_coarse ? 1e-2 : 1e-5;
  const double absolute =
      std::max(check.absolute_tolerance, is_coarse ? 0.03 : 0);
  const auto count = static_cast<size_t>(CountElements(*shape));
  for (size_t i = 0; i < count; ++i) {
    const size_t at = BroadcastSource(i, *shape, actual.dims);
    const Complex got = ElementAt(actual, at);
    const Complex want =
        ElementAt(expected.tensor, BroadcastSource(i, *shape, dims));
    const bool is_close =
        std::isfinite(std::abs(want))
            ? std::abs(got - want) <= absolute + relative * std::abs(want)
            : got == want || (check.equal_nan && std::isnan(std::abs(got)) &&
                              std::isnan(std::abs(want)));
    if (!is_close) return WrongElement(at, got, want);
  }
  return "";
}

// What an error is relative to. A gradient near zero has no relative error to
// speak of.
double ErrorScale(double size, bool is_strict, bool is_coarse) {
  if (!is_strict) return size < (is_coarse ? 1e-2 : 1e-3) ? 1 : size;
  if (size < 1e-10) return 1e-3;
  return size * (size <= 1e-8 ? 1e4 : size <= 1e-6 ? 1e2 : 1);
}

Complex DenseElementAt(const TensorData& tensor, size_t index) {
  if (!tensor.is_sparse()) return ElementAt(tensor, index);
  Complex sum;
  for (size_t row = 0; row < tensor.rows.size(); ++row) {
    const size_t width = CountHeldElements(tensor) / tensor.rows.size();
    if (tensor.rows[row] == static_cast<int64_t>(index / width))
      sum += ElementAt(tensor, row * width + index % width);
  }
  return sum;
}

}  // namespace

Elements AllElementsOf(const TensorData& tensor) {
  Elements elements;
  for (size_t i = 0; i < CountHeldElements(tensor); ++i)
    elements.emplace_hint(elements.end(), i, ElementAt(tensor, i));
  return elements;
}

const TensorData* FindEntry(const TensorsBySlot& tensors,
                            const SlotEntry& entry) {
  const std::vector<TensorData>& entries =
      paddle::framework::SlotEntries(tensors, entry.slot);
  return entry.index < entries.size() ? &entries[entry.index] : nullptr;
}

std::string UnexpectedOutput(const OutputCheck& check,
                             const TensorsBySlot& outputs) {
  const TensorData absent;
  for (const ExpectedOutput& expected : check.expected) {
    const auto& [slot, index] = expected.entry;
    const TensorData* actual = FindEntry(outputs, expected.entry);
    const std::string fault =
        UnexpectedTensor(check, expected, actual != nullptr ? *actual : absent);
    if (fault.empty()) continue;
    const size_t count = paddle::framework::SlotEntries(outputs, slot).size();
    return absl::StrCat("output ", EntryName(slot, index, count), " ", fault);
  }
  return "";
}

std::string UnexpectedGradient(const GradientCheck& check,
                               const Elements& expected,
                               const TensorData& input,
                               const TensorData& gradient) {
  const size_t count = CountHeldElements(input);
  if (!expected.empty() && expected.rbegin()->first >= count)
    return "is expected to have more elements than its input";
  if (gradient.is_sparse() ? gradient.bytes.empty() && !gradient.rows.empty()
                           : CountHeldElements(gradient) != count)
    return absl::StrCat("has the shape ", ShapeText(FetchedShape(gradient)),
                        ", not ", ShapeText(input.dims));
  const bool is_coarse = gradient.dtype == phi::DataType::BFLOAT16;
  const double allowed =
      std::max(check.max_relative_error, is_coarse ? 0.03 : 0);
  for (const auto& [index, want] : expected) {
    Complex got = DenseElementAt(gradient, index);
    // In a program the runtime does this, since the variables' names there tell
    // whose gradient it is.
    if (!phi::IsComplexType(input.dtype)) got.imag(0);
    const double error = std::abs(got - want) /
                         ErrorScale(std::abs(want), check.is_strict, is_coarse);
    if (std::isnan(error) || error > allowed)
      return WrongElement(index, got, want);
  }
  return "";
}

}  // namespace fluid2phi::checker
