// fluid's functions of a LoD.
#include "ops.h"

template <typename T>
struct SubLodKernel : fw::OpKernel<T> {
  void Compute(const fw::ExecutionContext& ctx) const override {
    const size_t first = ctx.Attr<int>("shift") & 1;
    const fw::LoD lod = fw::ConvertToOffsetBasedLoD({{2, 1}, {1, 3, 2}});
    const auto part = fw::GetSubLoDAndAbsoluteOffset(lod, first, 2, 0);
    const T summary = fw::LoDToString(part.first).size() + 100 * part.second.first + 1000 * fw::CheckLoD(lod, 6 - first);
    auto* out = ctx.Output<Tensor>("Out");
    std::fill_n(out->mutable_data<T>(ctx.GetPlace()), out->numel(), summary);
  }
};

REGISTER_OPERATOR(sub_lod, SameShapeOp, ShiftMaker);
REGISTER_OP_CPU_KERNEL(sub_lod, SubLodKernel<float>);
