#include "funcs/concat.h"

#include "funcs/shapes.h"

namespace fluid2phi::kernels {
namespace {

namespace errors = common::errors;
using Tensors = std::vector<const phi::DenseTensor*>;

// Calls visit(i, part) with the part of `whole` that belongs to x[i].
template <typename Visit>
void VisitParts(const Tensors& x, const View& whole, int axis, Visit visit) {
  int64_t start = 0;
  for (size_t i = 0; i < x.size(); ++i) {
    View part = whole;
    part.data += start * whole.strides[axis];
    part.dims[axis] = x[i]->dims().at(axis);
    start += part.dims[axis];
    PADDLE_ENFORCE(
        part.shape() == x[i]->dims() && start <= whole.dims[axis] &&
            (i + 1 < x.size() || start == whole.dims[axis]),
        errors::InvalidArgument("The inputs of concat do not make up shape %s.",
                                whole.shape().to_str()));
    visit(i, part);
  }
}

// Joining rows joins their sequences.
phi::LoD JoinedLod(const Tensors& x) {
  phi::LoD joined(x.front()->NumLevels(), {0});
  for (const phi::DenseTensor* tensor : x) {
    if (tensor->lod().empty()) return x.front()->lod();
    PADDLE_ENFORCE_EQ(
        tensor->NumLevels(), joined.size(),
        errors::InvalidArgument("The inputs of concat differ in LoD levels."));
    for (size_t level = 0; level < joined.size(); ++level) {
      const size_t before = joined[level].back();
      for (size_t i = 1; i < tensor->lod()[level].size(); ++i)
        joined[level].push_back(before + tensor->lod()[level][i]);
    }
  }
  return joined;
}

}  // namespace

void Concat(const Engine& engine, const Tensors& x, int64_t axis,
            phi::DenseTensor* out) {
  const View whole = Allocated(engine, out);
  const int joined = AxisIn(axis, whole.rank);
  if (joined == 0 && !x.front()->lod().empty()) out->set_lod(JoinedLod(x));
  VisitParts(x, whole, joined, [&](size_t i, const View& part) {
    engine.Assign(part, ViewOf(*x[i]));
  });
}

void ConcatGrad(const Engine& engine, const Tensors& x,
                const phi::DenseTensor& out_grad, int64_t axis,
                const std::vector<phi::DenseTensor*>& x_grad) {
  const View whole = ViewOf(out_grad);
  VisitParts(x, whole, AxisIn(axis, whole.rank),
             [&](size_t i, const View& part) {
               if (x_grad.at(i) == nullptr) return;
               x_grad[i]->set_type(whole.dtype);
               engine.Assign(Allocated(engine, x_grad[i]), part);
             });
}

}  // namespace fluid2phi::kernels
