// Prints what ports count on. It is built against our phi, and against the
// wheel's with a package's own headers in front, and must print the same.
#include <cmath>
#include <iostream>
#include <limits>
#include <sstream>

#include "paddle/phi/backends/context_pool.h"
#include "paddle/phi/backends/cpu/cpu_context.h"
#include "paddle/phi/common/backend.h"
#include "paddle/phi/common/bfloat16.h"
#include "paddle/phi/common/complex.h"
#include "paddle/phi/common/float16.h"
#include "paddle/phi/common/int_array.h"
#include "paddle/phi/common/memory_utils.h"
#include "paddle/phi/common/scalar.h"
#include "paddle/phi/core/dense_tensor.h"
#include "paddle/phi/core/generator.h"
#include "paddle/phi/core/meta_tensor.h"
#include "paddle/phi/core/selected_rows.h"
#include "paddle/phi/core/tensor_utils.h"
#include "paddle/phi/core/utils/data_type.h"

namespace {

template <typename Compute>
void Show(const char* expression, Compute compute) {
  std::ostringstream answer;
  try {
    answer << compute();
  } catch (const std::exception&) {
    answer << "throws";
  }
  std::cout << "probe: " << expression << " = " << answer.str() << '\n'
            << std::flush;
}

#define SHOW(...) Show(#__VA_ARGS__, [&] { return (__VA_ARGS__); })

template <typename... Enum>
std::string Numbers(Enum... values) {
  std::ostringstream text;
  ((text << static_cast<int>(values) << ' '), ...);
  return text.str();
}

const phi::CPUContext& Cpu() {
  return static_cast<const phi::CPUContext&>(
      *phi::DeviceContextPool::Instance().Get(phi::CPUPlace()));
}

// Has a LoD and a layout, to show which operations pass those on.
phi::DenseTensor Sample(const phi::DDim& dims) {
  phi::DenseTensor tensor;
  Cpu().Alloc<int>(&tensor.Resize(dims));
  tensor.set_lod({{0, 1, 4}});
  tensor.set_layout(phi::DataLayout::NHWC);
  return tensor;
}

std::string Describe(const phi::DenseTensor& tensor) {
  return tensor.dims().to_str() + " " +
         Numbers(tensor.dims().size(), tensor.dtype(), tensor.layout(),
                 tensor.lod().size(), tensor.offset(), tensor.IsInitialized(),
                 tensor.initialized());
}

std::string Describe(const std::vector<phi::DenseTensor>& tensors) {
  std::string text;
  for (const phi::DenseTensor& tensor : tensors) text += Describe(tensor) + ";";
  return text;
}

// What `action` makes of `t`, which starts as that tensor.
#define SHOW_AFTER(tensor, ...)                                 \
  Show(#tensor ", " #__VA_ARGS__, [&, t = (tensor)]() mutable { \
    __VA_ARGS__;                                                \
    return Describe(t);                                         \
  })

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
  for (const char* name : {"nhwc", "NCDHW", "NDHWC", "MKLDNNLAYOUT", "ONEDNN",
                           "Undefined(AnyLayout)", "STRIDED", ""})
    SHOW(Numbers(common::StringToDataLayout(name)));
  for (const L layout : {L::ANY, L::NHWC, L::NCHW, L::NCDHW, L::ONEDNN})
    SHOW(common::DataLayoutToString(layout));
  for (const int number : {-1, 7, 17, 99})
    SHOW(Numbers(phi::TransToPhiDataType(number)));
  SHOW(phi::TransToProtoVarType(T::UNDEFINED));
  SHOW(phi::SizeOf(T::UNDEFINED));
  SHOW(Numbers(phi::ToComplexType(T::COMPLEX64)));
  SHOW(Numbers(phi::ToRealType(T::FLOAT32)));
  using B = phi::Backend;
  SHOW(Numbers(B::UNDEFINED, B::CPU, B::GPU, B::ALL_BACKEND));
  using A = phi::AllocationType;
  SHOW(Numbers(A::UNDEFINED, A::CPU, A::GPU, A::GPUPINNED, A::CUSTOM));
  using E = common::ErrorCode;
  SHOW(Numbers(E::INVALID_ARGUMENT, E::NOT_FOUND, E::OUT_OF_RANGE,
               E::PRECONDITION_NOT_MET, E::UNIMPLEMENTED, E::EXTERNAL));
}

