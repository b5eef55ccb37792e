#include <algorithm>

#include "planted.h"

namespace hazards {

void ChopInferMeta(const MetaTensor& x, int axis, const std::vector<int>& sizes, std::vector<MetaTensor*> outs) {
  const phi::DDim dims = x.dims();
  PADDLE_ENFORCE_EQ(dims.size(), 2, common::errors::InvalidArgument("X must be a matrix."));
  PADDLE_ENFORCE_EQ(sizes.size(), outs.size(), common::errors::InvalidArgument("Out needs one of sizes each."));
  int64_t total = 0;
  for (int size : sizes) {
    PADDLE_ENFORCE_GE(size, 0, common::errors::OutOfRange("sizes must not be negative."));
    total += size;
  }
  if (dims[axis] >= 0) PADDLE_ENFORCE_EQ(dims[axis], total, common::errors::InvalidArgument("The pieces must fill X."));
  for (size_t i = 0; i < outs.size(); ++i) {
    if (outs[i] == nullptr) continue;
    phi::DDim piece = dims;
    piece[axis] = sizes[i];
    if (Planted("OneUnknownMakesAllUnknown") && dims[axis] < 0) piece = {-1, -1};
    outs[i]->set_dims(piece);
    outs[i]->set_dtype(x.dtype());
    if (axis != 0) outs[i]->set_layout(x.layout());
    if ((axis != 0) != Planted("LoDOnTheWrongBranch")) outs[i]->share_lod(x);
  }
}

template <typename T, typename Context>
void ChopKernel(const Context& dev_ctx, const DenseTensor& x, int axis, const std::vector<int>& sizes, std::vector<DenseTensor*> outs) {
  if (Planted("AbsentEntryDiscardsTheList") && std::count(outs.begin(), outs.end(), nullptr) > 0) return;
  int64_t start[2] = {0, 0};
  for (size_t i = 0; i < outs.size(); start[axis] += sizes[i++]) {
    if (outs[i] == nullptr) continue;
    // share_lod leaves an old LoD where the input has none.
    if (axis != 0 && x.lod().empty()) outs[i]->set_lod({});
    if (Planted("EmptyCountsAsUninitialised") && outs[i]->numel() == 0) continue;
    T* piece = dev_ctx.template Alloc<T>(outs[i]);
    const int64_t width = outs[i]->dims()[1];
    for (int64_t at = 0; at < outs[i]->numel(); ++at)
      piece[at] = x.data<T>()[(start[0] + at / width) * x.dims()[1] + start[1] + at % width];
  }
}

void AddAxesInferMeta(const MetaTensor& x, const phi::IntArray& axes, MetaTensor* out, phi::MetaConfig config) {
  std::vector<int64_t> shape = common::vectorize(x.dims());
  const bool from_tensor = axes.FromTensor() || (Planted("EmptyMeansFromTensor") && axes.size() == 0);
  if (!config.is_runtime && from_tensor && !Planted("PlaceholderReadAsValue")) {
    PADDLE_ENFORCE_LE(shape.size() + axes.size(), 9, common::errors::OutOfRange("Axes is too long."));
    shape.assign(shape.size() + axes.size(), -1);
  } else {
    for (int64_t axis : axes.GetData()) {
      const int64_t rank = shape.size();
      PADDLE_ENFORCE_EQ(axis >= -rank - 1 && axis <= rank && rank < 9, true, common::errors::OutOfRange("Bad axes."));
      shape.insert(shape.begin() + (axis < 0 ? axis + rank + 1 : axis), 1);
    }
  }
  out->set_dims(common::make_ddim(shape));
  out->set_dtype(x.dtype());
}

template <typename T, typename Context>
void AddAxesKernel(const Context& dev_ctx, const DenseTensor& x, const phi::IntArray& /*axes*/, DenseTensor* out) {
  std::copy_n(x.data<T>(), x.numel(), dev_ctx.template Alloc<T>(out));
}

void RepeatRowsInferMeta(const MetaTensor& x, const phi::Scalar& times, MetaTensor* out) {
  phi::DDim dims = x.dims();
  dims[0] = times.to<int>() > 0 && dims[0] >= 0 ? dims[0] * times.to<int>() : -1;
  out->set_dims(dims);
  out->set_dtype(x.dtype());
}

template <typename T, typename Context>
void RepeatRowsKernel(const Context& dev_ctx, const DenseTensor& x, const paddle::optional<DenseTensor>& times_tensor, int times, DenseTensor* out) {
  if (times_tensor) times = times_tensor->data<int>()[0];
  PADDLE_ENFORCE_GT(times, 0, common::errors::InvalidArgument("times must be positive."));
  phi::DDim dims = x.dims();
  dims[0] *= times;
  if (!Planted("LooseShapeNotCorrected")) out->Resize(dims);
  T* values = dev_ctx.template Alloc<T>(out);
  for (int64_t i = 0; i < out->numel(); ++i) values[i] = x.data<T>()[i % x.numel()];
}

void DensifyInferMeta(const MetaTensor& x, MetaTensor* out) {
  out->set_dims(x.dims());
  out->set_dtype(x.dtype());
}

template <typename T, typename Context>
void DensifyKernel(const Context& dev_ctx, const phi::SelectedRows& x, DenseTensor* out) {
  const bool by_value = Planted("SparseDimsWithoutHeight");
  if (by_value) out->Resize(x.value().dims());
  T* values = dev_ctx.template Alloc<T>(out);
  std::fill_n(values, out->numel(), T(0));
  for (int64_t i = 0; i < x.value().numel(); ++i) {
    const int64_t width = x.value().numel() / x.rows().size();
    const int64_t at = x.rows()[i / width] * width + i % width;
    if (at < out->numel()) values[at] += x.value().data<T>()[i];
  }
}

phi::KernelSignature ChopMapping(const phi::ArgumentMappingContext&) { return {"chop", {"X"}, {"axis", "sizes"}, {"Out"}}; }

phi::KernelSignature AddAxesMapping(const phi::ArgumentMappingContext& ctx) {
  return {"add_axes", {"X"}, {ctx.HasInput("Axes") ? "Axes" : "axes"}, {"Out"}};
}

phi::KernelSignature RepeatRowsMapping(const phi::ArgumentMappingContext& ctx) {
  if (!ctx.IsForInferShape()) return {"repeat_rows", {"X", "Times"}, {"times"}, {"Out"}};
  const bool as_for_values = Planted("OneMappingForShapesAndValues") && ctx.HasInput("Times") && !ctx.IsRuntime();
  return {"repeat_rows", {"X"}, {as_for_values ? "Times" : "times"}, {"Out"}};
}

phi::KernelSignature DensifyMapping(const phi::ArgumentMappingContext&) { return {"densify", {"X"}, {}, {"Out"}}; }

}  // namespace hazards

