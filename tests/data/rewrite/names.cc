// Each line says what it must become, or why it must stay.
#include "paddle/fluid/framework/op_registry.h"
#include "paddle/fluid/framework/lod_tensor.h"  // goes
#include "paddle/fluid/platform/for_range.h"  // becomes: paddle/phi/kernels/funcs/for_range.h
#include "shared.h"

namespace mine {
struct Tensor {
  int type() const { return 1; }
};
inline int make_ddim(int rank) { return rank; }
int LookAlikes(const Tensor& own) { return make_ddim(own.type()); }  // same
}  // namespace mine

namespace fw = paddle::framework;
namespace plat = paddle::platform;

namespace paddle {
namespace operators {

using Tensor = framework::Tensor;  // goes
using framework::slice_ddim;  // goes
using Shape = fw::DDim;  // becomes: using Shape = common::DDim;

int64_t ThroughAliases(const Tensor& x) {  // becomes: (const phi::DenseTensor& x)
  Shape inner = slice_ddim(x.dims(), 1, 2);  // becomes: Shape inner = common::slice_ddim(x.dims(), 1, 2);
  return fw::product(inner);  // becomes: return common::product(inner);
}

int64_t Unqualified(const fw::LoDTensor& x) {  // becomes: (const phi::DenseTensor& x)
  using namespace framework;
  return make_ddim({1, 2}).size() + flatten_to_1d(x.dims())[0];  // becomes: common::make_ddim({1, 2}).size() + common::flatten_to_1d(x.dims())[0];
}

void InMacroArguments(const Tensor& x) {
  PADDLE_ENFORCE_EQ(plat::is_cpu_place(x.place()), true,  // becomes: (x.place().GetType() == phi::AllocationType::CPU, true,
                    plat::errors::Unimplemented("CPU only"));  // becomes: common::errors::Unimplemented("CPU only")
}

template <typename Context, typename T>
void InTemplates(const Context& context, Tensor* out) {  // becomes: phi::DenseTensor* out
  auto flat = framework::EigenVector<T>::Flatten(*out);  // becomes: phi::EigenVector<T>::Flatten(*out)
  platform::ForRange<Context>(context, 1)([&](size_t i) { flat(i) = T(); });  // becomes: phi::funcs::ForRange<Context>(context, 1)
}
template void InTemplates<plat::CPUDeviceContext, float>(const plat::CPUDeviceContext&, Tensor*);  // becomes: <phi::CPUContext, float>(const phi::CPUContext&, phi::DenseTensor*);
template void InTemplates<plat::CPUDeviceContext, plat::float16>(const plat::CPUDeviceContext&, Tensor*);  // becomes: <phi::CPUContext, phi::dtype::float16>(const

int Kept() {
  const auto a = fw::make_ddim({1});  // fluid2phi: keep  // stays: opted-out
  // fluid2phi: keep-next-line
  const auto b = fw::make_ddim({2});  // stays: opted-out
  return a.size() + b.size() + Rank<int>(fw::make_ddim({3}));  // becomes: Rank<int>(common::make_ddim({3}))
}

int FromAttribute(const fw::Attribute& value) { return BOOST_GET_CONST(int, value); }  // becomes: PADDLE_GET_CONST(int, value)

#ifdef MY_FEATURE
int Unseen() { return fw::make_ddim({1}).size(); }  // stays: branch-not-parsed
#endif

#ifdef PADDLE_WITH_CUDA
int Stream(const plat::CUDADeviceContext& context) { return context.GetSMCount(); }  // becomes: (const phi::GPUContext& context)
#else
int Stream(const plat::CPUPlace& place) { return place.GetDeviceId(); }  // becomes: (const phi::CPUPlace& place)
#endif

}  // namespace operators
}  // namespace paddle