template <typename Half>
void ShowHalfType() {
  for (const float value : {0.1f, -1.0007f, -1.5f, 3e-6f, 1e-40f, 2049.0f,
                            2051.0f, 65519.0f, 65520.0f, 1e9f, 3.4e38f})
    SHOW(Half(value).x);
  SHOW(std::isnan(static_cast<float>(Half(NAN))));
  using Limits = std::numeric_limits<Half>;
  SHOW(Limits::min().x);
  SHOW(Limits::max().x);
  SHOW(Limits::lowest().x);
  SHOW(Limits::epsilon().x);
  SHOW(Limits::infinity().x);
  SHOW(Limits::denorm_min().x);
  SHOW(Numbers(Limits::digits, Limits::digits10));
  SHOW(static_cast<bool>(Half(-0.0f)));
  SHOW(static_cast<int>(Half(-2.75f)));
}

template <typename T>
std::string Exactly(const phi::dtype::complex<T>& number) {
  std::ostringstream text;
  for (const T part : {number.real, number.imag})
    text << std::hexfloat << (std::isnan(part) ? NAN : part) << ' ';
  return text.str();
}

void ShowNumbers() {
  ShowHalfType<phi::dtype::float16>();
  ShowHalfType<phi::dtype::bfloat16>();
  using Complex = phi::dtype::complex<float>;
  for (const Complex other :
       {Complex(3, -4), Complex(0.7f, 0.1f), Complex(0, 0), Complex(1e30f, 1),
        Complex(1e-30f, 0), Complex(INFINITY, 1)}) {
    Complex number(1.1f, 2.3f);
    SHOW(Exactly(number * other));
    SHOW(Exactly(number / other));
    SHOW(Exactly(number *= other));
    SHOW(Exactly(number /= other));
  }
  SHOW(phi::Scalar(2.75).to<int>());
  SHOW(phi::Scalar((int64_t{1} << 53) + 1).to<int64_t>());
  SHOW(phi::IntArray(std::vector<int>{3, -1}).GetData().back());
}

void ShowShapes() {
  const phi::DDim dims = common::make_ddim({2, 3, 4});
  SHOW(dims);
  SHOW(phi::DDim().size());
  SHOW(common::product(phi::DDim()));
  SHOW(common::vectorize(phi::DDim()).size());
  SHOW(common::product(dims));
  SHOW(common::product(common::slice_ddim(dims, 1, 1)));
  SHOW(common::stride(dims));
  SHOW(common::stride_numel(dims));
  SHOW(common::slice_ddim(dims, 1, 3));
  SHOW(common::slice_ddim(dims, 2, 1).size());
  SHOW(common::slice_ddim(dims, 3, 1).size());
  SHOW(common::slice_ddim(dims, 1, 4));
  SHOW(common::slice_ddim(dims, -1, 2));
  for (const int axis : {-1, 0, 2, 3, 4})
    SHOW(common::flatten_to_2d(dims, axis));
  SHOW(common::flatten_to_3d(dims, 1, 2));
  SHOW(common::flatten_to_3d(dims, 2, 2));
  SHOW(common::flatten_to_3d(dims, 1, 1));
  SHOW(common::flatten_to_3d(dims, 3, 3));
  SHOW(common::make_ddim(std::vector<int>(10, 1)));
  SHOW(dims.at(3));
  SHOW(dims.transpose({2, 0, 1}));
  SHOW(dims.transpose({1, 0}));
  SHOW(dims.transpose({1, 1, 0}));
  std::vector<int> shape = {0, -1};
  SHOW(dims.reshape(shape));
  SHOW(shape.back());
}

