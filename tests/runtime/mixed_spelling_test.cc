// Code that is half rewritten: fluid's functions with phi's types.
#include "paddle/fluid/framework/generator.h"
#include "paddle/fluid/framework/operator.h"
#include "paddle/fluid/platform/cpu_info.h"
#include "paddle/phi/backends/context_pool.h"
#include "paddle/phi/common/memory_utils.h"
#include "paddle/phi/common/type_traits.h"
#include "paddle/phi/core/generator.h"
#include "paddle/phi/core/lod_utils.h"
#include "paddle/phi/core/mixed_vector.h"
#include "paddle/phi/core/tensor_utils.h"
#include "paddle/phi/kernels/funcs/math_function.h"
#include "support.h"

namespace fluid2phi::test {
namespace {

namespace fluid = paddle::framework;
namespace platform = paddle::platform;
using testing::ElementsAre;

template <typename Type, typename = void>
constexpr bool kAllocatesBy = false;
template <typename Type>
constexpr bool
    kAllocatesBy<Type, std::void_t<decltype(phi::DenseTensor().mutable_data(
                           phi::CPUPlace(), Type()))>> = true;

TEST(MixedSpelling, EitherSideAllocatesEitherTensor) {
  const PretendGpus gpus;
  const platform::CUDADeviceContext gpu(platform::CUDAPlace(1));
  phi::DenseTensor tensor;
  tensor.mutable_data<int>({2}, platform::CPUPlace());
  EXPECT_EQ(tensor.mutable_data(phi::CPUPlace()), tensor.data<int>());
  gpu.Alloc<double>(&tensor);
  EXPECT_EQ(tensor.place(), phi::GPUPlace(1));
  gpu.HostAlloc(&tensor, phi::DataType::INT8);
  EXPECT_EQ(tensor.place(), phi::CPUPlace());
  static_assert(kAllocatesBy<phi::DataType> && kAllocatesBy<size_t>);
  static_assert(!kAllocatesBy<fluid::proto::VarType::Type>);
}

TEST(MixedSpelling, ExecutionContextGivesPhisOwnContext) {
  struct Idle : fluid::OperatorBase {
    Idle() : OperatorBase("idle", {}, {}, {}) {}
    void RunImpl(const fluid::Scope& /*scope*/,
                 const platform::Place& /*place*/) const override {}
  };
  const Idle op;
  const fluid::Scope scope;
  const platform::CPUDeviceContext cpu;
  const fluid::RuntimeContext variables({}, {}, scope);
  const fluid::ExecutionContext ctx(op, scope, cpu, variables);
  const auto& dev_ctx = ctx.device_context<phi::CPUContext>();
  EXPECT_EQ(&dev_ctx, phi::DeviceContextPool::Instance().Get(phi::CPUPlace()));
  EXPECT_EQ(&ctx.device_context<phi::DeviceContext>(), &dev_ctx);
  EXPECT_EQ(&ctx.device_context<platform::CPUDeviceContext>(), &cpu);
  EXPECT_EQ((ctx.AllocateTmpTensor<int, phi::CPUContext>({3}, dev_ctx).numel()),
            3);
}

TEST(MixedSpelling, KernelTypeTranslatesPhisNumbers) {
  using Key = fluid::OpKernelType;
  const auto type = fluid::proto::VarType::FP32;
  const Key expected(type, platform::CPUPlace(), fluid::DataLayout::kNHWC);
  EXPECT_EQ(
      Key(phi::DataType::FLOAT32, phi::CPUPlace(), fluid::DataLayout::kNHWC),
      expected);
  EXPECT_EQ(Key(type, platform::CPUDeviceContext(), phi::DataLayout::kNHWC),
            expected);
  EXPECT_EQ(Key(type, phi::CPUContext()), Key(type, phi::CPUPlace()));
  EXPECT_EQ(fluid::ToDataType(typeid(phi::dtype::float16)),
            fluid::proto::VarType::FP16);
}

TEST(MixedSpelling, CopiesTakeAnyMixAlsoUnqualified) {
  using fluid::TensorFromVector, fluid::TensorToVector;
  const auto round_trip = [](auto tensor, const auto& dev_ctx) {
    TensorFromVector(std::vector{1, 2}, dev_ctx, &tensor);
    decltype(tensor) copy;
    fluid::TensorCopy(tensor, dev_ctx.GetPlace(), dev_ctx, &copy);
    std::vector<int> values;
    TensorToVector(copy, dev_ctx, &values);
    EXPECT_THAT(values, ElementsAre(1, 2));
    EXPECT_EQ(paddle::memory::Alloc(dev_ctx, 5)->size(), 5);
  };
  const phi::CPUContext cpu;
  round_trip(fluid::Tensor(), cpu);
  round_trip(fluid::Tensor(), platform::CPUDeviceContext());
  round_trip(phi::DenseTensor(), static_cast<const phi::DeviceContext&>(cpu));
  round_trip(phi::DenseTensor(), platform::CPUDeviceContext());
}

TEST(MixedSpelling, PhisPlaceActsAsAVariant) {
  const phi::Place place = phi::GPUPlace(1);
  EXPECT_EQ(BOOST_GET_CONST(platform::CUDAPlace, place).device, 1);
  EXPECT_THAT([&] { boost::get<platform::CPUPlace>(place); },
              FailsWith("another kind"));
  EXPECT_EQ(boost::apply_visitor(
                [](auto kind) { return decltype(kind)::kKind; }, place),
            phi::AllocationType::GPU);
}

TEST(MixedSpelling, PaddleGetReadsAttributes) {
  fluid::Attribute value = 2;
  PADDLE_GET(int, value) = 3;
  EXPECT_EQ(PADDLE_GET_CONST(int, value), 3);
  EXPECT_THAT([&] { PADDLE_GET_CONST(float, value); },
              FailsWith("another type"));
}

TEST(MixedSpelling, GeneratorsShareOneSequence) {
  phi::Generator reference(7);
  fluid::DefaultCPUGenerator()->SetCurrentSeed(7);
  EXPECT_EQ(phi::DefaultCPUGenerator()->Random64(), reference.Random64());
  EXPECT_EQ((*fluid::GetCPURandomEngine(0))(), reference.Random64());
  const auto first = fluid::GetDefaultCUDAGenerator()->IncrementOffset(4);
  EXPECT_EQ(phi::DefaultCUDAGenerator(0)->IncrementOffset(1).second,
            first.second + 4);
}

TEST(GpuContext, SaysWhichLibraryIsMissing) {
  const PretendGpus gpus;
  const platform::CUDADeviceContext gpu(platform::CUDAPlace(0));
  EXPECT_THAT([&] { gpu.cublas_handle(); },
              FailsWith("cuBLAS cannot be loaded"));
}

TEST(PhiFuncs, WorkOnMatrices) {
  const phi::CPUContext cpu;
  phi::DenseTensor matrix, row, out;
  Fill<int>(&matrix, {2, 2}, {1, 2, 3, 4});
  row.mutable_data<int>({2}, cpu.GetPlace());
  out.mutable_data<int>({2, 2}, cpu.GetPlace());
  phi::funcs::SetConstant<phi::CPUContext, int>()(cpu, &row, 10);
  phi::funcs::RowwiseAdd<phi::CPUContext, int>()(cpu, matrix, row, &out);
  EXPECT_THAT(Values<int>(out), ElementsAre(11, 12, 13, 14));
  phi::funcs::Transpose<phi::CPUContext, int, 2>()(cpu, matrix, &out, {1, 0});
  EXPECT_THAT(Values<int>(out), ElementsAre(1, 3, 2, 4));
  phi::funcs::ColwiseSum<phi::CPUContext, int>()(cpu, matrix, &row);
  EXPECT_THAT(Values<int>(row), ElementsAre(4, 6));
}

TEST(PhiMemory, AllocatesAndCopies) {
  const phi::CPUPlace cpu;
  const auto memory = phi::memory_utils::Alloc(cpu, 3);
  phi::memory_utils::Copy(cpu, memory->ptr(), cpu, "ab", 3);
  EXPECT_STREQ(static_cast<const char*>(memory->ptr()), "ab");
}

TEST(PhiGenerators, ANameIsSetOnceAndBeforeItsUse) {
  EXPECT_THAT([] { phi::GetRandomSeedGenerator("noise"); },
              FailsWith("No generator"));
  phi::SetRandomSeedGenerator("noise", 7);
  EXPECT_EQ(phi::GetRandomSeedGenerator("noise")->GetCurrentSeed(), 7);
  EXPECT_THAT([] { phi::SetRandomSeedGenerator("noise", 8); },
              FailsWith("already"));
}

TEST(MixVector, WritesThroughToItsVector) {
  std::vector<int> values = {1};
  const std::vector<int> more = {2, 3};
  phi::MixVector<int> mixed(&values);
  mixed.Extend(more.begin(), more.end());
  mixed.MutableData(phi::CPUPlace())[0] = 5;
  EXPECT_THAT(values, testing::ElementsAre(5, 2, 3));
}

TEST(DenseTensor, ResizeAndAllocateOnlyGrowsMemoryThatIsThere) {
  phi::DenseTensor tensor;
  tensor.ResizeAndAllocate({2});
  EXPECT_FALSE(tensor.IsInitialized());
  tensor.mutable_data<int64_t>(phi::CPUPlace());
  tensor.ResizeAndAllocate({300});
  std::fill_n(tensor.data<int64_t>(), 300, 4);
  EXPECT_EQ(phi::GetVectorFromTensor<int>(&tensor), std::vector<int>(300, 4));
}

TEST(DenseTensor, SplitsIntoViews) {
  fluid::Tensor tensor;
  Fill<int>(&tensor, {3, 1}, {1, 2, 3});
  const std::vector<fluid::Tensor> parts = tensor.Chunk(2, 0);
  ASSERT_EQ(parts.size(), 2);
  EXPECT_THAT(Values<int>(parts[1]), ElementsAre(3));
  EXPECT_TRUE(parts[1].IsSharedBufferWith(tensor));
  EXPECT_THAT([&] { tensor.Split(-1, 0); }, FailsWith("cannot be split"));
  EXPECT_THAT([&] { tensor.ResetHolder(Allocate(phi::CPUPlace(), 4)); },
              FailsWith("too small"));
}

TEST(DDim, ReshapesAndTransposes) {
  const phi::DDim dims{2, 3, 4};
  std::vector<int> shape{0, -1};
  EXPECT_EQ(fluid::DDim(dims).reshape(shape), phi::DDim({2, -1}));
  EXPECT_EQ(dims.reshape(shape), phi::DDim({2, 12}));
  EXPECT_EQ(dims.transpose({2, 0, 1}), phi::DDim({4, 2, 3}));
}

TEST(SelectedRows, GrowsAsATable) {
  phi::SelectedRows table({7}, 100);
  Fill<int>(table.mutable_value(), {2, 1}, {10, 20});
  table.SyncIndex();
  EXPECT_EQ(table.AutoGrownIndex(9, /*auto_grown=*/true), 1);
  EXPECT_THAT([&] { table.AutoGrownIndex(5, true); }, FailsWith("full"));
  phi::DenseTensor ids, rows;
  Fill<int64_t>(&ids, {3}, {9, 5, 7});
  rows.mutable_data<int>({3, 1}, phi::CPUPlace());
  table.Get(ids, &rows, /*auto_grown=*/false, /*is_test=*/true);
  EXPECT_THAT(Values<int>(rows), ElementsAre(20, 0, 10));
}

}  // namespace
}  // namespace fluid2phi::test
