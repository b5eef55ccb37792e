#include <gmock/gmock.h>

#include <cmath>
#include <cstring>
#include <nlohmann/json.hpp>

#include "cases/case_file.h"
#include "cases/compare.h"
#include "cases/numbers.h"
#include "cases/variables.h"
#include "checker/judge/expectations.h"
#include "checker/judge/in_paddle.h"
#include "paddle/common/enforce.h"

namespace fluid2phi::checker {
namespace {

using testing::HasSubstr;

Outcome Giving(const std::vector<float>& values) {
  Outcome outcome;
  outcome.outputs["Out"] = {
      {{2, 2},
       phi::DataType::FLOAT32,
       phi::DataLayout::NCHW,
       {},
       true,
       std::string(reinterpret_cast<const char*>(values.data()),
                   sizeof(float) * values.size())}};
  return outcome;
}

float Poison(uint8_t byte) {
  float value = 0;
  std::memset(&value, byte, sizeof(value));
  return value;
}

TEST(Compare, NamesTheFirstElementThatDiffersByOneBit) {
  const Outcome original = Giving({1, 2, 3, 4});
  const Reference reference(original, original);
  EXPECT_EQ(reference.Difference(original).text, "");
  EXPECT_EQ(
      reference.Difference(Giving({1, 2, std::nextafter(3.0F, 4.0F), 5})).text,
      "output Out, first differing element [1, 0]: original 3, port "
      "3.00000024");
}

TEST(Compare, AComplexNumbersToleranceGoesByItsLargerPart) {
  const auto complex = [](const std::vector<float>& parts) {
    Outcome outcome = Giving(parts);
    outcome.outputs["Out"][0].dtype = phi::DataType::COMPLEX64;
    outcome.outputs["Out"][0].dims = {2};
    return outcome;
  };
  const Outcome original = complex({8000, 0, 1, 0});
  const Reference reference(original, original);
  EXPECT_EQ(reference.Difference(complex({8000, 0.01, 1, 0}), {1e-4}).text, "");
  EXPECT_NE(reference.Difference(complex({8000, 0, 1, 0.01}), {1e-4}).text, "");
  EXPECT_NE(reference.Difference(complex({8000, 0.01, 1, 0})).text, "");
}

TEST(Compare, AnOpTestExpectsTheRealPartOfARealInputsGradient) {
  const TensorData real = Giving({1, 2, 3, 4}).outputs.at("Out").front();
  TensorData gradient = Converted(real, phi::DataType::COMPLEX64);
  SetNumber(1, 5, &gradient);
  const Elements expected = AllElementsOf(real);
  EXPECT_EQ(UnexpectedGradient({}, expected, real, gradient), "");
  EXPECT_EQ(UnexpectedGradient({}, expected, gradient, gradient),
            "has 1+5j at 0, not 1");
}

TEST(Compare, AStrayByteForTrueIsToldFromAWrongBool) {
  const auto bools = [](const std::string& bytes) {
    return TensorsBySlot{
        {"Out",
         {{{2}, phi::DataType::BOOL, phi::DataLayout::NCHW, {}, true, bytes}}}};
  };
  EXPECT_TRUE(DiffersOnlyInBytesOfTrue(bools("\1\1"), bools("\1\xff")));
  EXPECT_FALSE(DiffersOnlyInBytesOfTrue(bools({'\1', '\0'}), bools("\1\xff")));
  EXPECT_FALSE(DiffersOnlyInBytesOfTrue(bools("\1\1"), bools("\1\1")));
}

TEST(Compare, OnlySumsThatCancelOrNearlyOverflowMagnifyRounding) {
  const auto sum = [](const Case& call) {
    float total = 0;
    for (size_t i = 0; i < 4; ++i) total += NumberAt(call.inputs.at("X")[0], i);
    return Giving({total, 0, 0, 0});
  };
  const auto magnifies = [&sum](const std::vector<float>& terms) {
    Case call;
    call.inputs["X"] = Giving(terms).outputs.at("Out");
    return MagnifiesRounding(call, sum(call), sum(call), sum);
  };
  EXPECT_FALSE(magnifies({1, -2, 3, 4}));
  EXPECT_FALSE(magnifies({1e6, 2e6, 3, 4}));
  EXPECT_TRUE(magnifies({1e6, -1e6, 3, 4}));
  EXPECT_TRUE(magnifies({1e30, 2, 3, 4}));
}

TEST(Compare, OnlyANumberThatIsSlightlyOffShowsRounding) {
  const auto shows = [](const std::vector<float>& port) {
    return ShowsRounding(Giving({1, 2, 3, 0}).outputs, Giving(port).outputs);
  };
  EXPECT_FALSE(shows({1, 2, 3, 0}));
  EXPECT_FALSE(shows({1, 2.5, 3, 1e-9F}));
  EXPECT_TRUE(shows({1, 2.5, std::nextafter(3.0F, 4.0F), 0}));
}

TEST(Compare, NoTensorOfPaddlesHasTwoNegativeSizesOrARowPastItsHeight) {
  TensorsBySlot outputs = Giving({1, 2, 3, 4}).outputs;
  TensorData& out = outputs.at("Out").front();
  out.dims = {-1, 4};
  EXPECT_TRUE(FitsPaddlesTensors(outputs));
  out.dims = {-1, -1, 4};
  EXPECT_FALSE(FitsPaddlesTensors(outputs));
  out.dims = {1, 4};
  out.rows = {2};
  out.height = 3;
  EXPECT_TRUE(FitsPaddlesTensors(outputs));
  out.height = 2;
  EXPECT_FALSE(FitsPaddlesTensors(outputs));
}

TEST(Compare, InPaddleARealInputHasTheRealPartOfItsGradient) {
  const auto gradient = [](Outcome outcome) {
    outcome.outputs["X@GRAD"] = outcome.outputs.at("Out");
    outcome.outputs.erase("Out");
    return outcome;
  };
  Outcome original = gradient(Giving({1, 9, 2, 9, 3, 9, 4, 9}));
  original.outputs["X@GRAD"][0].dtype = phi::DataType::COMPLEX64;
  Case call;
  TensorData& input = call.forward.emplace_back().inputs["X"].emplace_back(
      Giving({0, 0, 0, 0}).outputs["Out"][0]);
  const auto agrees = [&](const Outcome& port, bool is_from_autograd = true) {
    double tolerance = 0;
    return DifferenceInPaddle(call, original, original, port, is_from_autograd,
                              {}, &tolerance)
        .empty();
  };
  EXPECT_TRUE(IsComparableInPaddle(call, original));
  EXPECT_TRUE(agrees(gradient(Giving({1, 2, 3, 4}))));
  EXPECT_FALSE(agrees(gradient(Giving({1, 2, 3, 5}))));
  EXPECT_FALSE(agrees(original));
  EXPECT_TRUE(agrees(original, /*is_from_autograd=*/false));
  input.dtype = phi::DataType::COMPLEX64;
  EXPECT_TRUE(agrees(original));
  input.dtype = phi::DataType::INT32;
  EXPECT_FALSE(IsComparableInPaddle(call, original));
}

TEST(Compare, AGradientIsOnlyExcusedForForwardResultsThatItReads) {
  const auto first = [](const Case& call) {
    const float read = NumberAt(call.inputs.at("Out")[0], 0);
    return Giving({read / 2, 0, 0, 0});
  };
  const auto is_excused = [&first](const std::vector<float>& in_package) {
    Case call;
    call.forward.emplace_back();
    call.inputs = Giving({1, 2, 3, 4}).outputs;
    call.variables["Out"] = {VariableName("out", "Out", 0)};
    return ChangesAfterForward(Giving(in_package), call, first(call),
                               first(call), first);
  };
  EXPECT_TRUE(is_excused({0, 2, 3, 4}));
  EXPECT_FALSE(is_excused({1, 0, 3, 4}));
  EXPECT_FALSE(is_excused({std::nextafter(1.0F, 2.0F), 2, 3, 4}));
}

TEST(Compare, TakesAllNaNsAsEqualButNotBothZeros) {
  const Outcome original = Giving({NAN, 0, 0, 0});
  const Reference reference(original, original);
  EXPECT_EQ(reference.Difference(Giving({-NAN, 0, 0, 0})).text, "");
  EXPECT_THAT(reference.Difference(Giving({NAN, -0.0F, 0, 0})).text,
              HasSubstr("[0, 1]"));
  EXPECT_THAT(reference.Difference(Giving({1, 0, 0, 0}), {1e-4}).text,
              HasSubstr("[0, 0]"));
}

TEST(Compare, AnErrorKeepsItsClassUnlessItNamesATypeThatPhiLacks) {
  const auto rejecting = [](const std::string& kind, const std::string& why) {
    return Outcome{Outcome::End::kRejected, {why, "", "", "", kind}};
  };
  const Outcome of_float = rejecting("InvalidArgument", "It is float.");
  const Outcome of_raw =
      rejecting("InvalidArgument", "It is RAW(runtime decided type).");
  const Outcome unknown = rejecting("Unimplemented", "The type is unknown.");
  EXPECT_EQ(EndingDifference(of_raw, unknown), "");
  EXPECT_THAT(EndingDifference(of_float, unknown), HasSubstr("class"));
  EXPECT_THAT(EndingDifference(of_raw, rejecting("NotFound", "No input.")),
              HasSubstr("class"));
  EXPECT_NE(EndingDifference(of_raw, Giving({1, 2, 3, 4})), "");
}

TEST(Compare, NoticesEachPartOfTheDescription) {
  const Outcome original = Giving({1, 2, 3, 4});
  const auto after = [&](auto change) {
    Outcome port = original;
    change(port.outputs["Out"][0]);
    return Reference(original, original).Difference(port).text;
  };
  EXPECT_THAT(after([](TensorData& out) { out.dims = {4}; }),
              HasSubstr("dims: original [2, 2], port [4]"));
  EXPECT_THAT(after([](TensorData& out) { out.dtype = phi::DataType::INT32; }),
              HasSubstr("dtype"));
  EXPECT_THAT(
      after([](TensorData& out) { out.layout = phi::DataLayout::NHWC; }),
      HasSubstr("layout"));
  EXPECT_THAT(after([](TensorData& out) { out.lod = {{0, 2}}; }),
              HasSubstr("LoD: original [], port [[0, 2]]"));
  EXPECT_THAT(after([](TensorData& out) { out.has_memory = false; }),
              HasSubstr("not allocated"));
}

TEST(Compare, IgnoresOnlyWhatTheOriginalNeverWrote) {
  const Outcome first = Giving({1, 2, 3, Poison(kFirstPoison)});
  const Outcome second = Giving({1, 2, 3, Poison(kSecondPoison)});
  const Reference reference(first, second);
  EXPECT_TRUE(reference.IsStable());
  EXPECT_EQ(reference.unwritten_output(), "Out");
  EXPECT_EQ(reference.unwritten_share(), 0.25);
  EXPECT_EQ(reference.Difference(Giving({1, 2, 3, 99})).text, "");
  EXPECT_THAT(
      reference.Difference(Giving({1, 2, Poison(kFirstPoison), 99})).text,
      HasSubstr("[1, 0]"));
}

TEST(Compare, FindsNoEvidenceInUnstableOrAllNaNResults) {
  const Outcome nans = Giving({NAN, NAN, NAN, NAN});
  EXPECT_FALSE(Reference(nans, nans).has_substance());
  EXPECT_FALSE(
      Reference(Giving({1, 2, 3, 4}), Giving({1, 2, 3, 5})).IsStable());
}

TEST(SavedCase, OfVersionOneOpens) {
  const Case call = nlohmann::json::parse(R"({
    "version": 1, "backend": "cpu", "op": "f", "seed": 7, "outputs": {"Out": [true, false]},
    "attrs": {"axes": {"type": "int[]", "value": [1, -1]}},
    "inputs": {"X": [{"dims": [1], "dtype": "int32", "layout": "NHWC", "lod": [[0, 1]], "base64": "BQAAAA=="}]}})");
  EXPECT_EQ(call.inputs.at("X")[0].bytes, std::string("\5\0\0\0", 4));
  EXPECT_EQ(std::get<std::vector<int>>(call.attrs.at("axes")),
            (std::vector{1, -1}));
  nlohmann::json cut = call;
  cut["inputs"]["X"][0]["dims"] = {2};
  EXPECT_THROW(cut.get<Case>(), common::enforce::EnforceNotMet);
}

}  // namespace
}  // namespace fluid2phi::checker
