// The definitions of legacy/library, on values that were worked out by hand.
#include "../../legacy/library/broadcasting.h"
#include "../../legacy/library/dense_functors.h"
#include "../../legacy/library/fully_connected.h"
#include "../../legacy/library/joining.h"
#include "../../legacy/library/label_losses.h"
#include "../../legacy/library/selecting.h"
#include "../../legacy/library/sequence_rows.h"
#include "../../legacy/library/softmax_functors.h"
#include "../../legacy/library/sparse_sums.h"
#include "../../legacy/library/unfolding.h"
#include "support.h"

namespace fluid2phi::test {
namespace {

namespace fluid = paddle::framework;
namespace math = paddle::operators::math;
using Cpu = paddle::platform::CPUDeviceContext;
using testing::ElementsAre;
using testing::FloatNear;

class SuppliedHelpers : public testing::Test {
 protected:
  // Values that are not given are zero.
  fluid::LoDTensor Holding(const fluid::DDim& dims,
                           std::vector<float> values = {}) const {
    fluid::LoDTensor tensor;
    values.resize(fluid::product(dims));
    fluid::TensorFromVector(values, cpu_, &tensor);
    tensor.Resize(dims);
    return tensor;
  }
  static std::vector<float> Floats(const fluid::Tensor& tensor) {
    return {tensor.data<float>(), tensor.data<float>() + tensor.numel()};
  }

