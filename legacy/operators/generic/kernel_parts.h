// What the kernels have in common. The files of this folder are compiled once
// for each backend, whose backend.h gives ForEach and AddProduct.
#pragma once

#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "backend.h"
#include "shapes.h"

namespace fluid2phi::operators {
// Both backends are loaded together, so their functions must differ in name.
inline namespace FLUID2PHI_LIBRARY {

// Turns a position in row-major order into an offset in another tensor.
class Indexer {
 public:
  // From a tensor of `shape` to one that broadcasts to it. Both have one rank.
  Indexer(const Shape& shape, const Shape& smaller)
      : rank_(static_cast<int>(shape.size())) {
    PADDLE_ENFORCE_LE(rank_, kMaxRank,
                      errors::InvalidArgument("There are too many axes."));
    int64_t stride = 1;
    for (int axis = rank_ - 1; axis >= 0; --axis) {
      sizes_[axis] = shape[axis];
      strides_[axis] = smaller[axis] == 1 ? 0 : stride;
      stride *= smaller[axis];
    }
  }

  // Of one axis, visits only `count` positions: `first`, and then every `step`.
  void Narrow(int axis, int64_t first, int64_t count, int64_t step = 1) {
    base_ += first * strides_[axis];
    strides_[axis] *= step;
    sizes_[axis] = count;
  }

  Shape shape() const { return {sizes_, sizes_ + rank_}; }

  HOSTDEVICE int64_t operator()(int64_t position) const {
    int64_t offset = base_;
    for (int axis = rank_ - 1; axis >= 0; --axis) {
      offset += position % sizes_[axis] * strides_[axis];
      position /= sizes_[axis];
    }
    return offset;
  }

 private:
  static constexpr int kMaxRank = framework::DDim::kMaxRank;

  int rank_;
  int64_t base_ = 0;
  int64_t sizes_[kMaxRank] = {};
  int64_t strides_[kMaxRank] = {};
};

template <typename T>
using Accumulator = std::conditional_t<std::is_integral_v<T>, uint64_t, double>;

// Sums term(position), over all of `shape`, into a tensor that broadcasts to
// it.
template <typename T, typename Term>
void SumInto(const ExecutionContext& ctx, const Shape& shape,
             const Shape& smaller, T* sums, Term term) {
  Indexer first_of_group(shape, shape);
  Indexer within_group(shape, shape);
  for (size_t axis = 0; axis < shape.size(); ++axis)
    (smaller[axis] == 1 ? first_of_group : within_group).Narrow(axis, 0, 1);
  const int64_t members = Count(within_group.shape());
  ForEach(ctx, Count(smaller), [=] HOSTDEVICE(int64_t group) {
    Accumulator<T> sum = 0;
    for (int64_t i = 0; i < members; ++i)
      sum += static_cast<Accumulator<T>>(
          term(first_of_group(group) + within_group(i)));
    sums[group] = static_cast<T>(sum);
  });
}

template <typename T>
void FillWith(const ExecutionContext& ctx, int64_t count, T value, T* data) {
  ForEach(ctx, count, [=] HOSTDEVICE(int64_t i) { data[i] = value; });
}

inline const LoDTensor& Input(const ExecutionContext& ctx,
                              std::string_view name) {
  const std::string slot(name);
  return GET_DATA_SAFELY(ctx.Input<LoDTensor>(slot), "Input", slot, ctx.Type());
}

inline Shape ShapeOf(const framework::Tensor& tensor) {
  return framework::vectorize(tensor.dims());
}

template <typename T>
const T* DataOfShape(const ExecutionContext& ctx, const std::string& slot,
                     const Shape& shape) {
  PADDLE_ENFORCE_EQ(
      Input(ctx, slot).numel(), Count(shape),
      errors::InvalidArgument("%s has the wrong number of elements.", slot));
  return Input(ctx, slot).data<T>();
}

// Null for a gradient that nobody asked for.
template <typename T>
T* AllocateOutput(const ExecutionContext& ctx, const std::string& slot) {
  auto* tensor = ctx.Output<framework::Tensor>(slot);
  return tensor != nullptr ? tensor->mutable_data<T>(ctx.GetPlace()) : nullptr;
}

// Calls visit(T()) with the one of `Types` that `type` names.
template <typename... Types, typename Visit>
void VisitOneOf(framework::proto::VarType::Type type, Visit visit) {
  if (!((type == framework::DataTypeTrait<Types>::DataType() &&
         (visit(Types()), true)) ||
        ...)) {
    PADDLE_THROW(errors::Unimplemented("The operator does not take type %d.",
                                       static_cast<int>(type)));
  }
}

// The values of all tensors in a slot that stands in for an attribute, or else
// `attribute`.
inline Shape IntegersIn(const ExecutionContext& ctx, const std::string& slot,
                        const Shape& attribute) {
  if (ctx.InputSize(slot) == 0) return attribute;
  Shape values;
  for (const framework::Tensor* tensor :
       ctx.MultiInput<framework::Tensor>(slot)) {
    if (tensor == nullptr) return attribute;
    VisitOneOf<int32_t, int64_t>(tensor->type(), [&](auto zero) {
      std::vector<decltype(zero)> entries;
      framework::TensorToVector(*tensor,
                                ::fluid2phi::internal::ContextForCopy(
                                    tensor->place(), ::phi::CPUPlace()),
                                &entries);
      values.insert(values.end(), entries.begin(), entries.end());
    });
  }
  return values;
}

}  // namespace FLUID2PHI_LIBRARY
}  // namespace fluid2phi::operators

#define FLUID2PHI_FLUID_NUMBERS int32_t, int64_t, float, double
#define FLUID2PHI_FLUID_TYPES \
  bool, uint8_t, ::phi::dtype::float16, FLUID2PHI_FLUID_NUMBERS

namespace fluid2phi::internal {

template <typename Place, template <typename> class Kernel, typename... Types>
bool RegisterOpKernelForTypes(const char* type, const char* library) {
  return RegisterOpKernels<Place, Kernel<Types>...>(type, library, 0);
}

}  // namespace fluid2phi::internal

#define FLUID2PHI_OP_KERNELS_OF(library, type, ...)                 \
  FLUID2PHI_REGISTRATION(                                           \
      f2p_op_##type##_##library##_kernel,                           \
      RegisterOpKernelForTypes<::fluid2phi::operators::KernelPlace, \
                               __VA_ARGS__>(#type, #library))
// A step in between, so that FLUID2PHI_LIBRARY is expanded before it is pasted.
#define FLUID2PHI_OP_KERNELS_EXPANDED(...) FLUID2PHI_OP_KERNELS_OF(__VA_ARGS__)
#define REGISTER_KERNELS(type, Kernel, ...)              \
  FLUID2PHI_OP_KERNELS_EXPANDED(FLUID2PHI_LIBRARY, type, \
                                ::fluid2phi::operators::Kernel, __VA_ARGS__)
