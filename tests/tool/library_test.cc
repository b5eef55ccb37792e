// The habits of large operator libraries, and runs of a size to split and
// resume.
#include <sstream>

#include "workspace.h"

namespace fluid2phi::test {
namespace {

using testing::AllOf;
using testing::Contains;
using testing::HasSubstr;
using testing::Not;

struct Library : VerifiedFolder<Library> {
  static constexpr char kFolder[] = "library";

  // On one line, with single spaces.
  static std::string Code(const std::string& path) {
    std::istringstream words(work_->Read("out/" + path));
    std::string code;
    for (std::string word; words >> word;)
      code += (code.empty() || code.back() == '(' ? "" : " ") + word;
    return code;
  }
  static std::string Kernel(const std::string& op) {
    return Code("kernels/cpu/" + op + "_kernel.cc");
  }
  static std::string InferMeta(const std::string& op) {
    return Code("infermeta/" + op + "_infermeta.cc");
  }
};

TEST_F(Library, AllVerify) {
  EXPECT_EQ(result_.status, 0) << result_.output;
  EXPECT_THAT(result_.statuses,
              AllOf(testing::SizeIs(13),
                    testing::Each(testing::Pair(testing::_, "verified"))));
}

TEST_F(Library,
       ASharedKernelIsCarriedOnceAndGetsTheAttributesThatItsFunctorLists) {
  EXPECT_THAT(Kernel("bend"),
              AllOf(HasSubstr("CurveKernel<Context, Bend<T>>(dev_ctx, &x, "
                              "{slope, knee}, out)"),
                    Not(HasSubstr("transform"))));
  EXPECT_THAT(Kernel("mirror"), HasSubstr("(dev_ctx, &x, {}, out)"));
  EXPECT_THAT(InferMeta("mirror"), Not(HasSubstr("label")));
}

TEST_F(Library, SelectedRowsGetAKernelOfTheirOwnAndTensorArraysANote) {
  EXPECT_THAT(Code("kernels/shrink_kernel.h"),
              HasSubstr("ShrinkSrKernel(const Context& dev_ctx, const "
                        "phi::SelectedRows& x,"));
  EXPECT_THAT(Code("ops.yaml"),
              HasSubstr("shrink_sr {selected_rows, dense -> dense, dense}"));
  EXPECT_THAT(Kernel("shrink"), Not(HasSubstr("array")));
  EXPECT_THAT(result_.diagnostics["shrink"], Contains("tensor-array"));
}

TEST_F(Library, AnInferMetaFollowsTheSourcesOfAType) {
  EXPECT_THAT(
      InferMeta("retype"),
      HasSubstr(
          "out_dtype >= 0 ? phi::TransToPhiDataType(out_dtype) : x.dtype()"));
  EXPECT_THAT(
      InferMeta("pad_either"),
      HasSubstr("a.initialized() ? a.dtype() : b.initialized() ? b.dtype()"));
  EXPECT_THAT(Code("ops.yaml"), HasSubstr("a > b"));
}

TEST_F(Library, ClassesLoseWhatOnlyFluidNeeded) {
  EXPECT_THAT(InferMeta("fold"), AllOf(HasSubstr("FoldOp().InferShape(x, out)"),
                                       Not(HasSubstr("Only the framework"))));
  EXPECT_THAT(Code("kernels/funcs/shared_kernels.h"),
              AllOf(HasSubstr("const DeviceContext& dev_ctx;"),
                    Not(HasSubstr("Trace"))));
}

TEST_F(Library, AShapeFromTheLodMovesIntoTheKernel) {
  EXPECT_THAT(Kernel("sequence_lengths"),
              HasSubstr("SequenceLengthsShapesFromLod(x, out);"));
  EXPECT_THAT(result_.diagnostics["sequence_lengths"],
              AllOf(Contains("shape-in-kernel"), Contains("lod-level")));
}

TEST_F(Library, ALodLevelOfAListEntryLeavesTheCheckThatItIsThere) {
  EXPECT_THAT(InferMeta("deal"), AllOf(HasSubstr("RequireEntry(out, i);"),
                                       Not(HasSubstr("level"))));
}

TEST_F(Library, AnInputThatFluidLeftOnItsDeviceStaysThere) {
  EXPECT_THAT(
      Kernel("repeat_first"),
      AllOf(HasSubstr("InputAt(1).SetBackend(phi::Backend::ALL_BACKEND)"),
            Not(HasSubstr("InputAt(0).SetBackend"))));
  EXPECT_THAT(Code("ops.yaml"), HasSubstr("skip_transform : like"));
}

TEST_F(Library, ACarriedKernelHasNoCastsTagsOrCapitalisedParameters) {
  EXPECT_THAT(
      Kernel("repeat_first"),
      AllOf(HasSubstr("Compute(const phi::CPUContext& dev_ctx,"),
            HasSubstr("MoverFor<phi::CPUContext>(dev_ctx);"),
            HasSubstr("x_tensor->data<T>()"), Not(HasSubstr("static_cast"))));
}

TEST_F(Library, APortIncludesTheHeaderThatDefinesALibrarysMethod) {
  EXPECT_THAT(Kernel("repeat_first"), HasSubstr("#include <Eigen/LU>"));
}

TEST_F(Library, AKernelThatDoesNotBuildCostsItsOperatorAlone) {
  const HandEdit edit(*work_ / "out/kernels/cpu/fold_kernel.cc",
                      "namespace out_port {",
                      "#error spoiled\nnamespace out_port {");
  const Result result =
      work_->Run({"verify", "out", "--op", "fold", "--op", "mirror"});
  EXPECT_THAT(result.output, testing::ContainsRegex("spoiled.*build-failed"));
  EXPECT_EQ(result.statuses.at("fold"), "ported");
  EXPECT_EQ(result.statuses.at("mirror"), "verified");
}

TEST_F(Library, ShardsSplitTheRunAndTheirReportsMerge) {
  for (const std::string shard : {"1", "2"}) {
    const Result part =
        work_->Run({"verify", "out", "--cases", "100", "--op", "mirror", "--op",
                    "repeat_first", "--shard", shard + "/2"});
    EXPECT_THAT(part.statuses, testing::SizeIs(1)) << part.output;
    fs::rename(*work_ / "report.json", *work_ / (shard + ".json"));
  }
  const Result merged = work_->Run({"merge", "2.json", "1.json"});
  EXPECT_EQ(merged.status, 0) << merged.output;
  EXPECT_THAT(merged.statuses,
              testing::ElementsAre(testing::Pair("mirror", "verified"),
                                   testing::Pair("repeat_first", "verified")));
  EXPECT_THAT(work_->Run({"merge", "2.json"}).output,
              HasSubstr("shard 1/2 is missing"));
  EXPECT_THAT(work_->Run({"merge", "2.json", "2.json"}).output,
              HasSubstr("given twice"));
  EXPECT_EQ(work_->Run({"verify", "out", "--shard", "3/2"}).status, 2);
}

TEST_F(Library, AnInterruptedRunKeepsTheResultsThatItHas) {
  const std::string results = "out/.fluid2phi/cpu/build/results";
  const std::string verify =
      kCommand + " verify out -j 1 --op bend --op mirror --op fold";
  // The one result is made to lie, which shows that it is not worked out again.
  work_->Shell("setsid " + verify + " & until ls " + results +
               " | grep -qxE '[0-9a-f]+' || ! kill -0 $!; do sleep 0.05; done; "
               "kill -9 -$!; wait");
  ASSERT_EQ(
      work_
          ->Shell("sed -i 's/\"rejected_by_both\"/\"rejected_by_none\"/' " +
                  results + "/*")
          .status,
      0);
  const Result resumed = work_->Run(
      {"verify", "out", "--op", "bend", "--op", "mirror", "--op", "fold"});
  EXPECT_EQ(resumed.status, 0) << resumed.output;
  EXPECT_THAT(work_->Read("report.json"), AllOf(HasSubstr("rejected_by_none"),
                                                HasSubstr("rejected_by_both")));
  EXPECT_FALSE(fs::exists(*work_ / results));
}

}  // namespace
}  // namespace fluid2phi::test