  const Cpu cpu_;
  const fluid::LoDTensor matrix_ = Holding({2, 3}, {1, 2, 3, 4, 5, 6});
};

TEST_F(SuppliedHelpers, MatricesAreTransposedAndSummed) {
  fluid::Tensor out = Holding({3, 2});
  math::Transpose<Cpu, float, 2>()(cpu_, matrix_, &out, {1, 0});
  EXPECT_THAT(Floats(out), ElementsAre(1, 4, 2, 5, 3, 6));
  out = Holding({3});
  math::ColwiseSum<Cpu, float>()(cpu_, matrix_, &out);
  EXPECT_THAT(Floats(out), ElementsAre(5, 7, 9));
  fluid::Tensor sum = Holding({2, 3});
  math::RowwiseAdd<Cpu, float>()(cpu_, matrix_, out, &sum);
  EXPECT_THAT(Floats(sum), ElementsAre(6, 9, 12, 9, 12, 15));
  out = Holding({2});
  math::RowwiseMean<Cpu, float>()(cpu_, matrix_, &out);
  EXPECT_THAT(Floats(out), ElementsAre(2, 5));
}

TEST_F(SuppliedHelpers, ASplitSkipsThePartThatNobodyWants) {
  const fluid::Tensor column = Holding({2, 1}, {7, 8});
  fluid::Tensor whole = Holding({2, 4});
  math::ConcatFunctor<Cpu, float>()(cpu_, {column, matrix_}, 1, &whole);
  EXPECT_THAT(Floats(whole), ElementsAre(7, 1, 2, 3, 8, 4, 5, 6));
  fluid::Tensor second = Holding({2, 3});
  std::vector<fluid::Tensor*> parts = {nullptr, &second};
  math::SplitFunctor<Cpu, float>()(cpu_, whole, {&column, &matrix_}, 1, &parts);
  EXPECT_EQ(Floats(second), Floats(matrix_));
}

TEST_F(SuppliedHelpers, SizesThatWouldCrashPaddlesFunctorsAreRejected) {
  fluid::Tensor part = Holding({2, 3});
  std::vector<fluid::Tensor*> parts = {&part};
  EXPECT_ANY_THROW(
      (math::SplitFunctor<Cpu, float>()(cpu_, matrix_, {&part}, 3, &parts)));
  const auto unfold = [this](const fluid::DDim& image,
                             const fluid::DDim& shape) {
    fluid::Tensor columns = Holding(shape);
    math::Im2ColFunctor<math::ColFormat::kOCF, Cpu, float>()(
        cpu_, Holding(image), {1, 1}, {1, 1}, {1, 1, 1, 1}, &columns,
        fluid::DataLayout::kNCHW);
  };
  EXPECT_NO_THROW(unfold({1, 1, 1}, {3, 3, 1, 1, 1}));
  EXPECT_ANY_THROW(unfold({1, 1, 1}, {3, 3, 1, -1, -1}));
  EXPECT_ANY_THROW(unfold({1, 0, 1}, {2, 3, 1, 1, 1}));
}

TEST_F(SuppliedHelpers, AnImageUnfoldsWithItsPaddingAndFoldsBackAsASum) {
  constexpr auto kFormat = math::ColFormat::kCFO;
  const fluid::Tensor image = Holding({1, 1, 3}, {1, 2, 3});
  fluid::Tensor columns = Holding({1, 1, 2, 1, 3});
  math::Im2ColFunctor<kFormat, Cpu, float>()(cpu_, image, {1, 1}, {1, 1},
                                             {0, 1, 0, 0}, &columns,
                                             fluid::DataLayout::kNCHW);
  EXPECT_THAT(Floats(columns), ElementsAre(0, 1, 2, 1, 2, 3));
  fluid::Tensor folded = Holding({1, 1, 3}, {10, 10, 10});
  math::Col2ImFunctor<kFormat, Cpu, float>()(cpu_, columns, {1, 1}, {1, 1},
                                             {0, 1, 0, 0}, &folded,
                                             fluid::DataLayout::kNCHW);
  EXPECT_THAT(Floats(folded), ElementsAre(12, 14, 13));
}

TEST_F(SuppliedHelpers, SoftmaxGoesAlongTheOuterPartOfARow) {
  const fluid::Tensor x = Holding({1, 4}, {0, 5, std::log(3.0F), 5});
  fluid::Tensor y = Holding({1, 4});
  math::SoftmaxFunctor<Cpu, float, false>()(cpu_, 2, &x, &y);
  EXPECT_THAT(Floats(y),
              testing::Pointwise(FloatNear(1e-6F), {0.25F, 0.5F, 0.75F, 0.5F}));
}

TEST_F(SuppliedHelpers, MaxOutTakesTheFirstLargestOfEachGroup) {
  const fluid::Tensor x = Holding({1, 2, 1, 2}, {1, 7, 3, 7});
  fluid::Tensor y = Holding({1, 1, 1, 2});
  math::MaxOutFunctor<Cpu, float>()(cpu_, x, &y, 2, 1);
  EXPECT_THAT(Floats(y), ElementsAre(3, 7));
  fluid::Tensor x_grad = Holding({1, 2, 1, 2});
  math::MaxOutGradFunctor<Cpu, float>()(cpu_, x, &x_grad, y,
                                        Holding({1, 1, 1, 2}, {5, 6}), 2, 1);
  EXPECT_THAT(Floats(x_grad), ElementsAre(0, 6, 5, 0));
  math::MaxOutFunctor<Cpu, float>()(cpu_, x, &y.Resize({1, 2, 1, 1}), 2, 3);
  EXPECT_THAT(Floats(y), ElementsAre(7, 7));
}

TEST_F(SuppliedHelpers, UnpoolingIndexesWithinEachPlane) {
  const fluid::Tensor x = Holding({1, 2, 1, 1}, {4, 5});
  fluid::Tensor indices;
  fluid::TensorFromVector(std::vector<int>{1, 0}, cpu_, &indices);
  fluid::Tensor y = Holding({1, 2, 1, 2});
  math::Unpool2dMaxFunctor<Cpu, float>()(cpu_, x, indices, &y);
  EXPECT_THAT(Floats(y), ElementsAre(0, 4, 5, 0));
  fluid::Tensor x_grad = Holding({1, 2, 1, 1});
  math::Unpool2dMaxGradFunctor<Cpu, float>()(
      cpu_, x, indices, y, Holding({1, 2, 1, 2}, {1, 2, 3, 4}), &x_grad);
  EXPECT_THAT(Floats(x_grad), ElementsAre(2, 3));
}

TEST_F(SuppliedHelpers, CrossEntropyTakesLabelsOrShares) {
  const fluid::Tensor probabilities = Holding({3, 2}, {1, 0, 1, 0, 1, 0});
  fluid::Tensor labels;
  fluid::TensorFromVector(std::vector<int64_t>{0, 1, -7}, cpu_, &labels);
  fluid::Tensor losses = Holding({3, 1});
  math::CrossEntropyFunctor<Cpu, float> loss;
  loss(cpu_, &losses, &probabilities, &labels, false, -7, 2);
  EXPECT_THAT(Floats(losses), ElementsAre(0, 1e20F, 0));
  const fluid::Tensor shares = Holding({3, 2}, {1, 0, 0.5, 0.5, 0, 1});
  loss(cpu_, &losses, &probabilities, &shares, true, -7, 2);
  EXPECT_THAT(Floats(losses), ElementsAre(0, 5e19F, 1e20F));
}

TEST_F(SuppliedHelpers, SequencesArePaddedInBothLayouts) {
  fluid::LoDTensor sequences = Holding({3, 1}, {2, 4, 6});
  sequences.set_lod({{0, 1, 3}});
  fluid::LoDTensor padded = Holding({2, 2, 1});
  const fluid::LoDTensor filler = Holding({1}, {9});
  math::PaddingLoDTensorFunctor<Cpu, float> pad;
  pad(cpu_, sequences, &padded, filler, -1, 0, false, math::kBatchLengthWidth);
  EXPECT_THAT(Floats(padded), ElementsAre(2, 9, 4, 6));
  pad(cpu_, sequences, &padded, filler, 2, 0, true, math::kLengthBatchWidth);
  EXPECT_THAT(Floats(padded), ElementsAre(2, 2, 9, 3));
  math::UnpaddingLoDTensorFunctor<Cpu, float>()(cpu_, padded, &sequences, -1, 0,
                                                false, math::kLengthBatchWidth);
  EXPECT_THAT(Floats(sequences), ElementsAre(2, 2, 3));
  EXPECT_THAT(
      [&] {
        pad(cpu_, sequences, &padded, filler, 1, 0, false,
            math::kBatchLengthWidth);
      },
      FailsWith("longer than"));
}

TEST_F(SuppliedHelpers, RowsAreGatheredOrScattered) {
  const fluid::Tensor from = Holding({3, 1}, {1, 2, 3});
  fluid::Tensor to = Holding({3, 1});
  math::CopyMatrixRowsFunctor<Cpu, float>()(cpu_, from, {2, 0, 1}, &to, true);
  EXPECT_THAT(Floats(to), ElementsAre(3, 1, 2));
  math::CopyMatrixRowsFunctor<Cpu, float>()(cpu_, from, {2, 0, 1}, &to, false);
  EXPECT_THAT(Floats(to), ElementsAre(2, 3, 1));
}

TEST_F(SuppliedHelpers, OnlyRepeatedRowsAreSortedUnasked) {
  fluid::SelectedRows sparse({3, 0, 3}, 4);
  *sparse.mutable_value() = Holding({3, 1}, {1, 2, 4});
  math::scatter::MergeAdd<Cpu, float> merge;
  const fluid::SelectedRows merged = merge(cpu_, sparse, false);
  EXPECT_THAT(merged.rows(), ElementsAre(0, 3));
  EXPECT_THAT(Floats(merged.value()), ElementsAre(2, 5));
  fluid::Tensor dense = Holding({4, 1}, {1, 1, 1, 1});
  math::SelectedRowsAddToTensor<Cpu, float>()(cpu_, sparse, &dense);
  EXPECT_THAT(Floats(dense), ElementsAre(3, 1, 1, 6));

  sparse.set_rows({3, 0, 1});
  EXPECT_THAT(merge(cpu_, sparse, false).rows(), ElementsAre(3, 0, 1));
  EXPECT_THAT(Floats(merge(cpu_, sparse, true).value()), ElementsAre(2, 4, 1));
}

TEST_F(SuppliedHelpers, ALayerPassesOverThePaddingOfItsWeights) {
  const std::vector<float> weights = {1, 9, 9, 9, 9, -1, 9, 9,
                                      9, 9, 1, 9, 9, 9,  9};
  const float bias = -3;
  std::vector<float> y(2);
  math::FCFunctor<Cpu, float>()(cpu_, 2, 1, 3, matrix_.data<float>(),
                                weights.data(), y.data(), &bias, true, true);
  EXPECT_THAT(y, ElementsAre(0, 2));
}

TEST_F(SuppliedHelpers, ABroadcastsGradientSumsTheCopies) {
  fluid::Tensor out = Holding({3});
  paddle::operators::EigenBroadcastGrad<Eigen::DefaultDevice, float, 1>::Eval(
      *cpu_.eigen_device(), fluid::EigenVector<float>::Flatten(out),
      fluid::EigenVector<float>::Flatten(matrix_),
      Eigen::DSizes<Eigen::DenseIndex, 1>(0),
      Eigen::DSizes<Eigen::DenseIndex, 2>(2, 3));
  EXPECT_THAT(Floats(out), ElementsAre(5, 7, 9));
}

}  // namespace
}  // namespace fluid2phi::test
