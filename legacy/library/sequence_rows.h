// The functors of sequence2batch.h and sequence_padding.h.
#pragma once

#include <algorithm>
#include <vector>

#include "paddle/fluid/framework/operator.h"
#include "paddle/fluid/platform/for_range.h"

namespace paddle {
namespace operators {
namespace math {

// Either list of rows may be null, which stands for 0, 1, 2 and so on.
template <typename T>
struct MoveRowsElement {
  HOSTDEVICE void operator()(size_t i) const {
    const size_t row = i / width;
    T value =
        from[(from_rows != nullptr ? from_rows[row] : row) * width + i % width];
    if (factors != nullptr) value *= factors[row];
    to[(to_rows != nullptr ? to_rows[row] : row) * width + i % width] = value;
  }
  const T* from;
  const size_t* from_rows;
  T* to;
  const size_t* to_rows;
  size_t width;
  const float* factors;
};

// `rows` are those of the source if `gathers`, and else those of the target.
template <typename DeviceContext, typename T>
class CopyMatrixRowsFunctor {
 public:
  void operator()(const DeviceContext& dev_ctx, const framework::Tensor& from,
                  framework::Vector<size_t> rows, framework::Tensor* to,
                  bool gathers) {
    PADDLE_ENFORCE_EQ(from.dims().size() == 2 && to->dims().size() == 2 &&
                          from.dims()[1] == to->dims()[1],
                      true,
                      platform::errors::InvalidArgument(
                          "Rows move between matrices of one width."));
    const size_t* listed = rows.Data(dev_ctx.GetPlace());
    platform::ForRange<DeviceContext>(dev_ctx, to->numel())(
        MoveRowsElement<T>{from.data<T>(), gathers ? listed : nullptr,
                           to->data<T>(), gathers ? nullptr : listed,
                           static_cast<size_t>(to->dims()[1]), nullptr});
  }
};

enum PadLayout { kBatchLengthWidth = 0, kLengthBatchWidth };

// Where each row of a batch of sequences lies when they are padded.
struct PaddedRows {
  PaddedRows(const framework::LoDTensor& sequences,
             const framework::DDim& padded, int length, int level,
             PadLayout layout) {
    const std::vector<size_t> offsets =
        framework::ToAbsOffset(sequences.lod()).at(level);
    const int added_axes = padded.size() - sequences.dims().size();
    PADDLE_ENFORCE_EQ(
        static_cast<size_t>(sequences.dims()[0]) == offsets.back() &&
            std::is_sorted(offsets.begin(), offsets.end()) &&
            (added_axes == 0 || added_axes == 1),
        true,
        platform::errors::InvalidArgument(
            "The shapes do not fit the LoD and its padding."));
    const size_t count = offsets.size() - 1;
    int longest = 0;
    for (size_t i = 0; i < count; ++i)
      longest = std::max<int>(longest, offsets[i + 1] - offsets[i]);
    if (length == -1) length = longest;
    PADDLE_ENFORCE_GE(length, longest,
                      platform::errors::InvalidArgument(
                          "A sequence is longer than the padded length."));
    for (size_t i = 0; i < count; ++i) {
      const size_t steps = offsets[i + 1] - offsets[i];
      for (size_t step = 0; step < steps; ++step) {
        rows.push_back(layout == kBatchLengthWidth ? i * length + step
                                                   : step * count + i);
        inverse_lengths.push_back(1.0F / static_cast<float>(steps));
      }
    }
    width = rows.empty() ? 0 : sequences.numel() / rows.size();
  }

  framework::Vector<size_t> rows;
  framework::Vector<float> inverse_lengths;
  size_t width;
};

template <typename T>
struct RepeatElement {
  HOSTDEVICE void operator()(size_t i) const { out[i] = pattern[i % period]; }
  const T* pattern;
  size_t period;
  T* out;
};

template <typename DeviceContext, typename T>
class PaddingLoDTensorFunctor {
 public:
  void operator()(const DeviceContext& dev_ctx,
                  const framework::LoDTensor& sequences,
                  framework::LoDTensor* padded,
                  const framework::LoDTensor& filler, int length, int level,
                  bool divides_by_length, PadLayout layout) {
    const PaddedRows where(sequences, padded->dims(), length, level, layout);
    const size_t period = filler.numel();
    PADDLE_ENFORCE_EQ(period == 1 || period == where.width, true,
                      platform::errors::InvalidArgument(
                          "The padding is one value, or one row."));
    platform::ForRange<DeviceContext>(dev_ctx, padded->numel())(
        RepeatElement<T>{filler.data<T>(), period, padded->data<T>()});
    const platform::Place place = dev_ctx.GetPlace();
    platform::ForRange<DeviceContext>(dev_ctx,
                                      sequences.numel())(MoveRowsElement<T>{
        sequences.data<T>(), nullptr, padded->data<T>(), where.rows.Data(place),
        where.width,
        divides_by_length ? where.inverse_lengths.Data(place) : nullptr});
  }
};

template <typename DeviceContext, typename T>
class UnpaddingLoDTensorFunctor {
 public:
  void operator()(const DeviceContext& dev_ctx,
                  const framework::LoDTensor& padded,
                  framework::LoDTensor* sequences, int length, int level,
                  bool divides_by_length, PadLayout layout) {
    const PaddedRows where(*sequences, padded.dims(), length, level, layout);
    const platform::Place place = dev_ctx.GetPlace();
    platform::ForRange<DeviceContext>(dev_ctx,
                                      sequences->numel())(MoveRowsElement<T>{
        padded.data<T>(), where.rows.Data(place), sequences->data<T>(), nullptr,
        where.width,
        divides_by_length ? where.inverse_lengths.Data(place) : nullptr});
  }
};

}  // namespace math
}  // namespace operators
}  // namespace paddle
