#include "verify/statement_prints.h"

#include <gmock/gmock.h>

#include <random>

#include "absl/strings/str_replace.h"

namespace fluid2phi {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

constexpr char kKernel[] = R"(namespace a {
void Scale(int n, float* values) {
  const float table[] = {1, 2};
  for (int i = 0; i < n; ++i)
    if (n > 9) {
      values[i] += 1;
      values[i] *= table[1];
    } else
      values[i] = Pick([](int j) { return j; },
                       n);
}
})";

std::vector<uint32_t> LinesEditedBy(const char* from, const char* to) {
  const Outline edited(absl::StrReplaceAll(kKernel, {{from, to}}));
  std::vector<uint32_t> lines;
  for (const size_t index :
       EditedStatements(StatementPrints(Outline(kKernel)), edited))
    lines.push_back(edited[index].first_line);
  return lines;
}

TEST(HandEdits, LayoutAndCommentsAreNone) {
  EXPECT_THAT(LinesEditedBy(" = ", "= /* so */\n"), IsEmpty());
}

TEST(HandEdits, AChangeIsThatOfItsStatementAlone) {
  EXPECT_THAT(LinesEditedBy("n > 9", "n > 8"), ElementsAre(5));
  EXPECT_THAT(LinesEditedBy("{1, 2}", "{1,\n3}"), ElementsAre(3));
  EXPECT_THAT(LinesEditedBy("+= 1;", "+= 1;\nreturn;"), ElementsAre(7));
}

TEST(HandEdits, ADeletionIsAnEditOfTheSameBlock) {
  EXPECT_THAT(LinesEditedBy("values[i] += 1;", ""), ElementsAre(7));
  EXPECT_THAT(LinesEditedBy("      values[i] *= table[1];\n", "\n"),
              ElementsAre(6));
}

// Ports that exist hold these.
TEST(HandEdits, PrintsStayAsTheyAre) {
  EXPECT_EQ(StatementPrints(Outline("void F() { G(); }")), "g58912ahd34dd8");
}

TEST(HandEdits, BrokenCodeStillHasAnOutline) {
  const std::vector<std::string> words = {
      "{",   "}",  "(", ")", ";", "if",       "else", "case", ":",
      "\n#", "\n", "a", "<", ">", "operator", "do",   ","};
  std::mt19937 random(1);
  for (int round = 0; round < 2000; ++round) {
    std::string text;
    for (int count = 0; count < 14; ++count)
      text += words[random() % words.size()] + " ";
    SCOPED_TRACE(text);
    const Outline outline(text);
    for (size_t index = 0; index < outline.statements().size(); ++index) {
      ASSERT_THAT(outline[index].words, testing::Not(IsEmpty()));
      ASSERT_GT(outline[index].end, index);
      EXPECT_LE(outline.NameOfFunction(index).size(), text.size());
      EXPECT_LE(ParametersOf(outline[index]).size(),
                outline[index].words.size());
    }
    EXPECT_THAT(EditedStatements(StatementPrints(outline), outline), IsEmpty());
  }
}

}  // namespace
}  // namespace fluid2phi
