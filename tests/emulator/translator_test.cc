#include "gpu_fixture.h"
#include "translate.h"

// In tests/data/emulator/spellings.cu.
namespace spellings {
int LaunchAll(int* counters);
void LaunchPtx(int* counter, bool traps);
}  // namespace spellings

namespace fluid2phi::test {
namespace {

using testing::HasSubstr;

TEST_F(EmulatedGpu, EachSpellingOfALaunchRunsItsKernel) {
  const OnGpu counters(std::vector<int>(9));
  ASSERT_EQ(spellings::LaunchAll(counters.data()), 9);
  EXPECT_EQ(cudaGetLastError(), cudaSuccess);
  EXPECT_THAT(counters.Read(), testing::Each(1));
}

TEST_F(EmulatedGpu, PtxIsNamedWhenAKernelReachesIt) {
  spellings::LaunchPtx(nullptr, /*traps=*/false);
  EXPECT_THAT(emulator::TakeFault(),
              HasSubstr("inline PTX, which is not emulated"));
  spellings::LaunchPtx(nullptr, /*traps=*/true);
  EXPECT_THAT(emulator::TakeFault(), HasSubstr("traps"));
}

TEST(Translator, KeepsLinesAndDirectivesInPlace) {
  EXPECT_EQ(
      emulator::Translate("a::\nb<<<1,\n# 7 \"x.h\" 3\n2>>>(\nc);\n"),
      "\n(::fluid2phi::emulator::Launch(1,\n# 7 \"x.h\" 3\n2), a:: b(\nc));\n");
}

TEST(Translator, LeavesWhatIsMalformedOrTheHosts) {
  for (const char* text :
       {"", "k<<<1, 2(x);", "<<<", "k<<<1", "\"open", "R\"x(open",
        "int f() __asm__(\"g\");", "# 1 \"s.h\" 1 3\nasm(\"nop;\");"})
    EXPECT_EQ(emulator::Translate(text), text);
}

}  // namespace
}  // namespace fluid2phi::test
