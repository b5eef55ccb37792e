#pragma once

#include <array>
#include <atomic>
#include <optional>
#include <string>
#include <vector>

#include "paddle/phi/api/include/tensor.h"
#include "paddle/phi/core/infermeta_utils.h"
#include "paddle/phi/core/kernel_factory.h"

namespace fluid2phi {

struct OpCall;
using Tensors = std::vector<paddle::Tensor>;

// A recorded call, on the way back.
struct GradientRequest {
  // Tensors that no gradient reads have only their shape.
  const OpCall& call;
  const paddle::Tensor& out;
  const paddle::Tensor& out_grad;
  // By input.
  std::vector<bool> wanted;
};

// A kernel, as paddle::Tensor uses it. Its InferMeta takes the first inputs,
// and of the attributes those of its types, in order.
struct Operation {
  enum Reads { kNothing = 0, kX = 1, kY = 2, kOut = 4, kList = 8 };
  static constexpr size_t kNoList = SIZE_MAX;

  std::string kernel;
  // One per input; undefined where none is wanted. Null if no gradient flows.
  Tensors (*gradient)(const GradientRequest&) = nullptr;
  // The data that the gradients of the first two inputs read.
  std::array<int, 2> reads = {};
  // The inputs from here on are one list parameter.
  size_t list_from = kNoList;
  // It runs where its first input is, wherever the others are.
  bool follows_first_input = false;
  // If not the kernel's own.
  std::string infer_meta = kernel;

  // Looked up by name at the first call.
  mutable std::atomic<const phi::KernelKeyMap*> found_kernels = nullptr;
  mutable std::atomic<const internal::BoxedInferMeta*> found_infer_meta =
      nullptr;
};

struct OpCall {
  const Operation* operation;
  Tensors inputs;
  std::vector<phi::Attribute> attrs;
  // Else they are those of the inputs.
  std::optional<phi::Place> place;
  std::optional<phi::DataType> dtype;
};

}  // namespace fluid2phi
