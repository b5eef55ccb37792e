#include "fluid2phi/autograd.h"

#include <algorithm>
#include <atomic>
#include <map>

#include "fluid2phi/internal/arithmetic_kind.h"
#include "paddle/phi/api/include/api.h"
#include "recording.h"

namespace fluid2phi {
namespace {

namespace errors = common::errors;
using paddle::Tensor;

// A recorded call, or a leaf. It holds no tensor that holds a node, so there
// are no cycles.
struct Node {
  Node(const Tensor& tensor) : dtype(tensor.dtype()), place(tensor.place()) {}
  Node(const Node&) = delete;

  // In a loop, since a long chain would overflow the stack.
  ~Node() {
    while (!sources.empty()) {
      const std::shared_ptr<Node> source = std::move(sources.back());
      sources.pop_back();
      if (source.use_count() != 1) continue;
      std::move(source->sources.begin(), source->sources.end(),
                std::back_inserter(sources));
      source->sources.clear();
    }
  }

  bool is_leaf() const { return call.operation == nullptr; }

  static inline std::atomic<uint64_t> count = 0;
  // Larger than that of each source.
  const uint64_t order = ++count;
  const phi::DataType dtype;
  const phi::Place place;

  OpCall call{};
  Tensor out;
  // By input; null where no gradient is wanted.
  std::vector<std::shared_ptr<Node>> sources;
  // What the gradients will read, each with its in-place version.
  std::vector<std::pair<Tensor, uint32_t>> needed;

  Tensor leaf_grad;
};

struct AutogradMeta : paddle::AbstractAutogradMeta {
  // Null if the tensor stops gradients.
  std::shared_ptr<Node> node;
};

std::shared_ptr<Node>& NodeOf(const Tensor& tensor) {
  DenseOf(tensor);
  return static_cast<AutogradMeta*>(tensor.get_autograd_meta())->node;
}

bool IsDifferentiable(phi::DataType dtype) {
  return internal::IsFloatingPoint(dtype) && dtype != phi::DataType::BFLOAT16;
}

Tensor ShapeAlone(const Tensor& tensor) {
  return TensorOf(phi::DenseTensor(nullptr, DenseOf(tensor).meta()));
}

void KeepForGradients(OpCall&& call, const Tensor& out, Node* node) {
  const Operation& operation = *call.operation;
  const int may_read = operation.reads[0] | operation.reads[1];
  int reads = 0;
  for (size_t i = 0; i < std::min<size_t>(node->sources.size(), 2); ++i)
    reads |= node->sources[i] ? operation.reads[i] : 0;

  const auto keep = [&](const Tensor& tensor, int role) {
    Tensor kept = (may_read & role) != 0 ? Detach(tensor) : ShapeAlone(tensor);
    if ((reads & role) != 0)
      node->needed.emplace_back(kept, kept.current_inplace_version());
    return kept;
  };
  node->out = keep(out, Operation::kOut);
  for (size_t i = 0; i < call.inputs.size(); ++i) {
    call.inputs[i] =
        keep(call.inputs[i], i >= operation.list_from ? Operation::kList
                             : i == 0                 ? Operation::kX
                                                      : Operation::kY);
  }
  node->call = std::move(call);
}

// Gradients that wait at their nodes, the newest node first.
class PendingGradients {
 public:
  void Add(const std::shared_ptr<Node>& node, Tensor grad) {
    if (grad.dtype() != node->dtype) grad = paddle::cast(grad, node->dtype);
    if (grad.place() != node->place)
      grad = grad.copy_to(node->place, /*blocking=*/true);
    const auto [entry, is_new] = by_order_.try_emplace(node->order, node, grad);
    if (!is_new) entry->second.second = paddle::add(entry->second.second, grad);
  }

  bool empty() const { return by_order_.empty(); }
  std::pair<std::shared_ptr<Node>, Tensor> TakeNewest() {
    return std::move(by_order_.extract(std::prev(by_order_.end())).mapped());
  }

