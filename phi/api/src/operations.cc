// Each operation of paddle::Tensor, with its gradient.
#include "operations.h"

#include <algorithm>
#include <numeric>

#include "paddle/phi/api/include/api.h"
#include "paddle/phi/backends/cpu/cpu_context.h"
#include "paddle/phi/core/infermeta_utils.h"
#include "paddle/phi/infermeta/binary.h"
#include "run_kernel.h"

namespace fluid2phi::operations {
namespace {

using paddle::Tensor;
using Attributes = std::vector<phi::Attribute>;
using Request = GradientRequest;

// As NumPy and Paddle 3 have it, without the axis of size 1 that the operator
// keeps.
void TensorDotInferMeta(const phi::MetaTensor& x, const phi::MetaTensor& y,
                        phi::MetaTensor* out) {
  phi::DotInferMeta(x, y, out);
  out->set_dims(slice_ddim(out->dims(), 0, out->dims().size() - 1));
}
PD_REGISTER_INFER_META_FN(tensor_dot, TensorDotInferMeta);

Tensors RunGradKernel(const Request& request, const char* kernel,
                      Tensors inputs, Attributes attrs) {
  const Operation operation{kernel};
  return RunKernel({&operation, std::move(inputs), std::move(attrs),
                    request.out_grad.place()},
                   request.wanted);
}

Tensors OfBothInputs(const Request& request, const char* kernel,
                     Attributes attrs) {
  return RunGradKernel(
      request, kernel,
      {request.call.inputs[0], request.call.inputs[1], request.out_grad},
      std::move(attrs));
}

constexpr int kAlignEnds = -1;

Tensors AddGradient(const Request& request) {
  return OfBothInputs(request, "add_grad", {kAlignEnds});
}
Tensors SubtractGradient(const Request& request) {
  return OfBothInputs(request, "subtract_grad", {kAlignEnds});
}
Tensors MultiplyGradient(const Request& request) {
  return OfBothInputs(request, "multiply_grad", {kAlignEnds});
}
Tensors DotGradient(const Request& request) {
  return OfBothInputs(request, "dot_grad", {});
}
Tensors MatmulGradient(const Request& request) {
  return OfBothInputs(request, "matmul_grad", request.call.attrs);
}

Tensors DivideGradient(const Request& request) {
  return RunGradKernel(request, "divide_grad",
                       {request.call.inputs[0], request.call.inputs[1],
                        request.out, request.out_grad},
                       {kAlignEnds});
}

Tensors ExpGradient(const Request& request) {
  return RunGradKernel(request, "exp_grad", {request.out, request.out_grad},
                       {});
}

Tensors SignGradient(const Request& request) {
  const Tensor& grad = request.out_grad;
  return {paddle::full(grad.shape(), 0, grad.dtype(), grad.place())};
}

// Backward() casts each gradient to its input's type.
Tensors CastGradient(const Request& request) { return {request.out_grad}; }

Tensors ScaleGradient(const Request& request) {
  return {paddle::scale(request.out_grad,
                        std::get<phi::Scalar>(request.call.attrs[0]))};
}

Tensors ReshapeGradient(const Request& request) {
  return RunGradKernel(request, "reshape_grad",
                       {request.call.inputs[0], request.out_grad}, {});
}

Tensors SumGradient(const Request& request) {
  const Attributes& attrs = request.call.attrs;
  return RunGradKernel(request, "sum_grad",
                       {request.call.inputs[0], request.out_grad},
                       {attrs[0], attrs[2], /*reduce_all=*/false});
}

Tensors ConcatGradient(const Request& request) {
  const int64_t rank = request.out_grad.dims().size();
  const int64_t axis =
      (std::get<phi::Scalar>(request.call.attrs[0]).to<int64_t>() + rank) %
      rank;
  const std::vector<int64_t> none;
  Tensors grads;
  int64_t start = 0;
  for (const Tensor& input : request.call.inputs) {
    const int64_t end = start + input.dims()[axis];
    const Attributes part = {phi::IntArray{start},
                             phi::IntArray{end},
                             phi::IntArray{1},
                             std::vector<int64_t>{axis},
                             none,
                             none,
                             none,
                             0};
    grads.push_back(request.wanted[grads.size()]
                        ? RunKernel({&indexed_get, {request.out_grad}, part})
                        : Tensor());
    start = end;
  }
  return grads;
}

// The index of a recorded read or write, to be used on other tensors.
class RecordedIndex {
 public:
  explicit RecordedIndex(const OpCall& call) : attrs_(call.attrs) {
    const size_t list_from = call.operation->list_from;
    if (list_from != Operation::kNoList) {
      indices_.assign(call.inputs.begin() + list_from, call.inputs.end());
    } else {
      attrs_.resize(kSliceAttributes);
      attrs_.insert(attrs_.end(), {std::vector<int64_t>(), 0});
    }
  }

