// A new tensor whose shape may be read gets fluid's, and an enum may be a
// template's parameter.
// RUN: rewrite .
#include "paddle/fluid/framework/op_registry.h"

namespace fw = paddle::framework;

int Ranks(bool has_shape, int count) {
  fw::Tensor maybe;
  if (has_shape) maybe.Resize({2, 3});
  std::vector<fw::Tensor> list(count);
  return maybe.dims().size() + list[0].dims().size();
}

template <typename T>
void Shape(T* tensor) { tensor->Resize({4}); }
template <typename T>
int Shaped() {
  fw::Tensor sure;
  Shape<fw::Tensor>(&sure);
  return sure.dims().size() + sizeof(T);
}
template int Shaped<float>();

template <fw::DataLayout layout>
int ChannelAxis() { return layout == fw::DataLayout::kNCHW ? 1 : 3; }
int Axis() { return ChannelAxis<fw::DataLayout::kNHWC>(); }

#define PRINT_RANK()  \
  fw::Tensor spare;   \
  VLOG(1) << spare.dims().size();
void Print() { PRINT_RANK() }
