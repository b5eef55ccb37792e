// The user's rules are more rows: a name, a member, a call and a macro. The
// port carries what they bring in from a header that the source does not include.
// RUN: port . -o out --rules rules.yaml
#include "demo.h"
#include "old.h"

template <typename T>
struct Kernel : fw::OpKernel<T> {
  void Compute(const fw::ExecutionContext& ctx) const override {
    Tensor* out = ctx.Output<Tensor>("Out");
    out->mutable_data<T>(ctx.GetPlace());
    const my::Box box{my::kOldLimit + OLD_STEP};
    my::Fill<T>(box.Size(), out);
  }
};

REGISTER_DEMO(Kernel<float>);
//--- old.h
#pragma once
#include "paddle/fluid/framework/scope.h"
#include "paddle/fluid/framework/tensor.h"

#define OLD_STEP 1
#define STEP 1

namespace my {
constexpr int kOldLimit = 3;
struct Box {
  int count;
  int Size() const { return count; }
  int size() const { return count; }
};
// It needs a scope, so without its rule the kernel is refused.
template <typename T>
void Fill(int value, paddle::framework::Tensor* out) {
  paddle::framework::Scope scope;
  out->data<T>()[0] = value;
}
}  // namespace my
//--- new.h
#pragma once
#include "paddle/phi/core/dense_tensor.h"
#include "paddle/phi/core/device_context.h"

namespace my {
constexpr int kLimit = 3;
template <typename T>
void Store(const phi::DeviceContext&, phi::DenseTensor* out, int value) {
  out->data<T>()[0] = value;
}
}  // namespace my
//--- rules.yaml
version: 1
renames:
  - {from: my::kOldLimit, to: my::kLimit, include: new.h}
  - {from: OLD_STEP, to: STEP}
calls:
  - {from: my::Fill, arguments: 2, to: "my::Store$types($context, $1, $0)", include: new.h}
  - {from: my::Box::Size, arguments: 0, to: "$this.size()"}