  Tensor Apply(const Operation& operation, Tensors inputs,
               const phi::Place& place) const {
    inputs.insert(inputs.end(), indices_.begin(), indices_.end());
    return RunKernel({&operation, std::move(inputs), attrs_, place});
  }
  Tensor Read(const Tensor& x) const {
    return Apply(indexed_get, {x}, x.place());
  }
  Tensor Written(const Tensor& x, const Tensor& value) const {
    return Apply(indexed_put, {x, value}, x.place());
  }
  bool MayRepeat() const {
    return std::any_of(indices_.begin(), indices_.end(),
                       [](const Tensor& index) {
                         return index.dtype() != phi::DataType::BOOL;
                       });
  }

 private:
  Attributes attrs_;
  Tensors indices_;
};

Tensors ReadGradient(const Request& request) {
  const Operation scatter{"indexed_get_grad", nullptr, {}, 2};
  Tensors grads(request.wanted.size());
  grads[0] = RecordedIndex(request.call)
                 .Apply(scatter, {request.call.inputs[0], request.out_grad},
                        request.out_grad.place());
  return grads;
}

// True for each written element that no later one replaced.
Tensor Survivors(const RecordedIndex& index, const Tensor& x,
                 const phi::DDim& written) {
  phi::DenseTensor numbers;
  auto* first = phi::CPUContext().Alloc<int64_t>(&numbers.Resize(written));
  std::iota(first, first + numbers.numel(), 0);
  const Tensor owners =
      index.Written(paddle::full(x.shape(), 0, phi::DataType::INT64, x.place()),
                    TensorOf(numbers));
  return paddle::equal(index.Read(owners), TensorOf(numbers));
}

Tensors WriteGradient(const Request& request) {
  const RecordedIndex index(request.call);
  const Tensor& grad = request.out_grad;
  Tensors grads(request.wanted.size());
  if (request.wanted[0])
    grads[0] = index.Written(grad, paddle::full({}, 0, grad.dtype()));
  if (grads.size() < 2 || !request.wanted[1]) return grads;

  Tensor part = index.Read(grad);
  if (index.MayRepeat())
    part = paddle::multiply(
        part, paddle::cast(Survivors(index, grad, part.dims()), part.dtype()));
  // The value was broadcast just as if it had been added.
  const Operation add_grad{"add_grad"};
  grads[1] = RunKernel({&add_grad,
                        {part, request.call.inputs[1], part},
                        {kAlignEnds},
                        grad.place()},
                       {false, true})[1];
  return grads;
}

constexpr int kX = Operation::kX;
constexpr int kY = Operation::kY;
constexpr int kOut = Operation::kOut;
constexpr int kList = Operation::kList;
constexpr size_t kNoList = Operation::kNoList;

}  // namespace

const Operation add{"add", AddGradient};
const Operation subtract{"subtract", SubtractGradient};
const Operation multiply{"multiply", MultiplyGradient, {kY, kX}};
const Operation divide{"divide", DivideGradient, {kY, kY | kOut}};
const Operation dot{"dot", DotGradient, {kY, kX}, kNoList, false, "tensor_dot"};
const Operation matmul{"matmul", MatmulGradient, {kY, kX}};
const Operation exp{"exp", ExpGradient, {kOut}};
const Operation sign{"sign", SignGradient};
const Operation cast{"cast", CastGradient};
const Operation scale{"scale", ScaleGradient};
const Operation reshape{"reshape", ReshapeGradient};
const Operation flatten{"flatten", ReshapeGradient};
const Operation sum{"sum", SumGradient};
const Operation concat{"concat", ConcatGradient, {}, 0};

const Operation indexed_get{"indexed_get", ReadGradient, {kList}, 1, true};
const Operation indexed_put{
    "indexed_put", WriteGradient, {kList, kList}, 2, true};
const Operation set_value{"set_value", WriteGradient, {}, kNoList, true};
const Operation set_value_with_tensor{
    "set_value_with_tensor", WriteGradient, {}, kNoList, true};

const Operation full{"full"};
const Operation bitwise_and{"bitwise_and"};
const Operation bitwise_or{"bitwise_or"};
const Operation bitwise_xor{"bitwise_xor"};
const Operation bitwise_not{"bitwise_not"};
const Operation logical_and{"logical_and"};
const Operation logical_or{"logical_or"};
const Operation logical_xor{"logical_xor"};
const Operation logical_not{"logical_not"};
const Operation equal{"equal"};
const Operation not_equal{"not_equal"};
const Operation less_than{"less_than"};
const Operation less_equal{"less_equal"};
const Operation greater_than{"greater_than"};
const Operation greater_equal{"greater_equal"};

}  // namespace fluid2phi::operations