void ShowAllocation() {
  const phi::DenseTensor fresh;
  SHOW(Describe(fresh));
  SHOW(fresh.data<float>());
  SHOW(fresh.place());
  phi::DenseTensor tensor = Sample({4, 2});
  const int* memory = tensor.data<int>();
  SHOW(tensor.data<float>() != nullptr);
  SHOW(Cpu().Alloc<int>(&tensor) == memory);
  SHOW(Cpu().Alloc<int>(&tensor.Resize({0})) == memory);
  SHOW(Sample({0, 2}).data<int>() == nullptr);
  SHOW_AFTER(fresh, Cpu().Alloc<int>(&t));
  SHOW_AFTER(fresh, Cpu().Alloc<int>(&t.Resize({0, 2})));
  SHOW_AFTER(fresh, Cpu().Alloc<int>(&t.Resize({0, 2}), 1));
  SHOW_AFTER(fresh, Cpu().HostAlloc<int>(&t.Resize({0, 2})));
  SHOW_AFTER(fresh, Cpu().HostAlloc<int>(&t.Resize({0, 2}), 1));
  SHOW_AFTER(fresh, t.mutable_data<int>({0, 2}, phi::CPUPlace()));
  SHOW_AFTER(fresh, Cpu().Alloc<int>(&t.Resize({2}), 7));
  SHOW_AFTER(fresh, Cpu().HostAlloc<int>(&t.Resize({2}), 7));
  SHOW_AFTER(fresh, t.mutable_data<int>({2}, phi::CPUPlace(), 7));
  SHOW_AFTER(fresh, Cpu().Alloc<int>(&t.Resize({-1, 2})));
  SHOW_AFTER(fresh, Cpu().Alloc<int>(&t.Resize({-1, -2})));
  SHOW_AFTER(fresh, Cpu().Alloc<int>(&t.Resize({-1, 0})));
  SHOW_AFTER(fresh, Cpu().Alloc(&t.Resize({2}), phi::DataType::UNDEFINED));
  SHOW_AFTER(fresh, t.Resize({2}).set_layout(phi::DataLayout::ANY),
             Cpu().Alloc<int>(&t));
  SHOW_AFTER(Sample({0}), Cpu().Alloc<int>(&t.Resize({2})));
  SHOW_AFTER(Sample({2}), t.clear());
  SHOW_AFTER(Sample({2}), t.Resize({1000}).check_memory_size());
  SHOW_AFTER(Sample({2}), t.Resize({-1}).check_memory_size());
  SHOW_AFTER(Sample({1000}), t.ResetHolder(Sample({1}).Holder()));
  SHOW_AFTER(Sample({2, 2}).Slice(1, 2), t.ResetHolder(Sample({8}).Holder()));
  SHOW(phi::memory_utils::Alloc(phi::CPUPlace(), 0)->ptr() == nullptr);
  SHOW(phi::memory_utils::AllocShared(phi::CPUPlace(), 0)->ptr() == nullptr);
}

void ShowViews() {
  const phi::DenseTensor fresh;
  const phi::DenseTensor tensor = Sample({4, 2});
  SHOW(tensor.Slice(1, 3).data<int>() - tensor.data<int>());
  for (const phi::DenseTensor& each :
       {tensor, Sample({1, 2}), Sample({2, 0})}) {
    for (const auto& range : std::vector<std::pair<int, int>>{
             {0, 1}, {1, 3}, {0, 0}, {1, 1}, {4, 4}, {1, 0}, {-1, 1}, {3, 5}})
      SHOW(Describe(each.Slice(range.first, range.second)));
  }
  SHOW(Describe(fresh.Slice(0, 0)));
  SHOW(Describe(tensor.Split(3, 0)));
  SHOW(Describe(tensor.Split(1, 1)));
  SHOW(Describe(tensor.Split(0, 0)));
  SHOW(Describe(tensor.Split(-1, 0)));
  SHOW(Describe(tensor.Chunk(3, 0)));
  SHOW(Describe(tensor.Chunk(2, 1)));
  SHOW(Describe(tensor.Chunk(-1, 0)));
  SHOW(Describe(phi::ReshapeToMatrix(tensor, 5)));
  SHOW(Describe(phi::ReshapeToMatrix(Sample({4, 2, 3}), 2)));
  SHOW(Describe(phi::ReshapeToMatrix(Sample({4}), 1)));

  phi::DenseTensor unknown;
  unknown.Resize({-1, 2});
  phi::DenseTensor any_layout = tensor;
  any_layout.set_layout(phi::DataLayout::ANY);
  SHOW_AFTER(fresh, t.ShareDataWith(tensor));
  SHOW_AFTER(tensor, t.ShareDataWith(fresh));
  SHOW_AFTER(tensor, t.ShareDataWith(unknown));
  SHOW_AFTER(fresh, t.ShareDataWith(any_layout));
  SHOW_AFTER(fresh, t.ShareDataWith(phi::DenseTensor(tensor).Resize({1000})));
  SHOW_AFTER(fresh, t.ShareDataNoCheckWith(tensor));
  SHOW_AFTER(tensor, t.ShareDataNoCheckWith(fresh));
  SHOW_AFTER(tensor, t.ShareDataNoCheckWith(unknown));
  SHOW_AFTER(fresh, t.ShareDataNoCheckWith(any_layout));
  SHOW_AFTER(fresh, t.ShareBufferWith(tensor.Slice(1, 2)));
  SHOW_AFTER(fresh, t.ShareBufferWith(tensor.Slice(1, 2), true));
  SHOW(tensor.NumElements());
  SHOW(tensor.NumElements(1));
  SHOW(tensor.lod_element(0, 1).second);
  SHOW(tensor.lod_element(0, 2).second);
}