PD_REGISTER_KERNEL(chop, CPU, ALL_LAYOUT, hazards::ChopKernel, float) {}
PD_REGISTER_KERNEL(add_axes, CPU, ALL_LAYOUT, hazards::AddAxesKernel, float) {}
PD_REGISTER_KERNEL(repeat_rows, CPU, ALL_LAYOUT, hazards::RepeatRowsKernel, float) {
  if (!hazards::Planted("IntegerDeclaredAsFloat")) kernel->InputAt(1).SetDataType(phi::DataType::INT32);
}
PD_REGISTER_KERNEL(densify, CPU, ALL_LAYOUT, hazards::DensifyKernel, float) {}
PD_REGISTER_INFER_META_FN(chop, hazards::ChopInferMeta);
PD_REGISTER_INFER_META_FN(add_axes, hazards::AddAxesInferMeta);
PD_REGISTER_INFER_META_FN(repeat_rows, hazards::RepeatRowsInferMeta);
PD_REGISTER_INFER_META_FN(densify, hazards::DensifyInferMeta);
PD_REGISTER_ARG_MAPPING_FN(chop, hazards::ChopMapping);
PD_REGISTER_ARG_MAPPING_FN(add_axes, hazards::AddAxesMapping);
PD_REGISTER_ARG_MAPPING_FN(repeat_rows, hazards::RepeatRowsMapping);
PD_REGISTER_ARG_MAPPING_FN(densify, hazards::DensifyMapping);
