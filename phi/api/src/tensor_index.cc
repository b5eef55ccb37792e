#include "fluid2phi/tensor_index.h"

#include <algorithm>

#include "fluid2phi/internal/arithmetic_kind.h"
#include "fluid2phi/operants_mode.h"
#include "operations.h"
#include "paddle/phi/api/include/api.h"
#include "paddle/phi/api/include/operants_manager.h"

namespace fluid2phi {
namespace {

namespace errors = common::errors;
using paddle::Tensor;
using phi::DataType;

paddle::OperantsManager& Operants() {
  return paddle::OperantsManager::Instance();
}

int AxesTakenBy(const IndexItem& item) {
  if (const auto* tensor = std::get_if<Tensor>(&item))
    return tensor->dtype() == DataType::BOOL ? tensor->dims().size() : 1;
  return std::holds_alternative<int64_t>(item) ||
                 std::holds_alternative<Slice>(item)
             ? 1
             : 0;
}

// An index in the terms of fluid2phi/indexing.h.
class ResolvedIndex {
 public:
  ResolvedIndex(const phi::DDim& dims, const Index& index) : dims_(dims) {
    int taken = 0;
    int ellipses = 0;
    for (const IndexItem& item : index) {
      taken += AxesTakenBy(item);
      ellipses += std::holds_alternative<Ellipsis>(item) ? 1 : 0;
    }
    PADDLE_ENFORCE(ellipses <= 1,
                   errors::OutOfRange("An index can have only one ellipsis."));
    PADDLE_ENFORCE(
        taken <= dims.size(),
        errors::OutOfRange(
            "Too many indices: the tensor has %d axes, but %d were indexed.",
            dims.size(), taken));
    ellipsis_axes_ = dims.size() - taken;
    for (auto* list : {&starts_, &ends_, &steps_, &axes_})
      list->reserve(index.size() > 1 ? index.size() : 0);

    // The picked axes go where the tensors stand, or in front if anything but
    // integers stands among them.
    int runs = 0;
    bool in_run = false;
    for (const IndexItem& item : index) {
      const bool picks = std::holds_alternative<Tensor>(item) ||
                         std::holds_alternative<int64_t>(item);
      if (picks && !in_run) result_axis_ = runs++ == 0 ? part_axis_ : 0;
      in_run = picks;
      std::visit([this](const auto& each) { Add(each); }, item);
    }
  }

  bool has_tensors() const { return !tensors_.empty(); }

  OpCall SliceCall(const Operation& operation, Tensors inputs) && {
    OpCall call{&operation, std::move(inputs)};
    call.attrs.reserve(operations::kSliceAttributes + 2);
    for (auto* list : {&starts_, &ends_, &steps_})
      call.attrs.emplace_back(phi::IntArray(std::move(*list)));
    for (auto* list : {&axes_, &decrease_axes_, &none_axes_})
      call.attrs.emplace_back(std::move(*list));
    return call;
  }

  OpCall IndexedCall(const Operation& operation, Tensors inputs) && {
    inputs.insert(inputs.end(), tensors_.begin(), tensors_.end());
    std::vector<int64_t> index_axes = std::move(index_axes_);
    const int result_axis = result_axis_;
    OpCall call = std::move(*this).SliceCall(operation, std::move(inputs));
    call.attrs.emplace_back(std::move(index_axes));
    call.attrs.emplace_back(result_axis);
    return call;
  }

 private:
  void Cut(int64_t start, int64_t end, int64_t step) {
    starts_.push_back(start);
    ends_.push_back(end);
    steps_.push_back(step);
    axes_.push_back(axis_);
  }

  void Skip(int axes) {
    axis_ += axes;
    part_axis_ += axes;
  }

  void Add(int64_t position) {
    const int64_t size = dims_[axis_];
    PADDLE_ENFORCE(size < 0 || (position >= -size && position < size),
                   errors::OutOfRange(
                       "Index %d is out of bounds for axis %d with size %d.",
                       position, axis_, size));
    Cut(position,
        position == -1 || position == INT64_MAX ? INT64_MAX : position + 1, 1);
    decrease_axes_.push_back(axis_++);
  }

  void Add(const Slice& slice) {
    const int64_t step = slice.step.value_or(1);
    int64_t end = slice.stop.value_or(step < 0 ? -1 : INT64_MAX);
    if (step < 0 && slice.stop && end < 0) {
      PADDLE_ENFORCE(dims_[axis_] >= 0,
                     errors::InvalidArgument(
                         "A backward slice to a negative stop needs the size "
                         "of axis %d, which is not yet known.",
                         axis_));
      end += dims_[axis_];
    }
    if (slice.start || slice.stop || slice.step)
      Cut(slice.start.value_or(step < 0 ? INT64_MAX : 0), end, step);
    Skip(1);
  }

  void Add(Ellipsis /*item*/) { Skip(ellipsis_axes_); }

  void Add(NewAxis /*item*/) {
    none_axes_.push_back(axis_);
    ++part_axis_;
  }

  void Add(const Tensor& tensor) {
    const DataType dtype = tensor.dtype();
    PADDLE_ENFORCE(
        !internal::IsInexact(dtype),
        errors::OutOfRange("An index holds integers or bool, not %s.", dtype));
    if (CurrentOperantsMode() != OperantsMode::kStatic) DataOf(tensor);
    index_axes_.push_back(part_axis_);
    // One bool is a mask on a new axis.
    if (dtype == DataType::BOOL && tensor.dims().size() == 0) {
      tensors_.push_back(Operants().reshape(tensor, {1}));
      return Add(NewAxis());
    }
    tensors_.push_back(dtype == DataType::BOOL || dtype == DataType::INT64
                           ? tensor
                           : tensor.cast(DataType::INT64));
    Skip(AxesTakenBy(tensor));
  }

  const phi::DDim& dims_;
  int ellipsis_axes_ = 0;
  // The next axis of the tensor, and of what the slices leave of it.
  int axis_ = 0;
  int part_axis_ = 0;

  std::vector<int64_t> starts_, ends_, steps_, axes_, decrease_axes_,
      none_axes_;
  Tensors tensors_;
  std::vector<int64_t> index_axes_;
  int result_axis_ = 0;
};

void Write(ResolvedIndex index, Tensor* x, const Tensor& value) {
  OpCall call =
      index.has_tensors()
          ? std::move(index).IndexedCall(operations::indexed_put, {*x, value})
          : std::move(index).SliceCall(operations::set_value_with_tensor,
                                       {*x, value});
  Operants().RunInPlace(std::move(call), x);
}

}  // namespace

Tensor GetItem(const Tensor& x, const Index& index) {
  return Operants().Run(
      ResolvedIndex(x.dims(), index).IndexedCall(operations::indexed_get, {x}));
}

void SetItem(Tensor* x, const Index& index, const phi::Scalar& value) {
  ResolvedIndex resolved(x->dims(), index);
  if (resolved.has_tensors())
    return Write(std::move(resolved), x, paddle::full({}, value, x->dtype()));
  OpCall call = std::move(resolved).SliceCall(operations::set_value, {*x});
  call.attrs.emplace_back(std::vector<int64_t>());
  call.attrs.emplace_back(std::vector<phi::Scalar>{value});
  Operants().RunInPlace(std::move(call), x);
}

void SetItem(Tensor* x, const Index& index, const Tensor& value) {
  Write(ResolvedIndex(x->dims(), index), x, value);
}

}  // namespace fluid2phi