void ShowCopies() {
  const phi::DenseTensor fresh;
  const phi::CPUPlace cpu;
  phi::DenseTensor any_layout = Sample({2});
  any_layout.set_layout(phi::DataLayout::ANY);
  SHOW_AFTER(fresh, phi::Copy(Cpu(), Sample({4, 2}), cpu, true, &t));
  SHOW_AFTER(fresh, phi::Copy(Cpu(), Sample({0, 2}), cpu, true, &t));
  SHOW_AFTER(fresh, phi::Copy(Cpu(), any_layout, cpu, true, &t));
  SHOW_AFTER(any_layout, phi::Copy(Cpu(), Sample({2}), cpu, true, &t));
  SHOW_AFTER(Sample({2}), phi::Copy(Cpu(), fresh, cpu, true, &t));
  SHOW_AFTER(Sample({2}), phi::Copy(Cpu(), t, cpu, true, &t));
  SHOW_AFTER(Sample({2}), phi::TensorFromVector<float>({1, 2, 3}, Cpu(), &t));
  SHOW_AFTER(fresh, phi::TensorFromVector<float>({}, Cpu(), &t));
  std::vector<int> values = {1};
  SHOW(phi::TensorToVector(Sample({0}), Cpu(), &values), values.size());
  std::vector<uint8_t> bytes = {7, 9};
  phi::DenseTensor of_bytes;
  phi::TensorFromArray(bytes.data() + 1, 1, Cpu(), &of_bytes);
  SHOW(phi::TensorToVector(of_bytes, Cpu(), &bytes), Numbers(bytes.front()));
  SHOW(Numbers(phi::GetValue<uint8_t>(&of_bytes)));
  SHOW(phi::TensorToVector(fresh, Cpu(), &values), values.size());
}

void ShowMetaTensors() {
  const phi::DenseTensor fresh;
  const phi::DenseTensor tensor = Sample({4, 2});
  const phi::MetaTensor absent;
  SHOW_AFTER(fresh, phi::MetaTensor(&t).share_dims(tensor));
  SHOW_AFTER(fresh, phi::MetaTensor(&t).share_lod(tensor));
  SHOW_AFTER(tensor, phi::MetaTensor(&t).share_lod(fresh));
  SHOW_AFTER(fresh, phi::MetaTensor(&t).share_lod(absent));
  SHOW_AFTER(fresh, phi::MetaTensor(&t).share_meta(tensor));
  SHOW(absent.dims());
  SHOW(Numbers(absent.initialized(), absent.is_same_tensor(absent),
               phi::MetaConfig().is_runtime));

  phi::SelectedRows rows({3}, 10);
  *rows.mutable_value() = Sample({1, 2});
  SHOW(phi::MetaTensor(&rows).dims());
  SHOW(phi::MetaTensor(&rows).numel());
  SHOW_AFTER(fresh, phi::MetaTensor(&t).share_dims(rows));
  phi::SelectedRows other;
  SHOW(other.GetCompleteDims());
  SHOW(phi::MetaTensor(&other).share_dims(tensor), other.height());
  SHOW(phi::MetaTensor(&other).share_dims(rows), other.value().dims());
}

void ShowTheRest() {
  SHOW(Numbers(phi::Place().GetType(), phi::Place() == phi::CPUPlace()));
  SHOW(phi::Generator(7).Random64());
  SHOW((*phi::GetCPURandomEngine(7))());
}

}  // namespace

extern "C" void Probe() {
  ShowEnums();
  ShowNumbers();
  ShowShapes();
  ShowAllocation();
  ShowViews();
  ShowCopies();
  ShowMetaTensors();
  ShowTheRest();
}
