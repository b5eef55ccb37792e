#include <cmath>
#include <limits>

#include "fluid2phi/empty_tensors.h"
#include "paddle/phi/backends/gpu/gpu_context.h"
#include "paddle/phi/common/int_array.h"
#include "paddle/phi/common/scalar.h"
#include "paddle/phi/core/meta_tensor.h"
#include "paddle/phi/core/selected_rows.h"
#include "paddle/phi/core/utils/data_type.h"
#include "support.h"

namespace fluid2phi::test {
namespace {

using phi::DataType;
using phi::DDim;
using phi::DenseTensor;
using phi::dtype::float16;
using testing::ElementsAre;

TEST(DDim, ComputesProductsSlicesAndStrides) {
  const DDim dims{2, 3, 4};
  EXPECT_EQ(product(dims), 24);
  EXPECT_EQ(slice_ddim(dims, 1, 3), DDim({3, 4}));
  EXPECT_EQ(flatten_to_2d(dims, 2), DDim({6, 4}));
  EXPECT_EQ(stride(dims), DDim({12, 4, 1}));
  EXPECT_EQ(stride_numel(dims), DDim({24, 12, 4}));
  EXPECT_EQ(dims.apply_visitor([](const auto& fixed) { return fixed.size(); }),
            3);
  EXPECT_EQ(DDim().size(), -1);
  EXPECT_THAT([] { phi::make_ddim(std::vector<int>(10, 1)); },
              FailsWith("A rank is 0 to 9"));
  EXPECT_THAT([&] { dims.at(3); }, FailsWith("no axis 3"));
}

TEST(Enforce, ShowsBothOperandsAndEvaluatesEachOnce) {
  int calls = 0;
  const auto check = [&] {
    PADDLE_ENFORCE_EQ(++calls, 2UL,
                      phi::errors::OutOfRange("%s is %.2f", "x", 0.5));
  };
  EXPECT_THAT(check, FailsWith("(OutOfRange) x is 0.50 [Expected ++calls == "
                               "2UL, but got 1 and 2.]"));
  EXPECT_NO_THROW(check());
}

TEST(Enforce, ToleratesFormatsThatDoNotFitTheirValues) {
  EXPECT_EQ(paddle::string::Sprintf("%d and %s, 100%%", DDim{1, 2}),
            "1, 2 and %s, 100%");
  EXPECT_EQ(paddle::string::Sprintf("%03d", 7, "more"), "007 more");
}

TEST(Float16, KeepsEveryValueAndRoundsTiesToEven) {
  for (uint32_t bits = 0; bits <= 0xffff; ++bits) {
    const float16 value = float16::FromBits(bits);
    if (!isnan(value)) {
      ASSERT_EQ(float16(static_cast<float>(value)).x, bits);
    }
  }
  EXPECT_EQ(static_cast<float>(float16(2049)), 2048);
  EXPECT_EQ(static_cast<float>(float16(2051)), 2052);
  EXPECT_EQ(static_cast<float>(float16::FromBits(1)), 0x1p-24F);
  EXPECT_EQ(static_cast<float>(std::numeric_limits<float16>::max()), 65504);
  EXPECT_TRUE(std::isinf(float16(65520)));
  EXPECT_TRUE(std::isnan(float16(std::nanf(""))));
}

TEST(Complex, MultipliesAndDivides) {
  using Complex = phi::dtype::complex<double>;
  EXPECT_EQ(Complex(1, 2) * Complex(3, 4), Complex(-5, 10));
  EXPECT_EQ(Complex(-5, 10) / Complex(3, 4), Complex(1, 2));
}

TEST(DataType, ConvertsFromFluidsNumbers) {
  EXPECT_EQ(phi::TransToPhiDataType(5), DataType::FLOAT32);
  EXPECT_EQ(static_cast<DataType>(5), DataType::INT16);
  EXPECT_EQ(phi::TransToProtoVarType(DataType::INT32), 2);
}

TEST(DenseTensor, RefusesDataThatIsMissingTooSmallOrOfAnotherType) {
  DenseTensor tensor;
  EXPECT_THAT([&] { tensor.data<float>(); }, FailsWith("no memory"));
  Fill<float>(&tensor, {2}, {1, 2});
  EXPECT_THAT([&] { tensor.data<int>(); },
              FailsWith("holds float32, but is read as int32"));
  tensor.Resize({3});
  EXPECT_THAT([&] { tensor.data<float>(); }, FailsWith("needs more memory"));
  tensor.Resize({-1, 2});
  EXPECT_THAT([&] { phi::CPUContext().Alloc<float>(&tensor); },
              FailsWith("Cannot allocate"));
}

TEST(DenseTensor, KeepsMemoryThatIsLargeEnough) {
  DenseTensor tensor;
  const float* first = phi::CPUContext().Alloc<float>(&tensor.Resize({8}));
  EXPECT_EQ(phi::CPUContext().Alloc<float>(&tensor.Resize({4})), first);
}

TEST(DenseTensor, WithoutElementsHasAnAddressOnlyWhileAKernelRuns) {
  DenseTensor tensor;
  EXPECT_EQ(phi::CPUContext().Alloc<float>(&tensor.Resize({0, 3})), nullptr);
  EXPECT_FALSE(tensor.initialized());
  EXPECT_TRUE(tensor.has_allocation());
  const AddressesForEmptyTensors addresses;
  EXPECT_NE(tensor.data<float>(), nullptr);
}

TEST(DenseTensor, SlicesWithoutCopying) {
  DenseTensor tensor;
  Fill<int>(&tensor, {3, 2}, {1, 2, 3, 4, 5, 6});
  tensor.Slice(1, 3).Slice(1, 2).data<int>()[0] = 50;
  EXPECT_THAT(Values<int>(tensor), ElementsAre(1, 2, 3, 4, 50, 6));
  EXPECT_THAT([&] { tensor.Slice(2, 4); }, FailsWith("no rows 2 to 4"));
}

TEST(Copy, CanMoveATensorIntoItself) {
  const PretendGpus gpus;
  DenseTensor tensor;
  Fill<int>(&tensor, {2}, {7, 8});
  const phi::GPUPlace gpu(1);
  phi::Copy(phi::GPUContext(gpu), tensor, gpu, true, &tensor);
  EXPECT_EQ(tensor.place(), gpu);
  EXPECT_THAT(Values<int>(tensor), ElementsAre(7, 8));
  const phi::GPUPlace absent(2);
  EXPECT_THAT(
      [&] {
        phi::Copy(phi::GPUContext(absent), tensor, absent, true, &tensor);
      },
      FailsWith("no device gpu:2"));
}

TEST(Copy, NeedsTheContextOfTheGpuThatTakesPart) {
  const PretendGpus gpus;
  const phi::CPUContext cpu;
  const phi::GPUContext first(phi::GPUPlace(0));
  const phi::GPUContext second(phi::GPUPlace(1));
  DenseTensor on_host;
  DenseTensor on_gpu;
  Fill<int>(&on_host, {2}, {7, 8});
  const auto is_rejected = FailsWith("needs the context of gpu:1");
  EXPECT_THAT(
      [&] { phi::Copy(cpu, on_host, second.GetPlace(), true, &on_gpu); },
      is_rejected);
  phi::Copy(second, on_host, second.GetPlace(), true, &on_gpu);
  EXPECT_THAT([&] { phi::Copy(cpu, on_gpu, cpu.GetPlace(), true, &on_host); },
              is_rejected);
  EXPECT_THAT([&] { phi::Copy(first, on_gpu, cpu.GetPlace(), true, &on_host); },
              is_rejected);
  std::vector<int> values;
  EXPECT_THAT([&] { phi::TensorToVector(on_gpu, cpu, &values); }, is_rejected);
}

TEST(Scalar, CastsFromTheExactValue) {
  constexpr int64_t kBeyondDouble = (int64_t{1} << 53) + 1;
  EXPECT_EQ(phi::Scalar(kBeyondDouble).to<int64_t>(), kBeyondDouble);
  EXPECT_EQ(phi::Scalar(0.1).to<double>(), 0.1);
  EXPECT_EQ(phi::Scalar(0.1F).to<double>(), static_cast<double>(0.1F));
  EXPECT_TRUE(std::isinf(phi::Scalar(std::string("-inf")).to<float>()));
  DenseTensor tensor;
  Fill<float16>(&tensor, {1}, {float16(1.5)});
  EXPECT_EQ(phi::Scalar(tensor).to<float>(), 1.5);
  EXPECT_TRUE(phi::Scalar(tensor).FromTensor());
}

TEST(IntArray, TellsAnEmptyAttributeFromATensor) {
  EXPECT_FALSE(phi::IntArray(std::vector<int>()).FromTensor());
  std::vector<DenseTensor> entries(2);
  Fill<int>(&entries.front(), {1}, {4});
  Fill<int64_t>(&entries.back(), {1}, {-1});
  EXPECT_THAT(phi::IntArray(entries).GetData(), ElementsAre(4, -1));
  EXPECT_TRUE(phi::IntArray(entries).FromTensor());
}

TEST(MetaTensor, SharesTheDescriptionOfDenseTensorsAndSelectedRows) {
  DenseTensor dense(nullptr, {DataType::INT64, {4, 2}, phi::DataLayout::NHWC});
  dense.set_lod({{0, 1, 4}});
  DenseTensor dense_out;
  phi::MetaTensor(dense_out).share_meta(dense);
  EXPECT_EQ(dense_out.dims(), dense.dims());
  EXPECT_EQ(dense_out.dtype(), DataType::INT64);
  EXPECT_EQ(dense_out.layout(), phi::DataLayout::NHWC);
  EXPECT_EQ(dense_out.lod(), dense.lod());

  phi::SelectedRows rows({3}, 10);
  rows.mutable_value()->Resize({1, 4});
  phi::SelectedRows rows_out;
  phi::MetaTensor(rows_out).share_dims(rows);
  EXPECT_EQ(phi::MetaTensor(rows_out).dims(), DDim({10, 4}));
  EXPECT_EQ(rows_out.value().dims(), DDim({1, 4}));
  EXPECT_THAT(rows_out.rows(), ElementsAre(3));

  EXPECT_THAT([] { phi::MetaTensor().dims(); }, FailsWith("absent"));
}

}  // namespace
}  // namespace fluid2phi::test
