// Renames that would compile, and then do something else.
#include "shared.h"

namespace paddle {
namespace operators {

int Levels(const framework::Tensor&) { return 0; }  // stays: changes-meaning
int Levels(const framework::LoDTensor& x) { return x.lod().size(); }  // stays: changes-meaning
int CallsAnOverload() {
  framework::LoDTensor x;  // stays: changes-meaning
  return Levels(x);
}

int AsNumber(const framework::Tensor& x) { return x.type(); }  // becomes: (const phi::DenseTensor& x) { return framework::TransToProtoVarType(x.dtype()); }

bool FromNumber(int stored) {
  const auto type = static_cast<framework::proto::VarType::Type>(stored);  // stays: changes-meaning
  return type == framework::proto::VarType::FP32;  // stays: changes-meaning
}

bool ByOrder(framework::DataLayout layout) { return layout < framework::DataLayout::kAnyLayout; }  // stays: changes-meaning

int DefaultShape() {
  framework::DDim dims;  // becomes: common::DDim dims = {0};
  std::vector<framework::DDim> list(2);  // becomes: std::vector<common::DDim> list(2, common::DDim{0});
  framework::Tensor unset;  // becomes: unset.Resize({0});
  framework::DDim pair[2];  // stays: changes-meaning
  return dims.size() + list[0].size() + pair[0].size() + unset.dims().size();
}

void KeepsItsLoD(const framework::Tensor& x, framework::Tensor* out) { *out = x; }  // becomes: phi::DenseTensor* out) { out->ShareBufferWith(x); out->Resize(x.dims()); out->set_layout(x.meta().layout); }

void TakesValues(const framework::SelectedRows& rows, framework::Tensor* out) { *out = rows.value(); }  // becomes: { out->ShareBufferWith(rows.value()); out->Resize(rows.value().dims());

const void* Untyped(const framework::Tensor& x) { return x.data<void>(); }  // becomes: (const phi::DenseTensor& x) { return x.data(); }

template <typename T>
void Assign(const T& from, T* to) { *to = from; }  // same
void AssignsBoth(framework::Tensor* plain, framework::LoDTensor* levelled) {  // stays: changes-meaning
  Assign(*plain, plain);
  Assign(*levelled, levelled);
}

int64_t Rows(const framework::Tensor* x, int begin, int end) {  // becomes: Rows(const phi::DenseTensor* x,
  const int64_t one = x->Slice(begin, begin + 1).numel();  // same
  return one + x->Slice(begin, end).numel();  // becomes: one + framework::SliceRows(x, begin, end).numel();
}

int Axes(int end) { return framework::slice_ddim(framework::make_ddim({2, 3}), 1, end).size(); }  // stays: changes-meaning

void Swaps(framework::Tensor* a, framework::Tensor* b) { std::swap(*a, *b); }  // stays: changes-meaning

// Only its enable_if says for which type it is meant.
template <typename T>
using IfComplex = std::enable_if_t<std::is_same_v<T, platform::complex<float>>>;  // stays: opted-out
template <typename T, typename = IfComplex<T>>
float RealPart(T value) { return value.real; }
float kReal = RealPart(platform::complex<float>(1));  // fluid2phi: keep

template <typename Place>
int CodeOf();
template <>
int CodeOf<platform::CUDAPlace>() { return 1; }  // stays: opted-out
int kCode = CodeOf<platform::CUDAPlace>();  // fluid2phi: keep

// One use that stays holds the specialisation in the header, and its other users.
Wider<platform::bfloat16>::Type kKept;  // fluid2phi: keep
Wider<platform::bfloat16>::Type kHeld;  // stays: opted-out

template <typename T>
int HasLevels(const T&) { return std::is_same<T, framework::LoDTensor>::value; }  // stays: rewrite-fails-check
int AsksATrait(const framework::Tensor& x) { return HasLevels(x); }

class Overrides : public framework::OperatorWithKernel {
  framework::OpKernelType GetKernelTypeForVar(const std::string&,
      const framework::Tensor& tensor,  // stays: fluid-interface
      const framework::OpKernelType& expected) const override {
    return {expected.data_type_, tensor.place()};
  }
};

int64_t UsedUnseen(const framework::LoDTensor& x) {  // stays: unseen-user
#ifdef MY_FEATURE
  return x.type();
#endif
  return x.numel();
}

}  // namespace operators
}  // namespace paddle
