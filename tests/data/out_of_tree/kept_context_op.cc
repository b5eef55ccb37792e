// A library that keeps the context for the length of a call, under its own tensor class.
#include "ops.h"
#include "paddle/fluid/platform/profiler.h"
#include "paddle/fluid/platform/timer.h"
#include "paddle/fluid/string/string_helper.h"

namespace acme {

class Session {
 public:
  template <typename Work>
  static void Run(const fw::ExecutionContext* ctx, Work work) {
    const fw::ExecutionContext* outer = current_;
    current_ = ctx;
    work();
    current_ = outer;
  }
  static const fw::ExecutionContext* current() { return current_; }

 private:
  static inline thread_local const fw::ExecutionContext* current_ = nullptr;
};

template <typename T>
class Buffer {
 public:
  explicit Buffer(int64_t size) {
    Session::current()->device_context<plat::CPUDeviceContext>().Wait();
    values_ = tensor_.mutable_data<T>({size}, Session::current()->GetPlace());
  }
  T& operator[](int64_t i) { return values_[i]; }

 private:
  Tensor tensor_;
  T* values_;
};

template <typename T>
struct SessionKernel : fw::OpKernel<T> {
  void Compute(const fw::ExecutionContext& ctx) const override {
    Session::Run(&ctx, [&] { Work(ctx); });
  }
  virtual void Work(const fw::ExecutionContext& ctx) const = 0;
};

template <typename T>
struct Mirror : SessionKernel<T> {
  void Work(const fw::ExecutionContext& ctx) const override {
    auto* x = ctx.Input<Tensor>("X");
    const int64_t size = x->numel();
    Buffer<T> buffer(size);
    for (int64_t i = 0; i < size; ++i) buffer[size - 1 - i] = x->data<T>()[i];
    T* out = ctx.Output<Tensor>("Out")->mutable_data<T>(Session::current()->GetPlace());
    for (int64_t i = 0; i < size; ++i) out[i] = buffer[i] * boost::get<float>(ctx.Attrs().at("gain"));
  }
};

class Reader {
 public:
  explicit Reader(const fw::ExecutionContext* ctx) : ctx_(ctx) {}
  const Tensor& x() const { return *ctx_->Input<Tensor>("X"); }
  int shift() const { return BOOST_GET_CONST(int, ctx_->GetAttr("shift")); }

 private:
  const fw::ExecutionContext* ctx_;
};

template <typename T>
struct Words : SessionKernel<T> {
  void Work(const fw::ExecutionContext& ctx) const override {
    plat::RecordEvent event("words");
    plat::Timer timer;
    timer.Start();
    const auto reader = std::make_shared<Reader>(&ctx);
    const size_t words = paddle::string::split_string(paddle::string::format_string("%d and  more", reader->shift())).size();
    const bool is_float = fw::ToDataType(typeid(T)) == fw::DataTypeTrait<float>::DataType();
    T* out = ctx.Output<Tensor>("Out")->mutable_data<T>(ctx.GetPlace());
    timer.Pause();
    for (int64_t i = 0; i < reader->x().numel(); ++i) out[i] = reader->x().data<T>()[i] + words + timer.Count() + is_float + Halved(reader->shift());
  }
  int Halved(int value) const;
};

}  // namespace acme

// No header declares these. launchers.cc has them.
extern "C" int halved(int value);
template <typename T>
T negated(T value);

template <typename T>
int acme::Words<T>::Halved(int value) const { return negated(halved(value)); }

REGISTER_OPERATOR(mirror, SameShapeOp, GainMaker);
REGISTER_OP_CPU_KERNEL(mirror, acme::Mirror<float>, acme::Mirror<double>);
REGISTER_OPERATOR(words, SameShapeOp, ShiftMaker);
REGISTER_OP_CPU_KERNEL(words, acme::Words<float>, acme::Words<double>);
