#include "tree/unified_diff.h"

#include <ctime>
#include <random>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "llvm/ADT/edit_distance.h"
#include "sandbox.h"
#include "tree/disk.h"

namespace fluid2phi::test {
namespace {

using Patches = Sandbox;
using Lines = std::vector<std::string>;

std::string RandomLine(std::mt19937& random) {
  static const Lines lines = {
      "\n",       "}\n",           "}\r\n",
      "\r\n",     " \t\n",         "-- a/x\n",
      "++ b/x\n", "@@ -1 +1 @@\n", "\\ No newline\n",
      "a\rb\n",   "// 算子\n",     "// \xD6\xD0\xCE\xC4\r\n"};
  return lines[random() % lines.size()];
}

Lines RandomEdit(Lines lines, int edits, std::mt19937& random) {
  for (; edits > 0; --edits) {
    const auto at = lines.begin() + random() % (lines.size() + 1);
    if (at != lines.end() && random() % 3 == 0) {
      lines.erase(at);
    } else {
      lines.insert(at, RandomLine(random));
    }
  }
  return lines;
}

std::optional<std::string> RandomFile(const Lines& lines,
                                      std::mt19937& random) {
  if (random() % 12 == 0) return std::nullopt;
  if (random() % 12 == 0) return "";
  std::string text = absl::StrJoin(lines, "");
  if (!text.empty() && random() % 4 == 0) text.pop_back();
  return text;
}

size_t ChangedLines(llvm::StringRef patch) {
  patch = patch.substr(patch.find("\n@@"));
  return patch.count("\n+") + patch.count("\n-");
}

TEST_F(Patches, LookLikeGits) {
  EXPECT_EQ(UnifiedDiff("a.cc", "same", "same"), "");
  EXPECT_EQ(UnifiedDiff("a.cc", "1\n2\n3\n4\n5\n6\n7\n8\n9\n10\n",
                        "0\n2\n3\n4\n5\n6\n7\n8\n9\n10"),
            "diff --git a/a.cc b/a.cc\n--- a/a.cc\n+++ b/a.cc\n"
            "@@ -1,4 +1,4 @@\n-1\n+0\n 2\n 3\n 4\n"
            "@@ -7,4 +7,4 @@\n 7\n 8\n 9\n-10\n+10\n"
            "\\ No newline at end of file\n");
}

TEST_F(Patches, GitAndPatchApplyRandomOnesByteForByte) {
  const Lines names = {"a.cc",       "my op.cc ", "算 子.cc", "算子.cc",
                       "\xD6\xD0.h", "t\tq\"\\",  "it's\n.cc"};
  std::mt19937 random(1);
  std::string patch;
  std::map<std::string, std::optional<std::string>> expected;
  for (int i = 0; i < 600; ++i) {
    const std::string path = absl::StrCat("src/", i, names[i % names.size()]);
    const Lines lines = RandomEdit({}, random() % 120, random);
    const std::optional<std::string> before = RandomFile(lines, random);
    expected[path] =
        RandomFile(RandomEdit(lines, random() % 8, random), random);
    patch += UnifiedDiff(path, before, expected[path]);
    if (before) Put("old/" + path, *before);
  }
  Put("all.diff", patch);
  for (const std::string tool : {"git apply", "patch -p1 --fuzz=0 -i"}) {
    Shell("rm -rf new && cp -r old new && cd new && HOME=. " + tool +
          " ../all.diff");
    for (const auto& [path, after] : expected)
      ASSERT_EQ(ReadIfPresent("new/" + path), after) << tool << ": " << path;
  }
}

TEST_F(Patches, AreAsShortAsPossible) {
  std::mt19937 random(2);
  for (int i = 0; i < 2000; ++i) {
    const Lines a = RandomEdit({}, random() % 60, random);
    const Lines b = RandomEdit(i % 2 ? a : Lines(), random() % 60, random);
    ASSERT_EQ(ChangedLines(
                  UnifiedDiff("x", absl::StrJoin(a, ""), absl::StrJoin(b, ""))),
              llvm::ComputeEditDistance<std::string>(
                  a, b, /*AllowReplacements=*/false))
        << i;
  }
}

TEST_F(Patches, LargeFilesAreQuick) {
  std::mt19937 random(3);
  // So few different lines are the slow case.
  Lines lines(5000);
  for (std::string& line : lines) line = RandomLine(random);
  const std::string before = absl::StrJoin(lines, "");
  const std::string after = absl::StrJoin(RandomEdit(lines, 2000, random), "");
  const std::clock_t start = std::clock();
  EXPECT_GT(ChangedLines(UnifiedDiff("x", before, after)), 1000);
  EXPECT_LT(std::clock() - start, CLOCKS_PER_SEC);
}

}  // namespace
}  // namespace fluid2phi::test
