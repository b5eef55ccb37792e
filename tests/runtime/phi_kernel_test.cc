#include "paddle/phi/core/kernel_registry.h"
#include "support.h"

namespace {

// Writes x[0] + the sum of `extra` + offset to every output that is asked for.
template <typename T, typename Context>
void SpreadKernel(const Context& dev_ctx, const phi::DenseTensor& x,
                  const paddle::optional<phi::SelectedRows>& extra, int offset,
                  const phi::IntArray& shape,
                  std::vector<phi::DenseTensor*> outputs) {
  const T value = x.data<T>()[0] + (extra ? extra->height() : 0) + offset;
  for (phi::DenseTensor* out : outputs) {
    if (out == nullptr) continue;
    out->Resize(phi::make_ddim(shape.GetData()));
    std::fill_n(dev_ctx.template Alloc<T>(out), out->numel(), value);
  }
}

}  // namespace

PD_REGISTER_KERNEL(spread, CPU, ALL_LAYOUT, SpreadKernel, int, double) {
  kernel->InputAt(1).SetDataType(phi::DataType::INT64);
}

namespace fluid2phi::test {
namespace {

using phi::DataType;

const phi::Kernel& Spread(DataType dtype) {
  return phi::KernelFactory::Instance()
      .SelectKernelOrThrowError(
          "spread", {phi::Backend::CPU, phi::DataLayout::NCHW, dtype})
      .kernel;
}

TEST(KernelRegistry, DerivesArgumentDefinitionsFromTheSignature) {
  const phi::KernelArgsDef& arguments = Spread(DataType::FLOAT64).args_def();
  ASSERT_EQ(arguments.input_defs().size(), 2);
  EXPECT_EQ(arguments.input_defs()[0].dtype, DataType::FLOAT64);
  EXPECT_EQ(arguments.input_defs()[1].dtype, DataType::INT64);
  EXPECT_EQ(arguments.input_defs()[1].type_index,
            typeid(paddle::optional<phi::SelectedRows>));
  ASSERT_EQ(arguments.attribute_defs().size(), 2);
  EXPECT_EQ(arguments.attribute_defs()[0].type_index,
            phi::AttributeType::INT32);
  EXPECT_EQ(arguments.attribute_defs()[1].type_index,
            phi::AttributeType::INT_ARRAY);
  EXPECT_EQ(arguments.output_defs().size(), 1);
}

TEST(KernelRegistry, NamesWhatIsRegisteredWhenNothingFits) {
  EXPECT_THAT([] { Spread(DataType::FLOAT32); },
              FailsWith("cpu/float32. Registered: cpu/int32 cpu/float64"));
}

TEST(KernelRegistry, RefusesASecondKernelForOneKey) {
  const auto again = [] {
    internal::RegisterKernels<f2p_boxed_spread_CPU_ALL_LAYOUT, int>(
        "spread", phi::Backend::CPU, phi::DataLayout::ALL_LAYOUT,
        &f2p_adjust_spread_CPU_ALL_LAYOUT);
  };
  EXPECT_THAT(again, FailsWith("registered twice"));
}

class BoxedCall : public testing::Test {
 protected:
  void Call(const phi::TensorBase* first, const phi::TensorBase* second,
            phi::Attribute offset) {
    const phi::CPUContext dev_ctx;
    phi::KernelContext arguments(&dev_ctx);
    arguments.EmplaceBackInput(first);
    arguments.EmplaceBackInput(second);
    arguments.EmplaceBackAttr(std::move(offset));
    arguments.EmplaceBackAttr(phi::IntArray({2}));
    arguments.EmplaceBackOutputs({nullptr, &out_});
    Spread(DataType::INT32)(&arguments);
  }
  void SetUp() override { Fill<int>(&x_, {1}, {100}); }

  phi::DenseTensor x_;
  phi::DenseTensor out_;
};

TEST_F(BoxedCall, PassesOptionalInputsAndListsWithGaps) {
  Call(&x_, nullptr, 1);
  EXPECT_THAT(Values<int>(out_), testing::ElementsAre(101, 101));
  const phi::SelectedRows rows({}, 20);
  Call(&x_, &rows, 1);
  EXPECT_THAT(Values<int>(out_), testing::ElementsAre(121, 121));
}

TEST_F(BoxedCall, RejectsArgumentsThatDoNotFit) {
  EXPECT_THAT([&] { Call(nullptr, nullptr, 1); }, FailsWith("not optional"));
  EXPECT_THAT([&] { Call(&x_, &x_, 1); }, FailsWith("another kind of tensor"));
  EXPECT_THAT([&] { Call(&x_, nullptr, 1.5F); }, FailsWith("Attribute 0"));
}

}  // namespace
}  // namespace fluid2phi::test
