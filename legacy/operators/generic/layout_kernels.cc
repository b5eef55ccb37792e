#include <algorithm>

#include "generic/kernel_parts.h"

namespace fluid2phi::operators {
namespace {

using framework::OpKernel;

void CopyAs(const ExecutionContext& ctx, const framework::Tensor& source,
            const framework::DDim dims, LoDTensor* target) {
  PADDLE_ENFORCE_EQ(
      source.numel(), framework::product(dims),
      errors::InvalidArgument("The number of elements would change."));
  framework::TensorCopy(source, ctx.GetPlace(), ctx.device_context(), target);
  target->Resize(dims);
}

template <typename T>
struct ReshapeKernel : OpKernel<T> {
  void Compute(const ExecutionContext& ctx) const override {
    const LoDTensor& x = Input(ctx, "X");
    auto* out = ctx.Output<LoDTensor>("Out");
    const Shape wanted = IntegersIn(ctx, "ShapeTensor", {});
    if (wanted.empty()) return CopyAs(ctx, x, out->dims(), out);
    CopyAs(ctx, x, framework::make_ddim(ReshapedTo(ShapeOf(x), wanted)), out);
    if (x.dims().size() > 0 && out->dims()[0] == x.dims()[0])
      out->set_lod(x.lod());
  }
};

template <typename T>
struct ReshapeGradKernel : OpKernel<T> {
  void Compute(const ExecutionContext& ctx) const override {
    if (auto* dx = ctx.Output<LoDTensor>(GradVarName("X")))
      CopyAs(ctx, Input(ctx, GradVarName("Out")), dx->dims(), dx);
  }
};

// Where each input of concat lies in the output.
struct ConcatParts {
  explicit ConcatParts(const ExecutionContext& ctx)
      : inputs(ctx.MultiInput<LoDTensor>("X")) {
    std::vector<Shape> shapes;
    shapes.reserve(inputs.size());
    for (const LoDTensor* input : inputs) shapes.push_back(ShapeOf(*input));
    axis = PositiveAxis(
        IntegersIn(ctx, "AxisTensor", {ctx.Attr<int>("axis")}).at(0),
        shapes.at(0).size());
    joined = Concatenated(shapes, axis);
    int64_t start = 0;
    for (const Shape& shape : shapes) {
      in_joined.emplace_back(joined, joined).Narrow(axis, start, shape[axis]);
      start += shape[axis];
    }
  }

