// A port drops nothing that its code relies on, and copies no shared state.
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "base/runtime_paths.h"
#include "port/analysis/declaration_kinds.h"
#include "workspace.h"

namespace fluid2phi::test {
namespace {

using testing::Contains;
using testing::HasSubstr;

const fs::path kCarrying = kSourceDir / "tests/data/carrying";

std::string CountTo(int last) {
  std::string numbers;
  for (int each = 1; each <= last; ++each) absl::StrAppend(&numbers, each, " ");
  return numbers;
}

std::string AllSamples() {
  std::string text;
  for (const fs::directory_entry& each :
       fs::recursive_directory_iterator(kCarrying)) {
    if (each.is_regular_file()) text += ReadFile(each.path());
  }
  return text;
}

TEST(Carrying, EachKindOfDeclarationHasASample) {
  const std::string samples = AllSamples();
  const std::pair<llvm::StringRef, clang::Decl::Kind> kinds[] = {
#define ABSTRACT_DECL(declaration)
#define DECL(name, base) {#name, clang::Decl::name},
#include "clang/AST/DeclNodes.inc"
  };
  for (const auto& [name, kind] : kinds) {
    // No file that the parser takes can have these.
    const bool is_foreign =
        name.starts_with("ObjC") ||
        llvm::is_contained({"HLSLBuffer", "Import", "Record", "TopLevelStmt"},
                           name);
    const Treatment treatment = TreatmentOf(kind);
    const bool needs_sample =
        treatment == Treatment::kCarried || treatment == Treatment::kRefused;
    EXPECT_EQ(llvm::StringRef(samples).contains("[" + name.str() + "]"),
              needs_sample && !is_foreign)
        << name.str();
  }
}

TEST(Carrying, EachDirectiveHasASample) {
  const std::string samples = AllSamples();
  const std::set<std::string> like_include = {"__include_macros", "embed",
                                              "import", "include_next"};
  const std::set<std::string> without_effect = {
      "__private_macro", "__public_macro", "assert",      "error",
      "ident",           "line",           "not_keyword", "sccs",
      "unassert",        "warning"};
  for (const std::string name : {
#define PPKEYWORD(name) #name,
#include "clang/Basic/TokenKinds.def"
       }) {
    EXPECT_EQ(llvm::StringRef(samples).contains("[#" + name + "]"),
              like_include.count(name) + without_effect.count(name) == 0)
        << name;
  }
}

TEST(Carrying, InPlaceEachProbeGivesItsNumberInEachConfiguration) {
  const Workspace work;
  work.Copy(kCarrying / "kept", "tree");
  const auto configure = [&work](const std::string& branch) {
    return work.Shell(
        "cmake -S tree -B build -G Ninja -DCMAKE_CXX_COMPILER_LAUNCHER=ccache "
        "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON -DBRANCH=" +
        branch + " -Dfluid2phi_DIR=" + ShellWord(PackageDir()));
  };
  const auto build = [&](const std::string& branch) {
    configure(branch);
    return work.Shell("cmake --build build -j2");
  };
  const auto run = [&work](const std::string& ops) {
    return work.Shell("build/probes " + ops).output;
  };
  ASSERT_EQ(configure("PLAIN").status, 0);
  const Result port = work.Run(
      {"port", "tree", "--in-place", "--only", "kernel", "-p", "build"});
  ASSERT_EQ(port.status, 0) << port.output;
  EXPECT_THAT(port.statuses,
              testing::AllOf(testing::SizeIs(6), testing::Each(testing::Pair(
                                                     testing::_, "partial"))));

  const Result plain = build("PLAIN");
  ASSERT_EQ(plain.status, 0) << plain.output;
  EXPECT_EQ(run("declarations"), CountTo(23));
  EXPECT_EQ(run("directives"), CountTo(10));
  EXPECT_EQ(run("modern"), CountTo(3));
  EXPECT_EQ(run("counts reads counts"),
            CountTo(5) + CountTo(3) + CountTo(4) + "6 ");
  EXPECT_EQ(run("branches"), "0 0 0 0 0 0 ");
  EXPECT_THAT(work.Read("tree/phi/kernels/cpu/directives_kernel.cc"),
              HasSubstr("#pragma GCC optimize(\"wrapv\")\nstatic int Nine"));

  const Result otherwise = build("OTHERWISE");
  ASSERT_EQ(otherwise.status, 0) << otherwise.output;
  EXPECT_EQ(run("branches"), CountTo(6));
  EXPECT_THAT(port.diagnostics.at("branches"), Contains("branch-not-ported"));
  EXPECT_THAT(build("NEEDS_FLUID").output,
              HasSubstr("This configuration was not ported."));
}

TEST(Carrying, AHelpersNoteIsPrintedOnceAndReportedForEachOperator) {
  const Workspace work;
  const Result port =
      work.Run({"port", kCarrying / "shared_note", "-o", "out"});
  for (const char* op : {"first", "second"})
    EXPECT_THAT(port.diagnostics.at(op), Contains("branch-not-ported"));
  EXPECT_THAT(port.output, HasSubstr("note: first and 1 more: no parse took"));
  EXPECT_THAT(port.output, testing::Not(HasSubstr("note: second")));
}

TEST(Carrying, AKernelYieldsItsNameToAClassThatAnotherKernelCarries) {
  const Workspace work;
  const Result port =
      work.Run({"port", kCarrying / "shared_name", "-o", "out"});
  EXPECT_EQ(port.status, 0) << port.output;
  EXPECT_THAT(work.Read("out/kernels/lift_kernel.h"),
              HasSubstr("void LiftPhiKernel("));
  EXPECT_THAT(work.Read("out/kernels/lift_twice_kernel.h"),
              HasSubstr("void LiftTwiceKernel("));
}

TEST(Carrying, WhatCannotBeCarriedIsRefusedByName) {
  const Workspace work;
  Result result = work.Run({"port", kCarrying / "refused", "-o", "out"});
  const std::map<std::string, std::vector<std::string>> refused = {
      {"shared-state", {"by_alias",        "by_pointer",        "calls_stored",
                        "counts_stored",   "extern_variable",   "first_call",
                        "framework_flag",  "gets_stash",        "has_setter",
                        "inline_variable", "own_flag",          "per_thread",
                        "puts_stash",      "returns_reference", "second_call",
                        "seeded_once",     "seeded_twice",      "static_member",
                        "template_member", "unparsed_caller"}},
      {"not-carried",
       {"assembly", "byte_order", "included_rows", "included_twice",
        "member_joins", "rounds_up", "weak_helper"}}};
  for (const auto& [id, ops] : refused) {
    for (const std::string& op : ops) {
      EXPECT_EQ(result.statuses[op], "refused") << op;
      EXPECT_THAT(result.diagnostics[op], Contains(id)) << op;
    }
  }
  for (const char* op :
       {"may_pack", "only_caller", "own_scratch", "reads_table"})
    EXPECT_EQ(result.statuses[op], "ported") << op << result.output;
  EXPECT_THAT(work.Read("out/kernels/cpu/may_pack_kernel.cc"),
              testing::AllOf(HasSubstr("#if defined(WIRE_FORMAT)\n#error"),
                             HasSubstr("#if defined(TUNED)\n#error")));
}

// Each was a library of its own, so their helpers never met.
TEST(Carrying, NamesakesFromTwoHeadersStayApart) {
  const Workspace work;
  work.Copy(kCarrying, "tree");
  for (const std::string name : {"one", "three"}) {
    WriteFile(work / ("tree/apart/" + name + ".h"),
              absl::StrCat("[[gnu::noinline]] inline int Letters() { return ",
                           name.size(), "; }\n"));
    WriteFile(work / ("tree/apart/" + name + "_op.cc"),
              absl::StrReplaceAll(R"(#include "../refused/probes.h"
#include "NAME.h"
namespace paddle::operators {
struct NAMEKernel : Kernel {
  void Compute(const Context& ctx) const override { List(ctx, {Letters()}); }
};
}
REGISTER(NAME, NAMEKernel);
)",
                                  {{"NAME", name}}));
  }
  const Result result = work.Run(
      {"port", "tree/apart", "-o", "out", "--verify", "--cases", "20"});
  EXPECT_EQ(result.status, 0) << result.output;
}

TEST(Carrying, EachFileHasItsOwnFlagsOnBothSides) {
  const Workspace work;
  work.Copy(kCarrying, "tree");
  fs::rename(work / "tree/flags/system", work / "system");
  WriteFile(work / "build/compile_commands.json",
            absl::StrReplaceAll(work.Read("tree/flags/commands.json.in"),
                                {{"@HERE@", (work / "tree/flags").string()}}));
  Result result = work.Run({"port", "tree/flags", "-p", "build", "-o", "out"});
  for (const char* op : {"doubled", "left", "packed", "right", "unlisted"}) {
    EXPECT_EQ(result.statuses[op], "refused") << op;
    EXPECT_THAT(result.diagnostics[op], Contains("conflicting-flags")) << op;
  }
  EXPECT_EQ(result.statuses["first"], "ported") << result.output;
  EXPECT_EQ(result.statuses["second"], "ported") << result.output;

  // The port and the originals assert their flags, also after a move.
  fs::create_directory(work / "moved");
  fs::rename(work / "out", work / "moved/out");
  fs::rename(work / "tree", work / "moved/tree");
  const Result built = work.Shell(kCommand + " build moved/out");
  EXPECT_EQ(built.status, 0) << built.output;
}

}  // namespace
}  // namespace fluid2phi::test
