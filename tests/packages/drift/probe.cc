// Prints what ports count on. It is built against our phi and against the
// wheel's, and must print the same.
#include <iostream>
#include <sstream>

#include "paddle/phi/backends/context_pool.h"
#include "paddle/phi/backends/cpu/cpu_context.h"
#include "paddle/phi/common/backend.h"
#include "paddle/phi/common/bfloat16.h"
#include "paddle/phi/common/complex.h"
#include "paddle/phi/common/float16.h"
#include "paddle/phi/common/int_array.h"
#include "paddle/phi/common/scalar.h"
#include "paddle/phi/core/dense_tensor.h"
#include "paddle/phi/core/meta_tensor.h"
#include "paddle/phi/core/tensor_utils.h"
#include "paddle/phi/core/utils/data_type.h"

namespace {

#define SHOW(...) \
  std::cout << "probe: " #__VA_ARGS__ " = " << (__VA_ARGS__) << '\n'

template <typename... Enum>
std::string Numbers(Enum... values) {
  std::ostringstream text;
  ((text << static_cast<int>(values) << ' '), ...);
  return text.str();
}

template <typename Action>
bool Throws(Action action) {
  try {
    action();
  } catch (const std::exception&) {
    return true;
  }
  return false;
}

void ShowEnums() {
  using T = phi::DataType;
  for (const T dtype :
       {T::BOOL, T::UINT8, T::INT8, T::INT16, T::INT32, T::INT64, T::FLOAT16,
        T::BFLOAT16, T::FLOAT32, T::FLOAT64, T::COMPLEX64, T::COMPLEX128}) {
    SHOW(phi::DataTypeToString(dtype) + " " +
         Numbers(dtype, phi::SizeOf(dtype), phi::TransToProtoVarType(dtype)));
  }
  SHOW(Numbers(T::UNDEFINED, phi::TransToPhiDataType(5)));
  using L = phi::DataLayout;
  SHOW(Numbers(L::ANY, L::NHWC, L::NCHW, L::NCDHW, L::NDHWC, L::ALL_LAYOUT));
  SHOW(Numbers(common::StringToDataLayout("AnyLayout")));
  using B = phi::Backend;
  SHOW(Numbers(B::UNDEFINED, B::CPU, B::GPU, B::ALL_BACKEND));
  using A = phi::AllocationType;
  SHOW(Numbers(A::UNDEFINED, A::CPU, A::GPU, A::GPUPINNED, A::CUSTOM));
  using E = common::ErrorCode;
  SHOW(Numbers(E::INVALID_ARGUMENT, E::NOT_FOUND, E::OUT_OF_RANGE,
               E::PRECONDITION_NOT_MET, E::UNIMPLEMENTED, E::EXTERNAL));
}

void ShowNumbers() {
  for (const float value : {0.1f, -1.0007f, 3e-6f, 65519.0f, 1e9f})
    SHOW(phi::dtype::float16(value).x);
  SHOW(phi::dtype::bfloat16(-1.5f).x);
  SHOW(phi::dtype::bfloat16(0.1f).x);
  using Complex = phi::dtype::complex<float>;
  SHOW((Complex(1, 2) * Complex(3, -4)).imag);
  SHOW((Complex(4, 2) / Complex(0, 2)).imag);
  SHOW(phi::Scalar(2.75).to<int>());
  SHOW(phi::Scalar((int64_t{1} << 53) + 1).to<int64_t>());
  SHOW(phi::IntArray(std::vector<int>{3, -1}).GetData().back());
}

void ShowShapes() {
  const phi::DDim dims = common::make_ddim({2, 3, 4});
  SHOW(dims);
  SHOW(phi::DDim().size());
  SHOW(common::product(dims));
  SHOW(common::stride(dims));
  SHOW(common::stride_numel(dims));
  SHOW(common::slice_ddim(dims, 1, 3));
  SHOW(common::flatten_to_2d(dims, 2));
  SHOW(Throws([&] { return dims.at(3); }));
}

void ShowTensors() {
  const auto& dev_ctx = static_cast<const phi::CPUContext&>(
      *phi::DeviceContextPool::Instance().Get(phi::CPUPlace()));
  phi::DenseTensor tensor;
  SHOW(Numbers(tensor.dtype(), tensor.layout(), tensor.initialized()));
  SHOW(Throws([&] { return tensor.data<float>(); }));
  const int* memory = dev_ctx.Alloc<int>(&tensor.Resize({4, 2}));
  tensor.set_lod({{0, 1, 4}});
  tensor.set_layout(phi::DataLayout::NHWC);
  SHOW(Throws([&] { return tensor.data<float>(); }));
  SHOW(dev_ctx.Alloc<int>(&tensor) == memory);
  SHOW(tensor.Slice(1, 3).data<int>() - memory);
  SHOW(tensor.Slice(1, 3).dims());

  const auto describe = [](const phi::DenseTensor& each) {
    return Numbers(each.numel(), each.dtype(), each.layout(),
                   each.lod().size());
  };
  phi::DenseTensor shared;
  SHOW(describe(shared.ShareDataWith(tensor)));
  phi::DenseTensor copied;
  phi::Copy(dev_ctx, tensor, phi::CPUPlace(), true, &copied);
  SHOW(describe(copied));
  phi::DenseTensor inferred;
  phi::MetaTensor meta(&inferred);
  meta.share_dims(phi::MetaTensor(&tensor));
  meta.share_lod(phi::MetaTensor(&tensor));
  SHOW(describe(inferred));
  meta.share_meta(phi::MetaTensor(&tensor));
  SHOW(describe(inferred));
  SHOW(Numbers(phi::MetaTensor().initialized(), phi::MetaConfig().is_runtime));
}

}  // namespace

extern "C" void Probe() {
  ShowEnums();
  ShowNumbers();
  ShowShapes();
  ShowTensors();
  std::cout.flush();
}
