#include <gmock/gmock.h>

#include "base/quoting.h"
#include "base/serialize.h"
#include "base/source_text.h"
#include "facts/facts.h"

namespace fluid2phi {
namespace {

using testing::ElementsAre;

TEST(Text, SplitsArgumentsAtTopLevelCommasOnly) {
  const SourceText text("CHECK(f(a, b), \"x, y\", /* , */ c) + 1");
  uint32_t end = 0;
  std::vector<std::string_view> arguments;
  for (const Range range : text.Arguments(5, &end))
    arguments.push_back(text.Text(range));
  EXPECT_THAT(arguments, ElementsAre("f(a, b)", "\"x, y\"", "c"));
  EXPECT_EQ(text.bytes().substr(end), " + 1");
}

TEST(Text, GivesEachBranchItsCondition) {
  const SourceText text(
      "#ifndef GUARD\n#define GUARD\n#ifdef A\n#elif B > 1  // "
      "why\n#else\n#endif\n#endif\n");
  std::vector<std::string> conditions;
  for (const Branch& branch : text.Branches())
    conditions.push_back(branch.condition);
  EXPECT_THAT(conditions,
              ElementsAre("", "defined(A)", "!(defined(A)) && (B > 1)",
                          "!(defined(A)) && !(B > 1)"));
}

TEST(Text, TellsLeadingCommentsFromTrailingOnesAndTheLicence) {
  const SourceText text(
      "\xEF\xBB\xBF// Licence\n\nint a;  // of a\n// Of b.\nint b;");
  EXPECT_EQ(text.Text(text.LicenceHeader()), "// Licence");
  EXPECT_EQ(text.Text(text.CommentsBefore(text.Tokens()[0].range.begin)), "");
  EXPECT_EQ(text.Text(text.CommentsBefore(text.Tokens()[3].range.begin)),
            "// Of b.\n");
  EXPECT_EQ(text.Text(text.CommentAfter(text.Tokens()[2].range.end)),
            "  // of a");
}

TEST(Text, MakesNamesAndQuotes) {
  EXPECT_EQ(SnakeCase("PriorDist@GRAD"), "prior_dist_grad");
  EXPECT_EQ(SnakeCase("ROIsNum"), "ro_is_num");
  EXPECT_EQ(SnakeCase("3d"), "n3d");
  EXPECT_TRUE(IsReservedName("default"));
  EXPECT_EQ(YamlString("no"), "\"no\"");
  EXPECT_EQ(YamlString("y"), "y");
  EXPECT_EQ(CMakeString("a;${b}\""), R"("a\;\${b}\"")");
  EXPECT_EQ(ShellWord("it's"), R"('it'\''s')");
}

TEST(Text, FactsSurviveSerialisationAndACutIsNoticed) {
  UnitFacts facts{"\xff.cc", Backend::kGpu};
  facts.files["a.h"].edits.insert(
      {{1, 9}, "f($0)", {{2, 3}}, {NeedsInclude{"<vector>"}}});
  const std::string bytes = Serialize(facts);
  UnitFacts read;
  ASSERT_TRUE(Deserialize(bytes, &read));
  EXPECT_TRUE(read == facts);
  EXPECT_FALSE(Deserialize(bytes.substr(0, bytes.size() - 1), &read));
}

}  // namespace
}  // namespace fluid2phi
