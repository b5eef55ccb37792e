// Helpers and base classes that several operators share, as in a large library.
#pragma once

#include "paddle/fluid/framework/op_registry.h"
#include "paddle/fluid/memory/memcpy.h"

namespace paddle {
namespace operators {

using Tensor = framework::Tensor;

template <typename T>
struct Curve {
  using ELEMENT_TYPE = T;
  using Settings = std::vector<std::pair<const char*, float*>>;
  Settings ListSettings() { return Settings(); }
};

template <typename T>
struct Mirror : Curve<T> {
  T operator()(T x) const { return -x; }
};

template <typename T>
struct Bend : Curve<T> {
  float knee;
  float slope;
  typename Curve<T>::Settings ListSettings() { return {{"slope", &slope}, {"knee", &knee}}; }
  T operator()(T x) const { return x < knee ? x * slope : x; }
};

inline void Unpack(const framework::ExecutionContext& ctx, const Tensor** x, Tensor** out) {
  const framework::Variable* source = nullptr;
  source = ctx.InputVar("X");
  *x = &source->Get<framework::LoDTensor>();
  *out = framework::GetMutableLoDTensorOrSelectedRowsValueFromVar(ctx.OutputVar("Out"));
}

template <typename DeviceContext, typename Functor>
class CurveKernel : public framework::OpKernel<typename Functor::ELEMENT_TYPE> {
 public:
  using T = typename Functor::ELEMENT_TYPE;
  void Compute(const framework::ExecutionContext& ctx) const override {
    const Tensor* x = nullptr;
    Tensor* out = nullptr;
    Unpack(ctx, &x, &out);
    Functor curve;
    auto settings = curve.ListSettings();
    for (auto& setting : settings) *setting.second = ctx.Attr<float>(setting.first);
    std::transform(x->data<T>(), x->data<T>() + x->numel(), out->mutable_data<T>(x->dims(), ctx.GetPlace()), curve);
  }
};

template <typename DeviceContext>
struct Mover {
  template <typename T>
  void Move(const T* from, T* to, int64_t count) const;
  // Needs fluid, and no kernel calls it.
  void Trace(const framework::Scope& scope) const { scope.FindVar("trace"); }
  void TraceTwice(const framework::Scope* scope) const { Trace(*scope); }
  const DeviceContext& device;
};

template <>
template <typename T>
void Mover<platform::CPUDeviceContext>::Move(const T* from, T* to, int64_t count) const {
  auto& place = BOOST_GET_CONST(platform::CPUPlace, device.GetPlace());
  memory::Copy(place, to, place, from, count * sizeof(T));
}

template <typename DeviceContext>
inline Mover<DeviceContext> MoverFor(const framework::ExecutionContext& ctx) {
  return Mover<DeviceContext>{ctx.template device_context<DeviceContext>()};
}

template <typename DeviceContext>
inline Mover<DeviceContext> MoverFor(const DeviceContext& device) {
  return Mover<DeviceContext>{device};
}

#define MOVE_ALL(type, from, to) \
  Mover<DeviceContext>{ctx.template device_context<DeviceContext>()}.Move((from).data<type>(), (to)->data<type>(), (from).numel())

// Keeps the context, but asks it for nothing more than the device.
template <typename DeviceContext, typename T>
struct Retype {
  Retype(const Tensor* in, Tensor* out, const framework::ExecutionContext& ctx) : in(in), out(out), ctx(ctx) {}
  template <typename Result>
  void apply() const {
    Tensor staged = ctx.AllocateTmpTensor<Result, DeviceContext>(in->dims(), ctx.template device_context<DeviceContext>());
    for (int64_t i = 0; i < in->numel(); ++i) staged.data<Result>()[i] = static_cast<Result>(in->data<T>()[i] > 0 ? 1.0f : 0.0f);
    out->mutable_data<Result>(ctx.GetPlace());
    MOVE_ALL(Result, staged, out);
  }
  const Tensor* in;
  Tensor* out;
  const framework::ExecutionContext& ctx;
};

}  // namespace operators
}  // namespace paddle