 private:
  std::map<uint64_t, std::pair<std::shared_ptr<Node>, Tensor>> by_order_;
};

void PassBack(const Node& node, const Tensor& grad, PendingGradients* pending) {
  for (const auto& [tensor, version] : node.needed) {
    PADDLE_ENFORCE(tensor.current_inplace_version() == version,
                   errors::PreconditionNotMet(
                       "The gradient of %s needs a tensor that has since been "
                       "written in place: its version was %d, and is %d.",
                       node.call.operation->kernel, version,
                       tensor.current_inplace_version()));
  }
  GradientRequest request{node.call, node.out, grad};
  for (const auto& source : node.sources)
    request.wanted.push_back(source != nullptr);
  const Tensors grads = node.call.operation->gradient(request);
  for (size_t i = 0; i < grads.size(); ++i) {
    if (request.wanted[i]) pending->Add(node.sources[i], grads[i]);
  }
}

}  // namespace

std::shared_ptr<paddle::AbstractAutogradMeta> NewAutogradMeta() {
  return std::make_shared<AutogradMeta>();
}

void Record(OpCall&& call, const Tensor& out) {
  if (call.operation->gradient == nullptr ||
      std::all_of(call.inputs.begin(), call.inputs.end(), StopsGradient) ||
      !IsDifferentiable(out.dtype()))
    return;
  auto node = std::make_shared<Node>(out);
  for (const Tensor& input : call.inputs)
    node->sources.push_back(NodeOf(input));
  KeepForGradients(std::move(call), out, node.get());
  NodeOf(out) = std::move(node);
}

bool StopsGradient(const Tensor& tensor) { return NodeOf(tensor) == nullptr; }

void SetStopGradient(const Tensor& tensor, bool stop) {
  if (stop == StopsGradient(tensor)) return;
  PADDLE_ENFORCE(
      stop || IsDifferentiable(tensor.dtype()),
      errors::Unimplemented(
          "Only float16, float32 and float64 tensors have gradients, not %s.",
          tensor.dtype()));
  NodeOf(tensor) = stop ? nullptr : std::make_shared<Node>(tensor);
}

bool IsLeaf(const Tensor& tensor) {
  return StopsGradient(tensor) || NodeOf(tensor)->is_leaf();
}

Tensor Detach(const Tensor& tensor) { return TensorOf(DataOf(tensor)); }

void Backward(const Tensor& tensor, const Tensor& grad) {
  PADDLE_ENFORCE(
      !StopsGradient(tensor),
      errors::PreconditionNotMet("The tensor has no gradient: nothing that "
                                 "needs one went into it in eager mode."));
  PADDLE_ENFORCE(
      !grad.defined() || grad.dims() == tensor.dims(),
      errors::InvalidArgument("The gradient has shape %s, but the tensor %s.",
                              grad.dims().to_str(), tensor.dims().to_str()));
  PendingGradients pending;
  // A copy, as it may become a leaf's own.
  pending.Add(NodeOf(tensor),
              grad.defined() ? paddle::cast(grad, tensor.dtype())
                             : paddle::full(tensor.shape(), 1, tensor.dtype(),
                                            tensor.place()));

  std::vector<std::pair<std::shared_ptr<Node>, Tensor>> leaves;
  while (!pending.empty()) {
    const auto [node, arrived] = pending.TakeNewest();
    if (node->is_leaf()) {
      leaves.emplace_back(node, node->leaf_grad.defined()
                                    ? paddle::add(node->leaf_grad, arrived)
                                    : arrived);
    } else {
      PassBack(*node, arrived, &pending);
    }
  }
  for (const auto& [leaf, total] : leaves) leaf->leaf_grad = total;
}

// Detached, so that the leaf never holds a node.
Tensor GradOf(const Tensor& leaf) {
  return StopsGradient(leaf) || !NodeOf(leaf)->leaf_grad.defined()
             ? Tensor()
             : Detach(NodeOf(leaf)->leaf_grad);
}

void ClearGrad(const Tensor& leaf) {
  if (!StopsGradient(leaf)) NodeOf(leaf)->leaf_grad = Tensor();
}

void CheckWritable(const Tensor& tensor) {
  PADDLE_ENFORCE(StopsGradient(tensor) || !IsLeaf(tensor),
                 errors::InvalidArgument(
                     "A leaf tensor that needs a gradient cannot be written in "
                     "place. To update it, write to its detach()."));
}

}  // namespace fluid2phi