  std::vector<const LoDTensor*> inputs;
  int axis;
  Shape joined;
  std::vector<Indexer> in_joined;
};

void AppendSequences(const framework::LoD& more, framework::LoD* lod) {
  PADDLE_ENFORCE_EQ(
      more.size(), lod->size(),
      errors::InvalidArgument("The inputs differ in LoD levels."));
  for (size_t level = 0; level < more.size(); ++level) {
    std::vector<size_t>& offsets = (*lod)[level];
    for (size_t i = 1; i < more[level].size(); ++i)
      offsets.push_back(offsets.back() + more[level][i] - more[level][i - 1]);
  }
}

template <typename T>
struct ConcatKernel : OpKernel<T> {
  void Compute(const ExecutionContext& ctx) const override {
    const ConcatParts parts(ctx);
    auto* result = ctx.Output<LoDTensor>("Out");
    T* out = result->mutable_data<T>(framework::make_ddim(parts.joined),
                                     ctx.GetPlace());
    bool joins_sequences = parts.axis == 0;
    for (const LoDTensor* input : parts.inputs)
      joins_sequences = joins_sequences && !input->lod().empty();
    for (size_t part = 0; part < parts.inputs.size(); ++part) {
      const T* x = parts.inputs[part]->data<T>();
      const Indexer in_out = parts.in_joined[part];
      ForEach(ctx, parts.inputs[part]->numel(),
              [=] HOSTDEVICE(int64_t i) { out[in_out(i)] = x[i]; });
      if (joins_sequences && part > 0)
        AppendSequences(parts.inputs[part]->lod(), result->mutable_lod());
    }
  }
};

template <typename T>
struct ConcatGradKernel : OpKernel<T> {
  void Compute(const ExecutionContext& ctx) const override {
    const ConcatParts parts(ctx);
    const T* dout = DataOfShape<T>(ctx, GradVarName("Out"), parts.joined);
    const std::vector<LoDTensor*> grads =
        ctx.MultiOutput<LoDTensor>(GradVarName("X"));
    for (size_t part = 0; part < grads.size(); ++part) {
      if (grads[part] == nullptr) continue;
      T* dx = grads[part]->mutable_data<T>(ctx.GetPlace());
      const Indexer in_out = parts.in_joined[part];
      ForEach(ctx, grads[part]->numel(),
              [=] HOSTDEVICE(int64_t i) { dx[i] = dout[in_out(i)]; });
    }
  }
};

Indexer SliceOf(const ExecutionContext& ctx, const Shape& shape) {
  const auto& axes = ctx.Attr<Shape>("axes");
  const Shape starts =
      IntegersIn(ctx, "StartsTensorList", ctx.Attr<Shape>("starts"));
  const Shape ends = IntegersIn(ctx, "EndsTensorList", ctx.Attr<Shape>("ends"));
  const Shape steps =
      IntegersIn(ctx, "StepsTensorList", ctx.Attr<Shape>("steps"));
  for (const Shape* list : {&starts, &ends, &steps}) {
    PADDLE_ENFORCE_EQ(
        list->size(), axes.size(),
        errors::InvalidArgument("starts, ends and steps are as long as axes."));
  }
  Indexer slice(shape, shape);
  for (size_t i = 0; i < axes.size(); ++i) {
    PADDLE_ENFORCE_NE(steps[i], 0, errors::InvalidArgument("A step is zero."));
    const int axis = PositiveAxis(axes[i], shape.size());
    const int64_t size = slice.shape()[axis];
    const int64_t start = starts[i] + (starts[i] < 0 ? size : 0);
    int64_t first = 0;
    int64_t count = 0;
    if (steps[i] > 0) {
      first = std::max<int64_t>(start, 0);
      const int64_t end = std::min(ends[i] + (ends[i] < 0 ? size : 0), size);
      if (first < end) count = 1 + (end - first - 1) / steps[i];
    } else {
      first = std::min(start, size - 1);
      const int64_t end = std::max<int64_t>(ends[i], -1);
      if (first > end) count = 1 - (first - end - 1) / steps[i];
    }
    slice.Narrow(axis, count > 0 ? first : 0, count, count > 1 ? steps[i] : 1);
  }
  return slice;
}

// The slice's shape as the value sees it: without the axes that an integer
// picked from, and with those that None added.
Shape ShapeForValue(const ExecutionContext& ctx, const Shape& slice) {
  const auto& none_axes = ctx.Attr<Shape>("none_axes");
  std::vector<bool> picked(slice.size());
  for (const int64_t axis : ctx.Attr<Shape>("decrease_axes"))
    picked[PositiveAxis(axis, slice.size())] = true;
  Shape shape;
  size_t added = 0;
  for (size_t axis = 0; axis < slice.size(); ++axis) {
    const size_t due = std::count_if(
        none_axes.begin(), none_axes.end(),
        [axis](int64_t at) { return at <= static_cast<int64_t>(axis); });
    for (; added < due; ++added) shape.push_back(1);
    PADDLE_ENFORCE(
        !picked[axis] || slice[axis] == 1,
        errors::OutOfRange("The index of axis %d does not pick one element.",
                           axis));
    if (!picked[axis]) shape.push_back(slice[axis]);
  }
  shape.resize(shape.size() + none_axes.size() - added, 1);
  return shape;
}

template <typename T>
struct SetValueKernel : OpKernel<T> {
  void Compute(const ExecutionContext& ctx) const override {
    const LoDTensor& input = Input(ctx, "Input");
    const Indexer in_slice = SliceOf(ctx, ShapeOf(input));
    const Shape target = ShapeForValue(ctx, in_slice.shape());
    const framework::Tensor value = CopyOfValue(ctx);
    Shape source = ShapeOf(value);
    while (source.size() > target.size() && source.front() == 1)
      source.erase(source.begin());
    const Broadcast shapes(target, source, -1);
    PADDLE_ENFORCE(
        shapes.out == target,
        errors::InvalidArgument("The value is larger than the slice."));

    framework::TensorCopy(input, ctx.GetPlace(), ctx.device_context(),
                          ctx.Output<LoDTensor>("Out"));
    T* out = AllocateOutput<T>(ctx, "Out");
    const T* values = value.data<T>();
    const Indexer in_value(target, shapes.y);
    ForEach(ctx, Count(target), [=] HOSTDEVICE(int64_t i) {
      out[in_slice(i)] = values[in_value(i)];
    });
  }

  // A copy, since the value may be the tensor that is written.
  static framework::Tensor CopyOfValue(const ExecutionContext& ctx) {
    framework::Tensor value;
    if (ctx.HasInput("ValueTensor")) {
      framework::CastTensor(Input(ctx, "ValueTensor"),
                            framework::DataTypeTrait<T>::DataType(), &value);
      framework::TensorCopySync(value, ctx.GetPlace(), &value);
      return value;
    }
    std::vector<T> values;
    const auto take_if_first = [&values](const auto& list) {
      if (!values.empty()) return;
      for (const auto each : list) values.push_back(static_cast<T>(each));
    };
    take_if_first(ctx.Attr<std::vector<float>>("fp32_values"));
    take_if_first(ctx.Attr<std::vector<double>>("fp64_values"));
    take_if_first(ctx.Attr<std::vector<int>>("int32_values"));
    take_if_first(ctx.Attr<Shape>("int64_values"));
    take_if_first(ctx.Attr<std::vector<int>>("bool_values"));
    PADDLE_ENFORCE_EQ(Count(ctx.Attr<Shape>("shape")),
                      static_cast<int64_t>(values.size()),
                      errors::InvalidArgument("The values do not fill shape."));
    framework::TensorFromVector(values, ctx.device_context(), &value);
    return value.Resize(framework::make_ddim(ctx.Attr<Shape>("shape")));
  }
};

}  // namespace
}  // namespace fluid2phi::operators

REGISTER_KERNELS(reshape2, ReshapeKernel, FLUID2PHI_FLUID_TYPES);
REGISTER_KERNELS(reshape2_grad, ReshapeGradKernel, float, double);
REGISTER_KERNELS(flatten_contiguous_range, ReshapeKernel,
                 FLUID2PHI_FLUID_TYPES);
REGISTER_KERNELS(flatten_contiguous_range_grad, ReshapeGradKernel, float,
                 double);
REGISTER_KERNELS(concat, ConcatKernel, FLUID2PHI_FLUID_TYPES);
REGISTER_KERNELS(concat_grad, ConcatGradKernel, float, double);
REGISTER_KERNELS(set_value, SetValueKernel, FLUID2PHI_FLUID_TYPES);
