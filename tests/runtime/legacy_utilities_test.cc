#include <cmath>
#include <sstream>

#include "boost/optional.hpp"
#include "boost/preprocessor/repetition/repeat.hpp"
#include "paddle/fluid/framework/eigen.h"
#include "paddle/fluid/framework/op_registry.h"
#include "paddle/fluid/framework/tensor_stream.h"
#include "paddle/fluid/framework/threadpool.h"
#include "paddle/fluid/framework/var_type.h"
#include "paddle/fluid/platform/device_memory_aligment.h"
#include "paddle/fluid/platform/port.h"
#include "paddle/fluid/string/string_helper.h"
#include "support.h"

namespace fluid2phi::test {
namespace {

namespace fluid = paddle::framework;
namespace platform = paddle::platform;
using testing::ElementsAre;

TEST(LoD, ChecksCutsAndJoins) {
  const fluid::LoD lod{{0, 2, 3}, {0, 1, 4, 6}};
  EXPECT_TRUE(fluid::CheckLoD(lod, 6));
  EXPECT_FALSE(fluid::CheckLoD(lod, 5));
  EXPECT_FALSE(fluid::CheckLoD({{0, 2}, {0, 1}}));
  EXPECT_EQ(fluid::LoDToString(lod), "{{0, 2, 3}{0, 1, 4, 6}}");

  fluid::LoD joined;
  fluid::AppendLoD(&joined,
                   fluid::GetSubLoDAndAbsoluteOffset(lod, 0, 1, 0).first);
  const auto [lengths, rows] = fluid::GetSubLoDAndAbsoluteOffset(lod, 1, 2, 0);
  EXPECT_THAT(rows, testing::Pair(4, 6));
  fluid::AppendLoD(&joined, lengths);
  EXPECT_EQ(joined, lod);
  EXPECT_THAT([&] { fluid::GetSubLoDAndAbsoluteOffset(lod, 0, 3, 0); },
              FailsWith("no sequences"));
}

TEST(Vector, TakesBackWhatItsStatementWroteAndReportsALaterWrite) {
  const PretendGpus gpus;
  const internal::DeviceCopyScope kernel;
  fluid::Vector<int> values = {1, 2};
  const auto launch = [](int* on_device) { return &(on_device[1] = 5); };
  int* kept = launch(values.CUDAMutableData(platform::CUDAPlace(0)));
  EXPECT_THAT(values, ElementsAre(1, 5));
  kernel.RequireNoLostWrite();
  *kept = 6;
  EXPECT_THAT([&] { kernel.RequireNoLostWrite(); },
              FailsWith("after the statement"));
}

TEST(Eigen, ComparesAMaskWithANumber) {
  Eigen::Tensor<float, 1> x(3);
  x.setValues({-2, 0, 2});
  const Eigen::Tensor<bool, 1> outside = (x < -1.0F) + (x > 1.0F) > 0;
  EXPECT_THAT(std::vector<bool>(outside.data(), outside.data() + 3),
              ElementsAre(true, false, true));
}

TEST(Text, IsCutAsFluidCutIt) {
  namespace string = paddle::string;
  EXPECT_THAT(string::Split(",a,,b,", ','), ElementsAre("a", "b"));
  EXPECT_THAT(string::split_string(" a \tb"), ElementsAre("a", "b"));
  EXPECT_THAT(string::split_string(",a,,b,", ","),
              ElementsAre("", "a", "", "b"));
  EXPECT_THAT(string::split_string("a::b", "::"), ElementsAre("a", ":b"));
  EXPECT_EQ(string::trim_spaces(" a b\n"), "a b");
  EXPECT_EQ(string::erase_spaces(" a b\n"), "ab");
  EXPECT_EQ(string::format_string("%03d%s", 7, "x"), "007x");
}

TEST(HalfTypes, CountAsFloatingPoint) {
  EXPECT_TRUE(std::is_floating_point_v<platform::float16>);
  EXPECT_TRUE(std::is_floating_point_v<phi::dtype::bfloat16>);
  EXPECT_EQ(static_cast<float>(platform::raw_uint16_to_float16(0xc000)), -2);
}

TEST(LoDRankTable, PutsTheLongestFirst) {
  fluid::Variable variable;
  auto* table = variable.GetMutable<fluid::LoDRankTable>();
  table->Reset({{0, 3}, {0, 1, 4, 5}}, 1);
  EXPECT_THAT(table->items(),
              ElementsAre(testing::FieldsAre(1, 3), testing::FieldsAre(0, 1),
                          testing::FieldsAre(2, 1)));
  EXPECT_EQ(table->level(), 1);
  EXPECT_EQ(variable.Type(), fluid::VarTypeTrait<fluid::LoDRankTable>::kId);
  const void* visited = nullptr;
  fluid::VisitVarType(variable, [&](const auto& value) { visited = &value; });
  EXPECT_EQ(visited, table);
}

TEST(LegacyTensor, FindsNanAndInfinity) {
  fluid::Tensor tensor, out;
  Fill<float>(&tensor, {2}, {1, INFINITY});
  EXPECT_FALSE(fluid::TensorContainsNAN(tensor));
  EXPECT_FALSE(fluid::TensorIsfinite(tensor));
  fluid::TensorContainsInf(tensor, &out);
  EXPECT_THAT(Values<bool>(out), ElementsAre(true));
  Fill<platform::float16>(&tensor, {2},
                          {platform::float16(NAN), platform::float16(1)});
  fluid::TensorIsfiniteV2(tensor, &out);
  EXPECT_THAT(Values<bool>(out), ElementsAre(false, true));
  EXPECT_TRUE(platform::isnan(tensor.data<platform::float16>()[0]));
}

TEST(TensorStream, WritesFluidsFormat) {
  fluid::Tensor tensor;
  Fill<uint8_t>(&tensor, {1, 200}, std::vector<uint8_t>(200, 'x'));
  std::ostringstream out;
  fluid::TensorToStream(out, tensor, platform::CPUDeviceContext());
  const std::string header{0, 0, 0, 0, 7, 0, 0, 0, 8, 20, 16, 1, 16, '\xc8', 1};
  EXPECT_EQ(out.str(), header + std::string(200, 'x'));
}

TEST(TensorStream, ReadsBackWholeOrInPart) {
  const platform::CPUDeviceContext cpu;
  fluid::LoDTensor tensor(fluid::LoD{{0, 1, 3}}), read;
  Fill<int>(&tensor, {3, 1}, {1, 2, 3});
  std::stringstream stream;
  SerializeToStream(stream, tensor, cpu);
  DeserializeFromStream(stream, &read, cpu);
  EXPECT_EQ(read.lod(), tensor.lod());
  EXPECT_EQ(read.dims(), tensor.dims());
  DeserializeFromStream(stream.seekg(0), &read, cpu, 1, {2});
  EXPECT_THAT(Values<int>(read), ElementsAre(2, 3));
  EXPECT_THAT(
      [&] { DeserializeFromStream(stream.seekg(0), &read, cpu, 2, {2}); },
      FailsWith("no such part"));

  for (size_t size = 0; size < stream.str().size(); ++size) {
    std::istringstream cut(stream.str().substr(0, size));
    EXPECT_THAT([&] { DeserializeFromStream(cut, &read, cpu); },
                FailsWith("ends early"));
  }
}

TEST(TensorStream, KeepsSelectedRows) {
  fluid::SelectedRows rows({4}, 9), read;
  Fill<int>(rows.mutable_value(), {1, 1}, {7});
  std::stringstream stream;
  SerializeToStream(stream, rows, phi::CPUContext());
  DeserializeFromStream(stream, &read, phi::CPUContext());
  EXPECT_THAT(read.rows(), ElementsAre(4));
  EXPECT_EQ(read.height(), 9);
  EXPECT_THAT(Values<int>(read.value()), ElementsAre(7));
}

TEST(Vector, GivesTheDeviceACopyToRead) {
  const PretendGpus gpus;
  const internal::DeviceCopyScope kernel;
  fluid::Vector<int> values{1, 2};
  const int* copy = values.Data(platform::CUDAPlace(0));
  values[1] = 3;
  EXPECT_EQ(copy[1], 2);
}

TEST(Attribute, OfAnImpossibleTypeFailsWhenRead) {
  const fluid::AttributeMap attrs{{"clip", 1.0F}};
  EXPECT_THAT([&] { fluid::AttrReader(attrs).Get<double>("clip"); },
              FailsWith("another type"));
}

TEST(Scope, NamesTemporaryVariables) {
  fluid::Scope scope;
  std::string name;
  const fluid::Variable* made = scope.Var(&name);
  EXPECT_EQ(scope.FindVar(name), made);
  EXPECT_NE(scope.Var(), made);
}

TEST(EagerGradMaker, RecordsItsOperators) {
  namespace eager = paddle::imperative;
  struct Maker : eager::GradOpBaseMakerBase {
    using GradOpBaseMakerBase::GradOpBaseMakerBase;
    std::shared_ptr<eager::GradOpNode> operator()() const override {
      auto node = NewGradNode();
      eager::TracedGradOp op(node);
      op.SetOutput("Out", InputGrad("X"));
      return node;
    }
  };
  const fluid::OpDesc forward("negate", {{"X", {"x"}}}, {}, {});
  EXPECT_THAT(Maker(forward, {})()->at(0).Output("Out"), ElementsAre("x@GRAD"));
}

TEST(SmallUtilities, DoAsFluidsDid) {
  EXPECT_EQ(paddle::string::join_strings(std::vector{1, 2}, ','), "1,2");
  EXPECT_EQ(platform::demangle(typeid(int).name()), "int");
  EXPECT_EQ(platform::Alignment(257, phi::GPUPlace()), 512);
  EXPECT_EQ(paddle::DirName("a/b/c"), "a/b");
  EXPECT_EQ(fluid::flatten_to_3d({2, 3, 4, 5}, 1, 3), phi::DDim({2, 12, 5}));
  EXPECT_EQ(fluid::ToTypeIndex(fluid::proto::VarType::FP16),
            typeid(platform::float16));
  EXPECT_EQ(platform::Place(phi::GPUPlace(1)).type(),
            typeid(platform::CUDAPlace));
  const boost::variant<int, float> number = 1.5F;
  EXPECT_EQ(boost::get<float>(number), 1.5F);
  EXPECT_EQ(number.type(), typeid(float));
  int ran = 0;
  fluid::Async([&ran] { return ++ran; }).wait();
  EXPECT_EQ(ran, 1);
}

}  // namespace
}  // namespace fluid2phi::test

#define FLUID2PHI_TEST_SCALED(depth, index, factor) ((index) * (factor)),
TEST(BoostHeaders, RepeatCountsFromZeroAndOptionalStartsEmpty) {
  const std::vector<int> values = {
      BOOST_PP_REPEAT(3, FLUID2PHI_TEST_SCALED, 5)};
  EXPECT_EQ(values, (std::vector<int>{0, 5, 10}));
  EXPECT_FALSE(boost::optional<int>(boost::none));
}
#undef FLUID2PHI_TEST_SCALED
