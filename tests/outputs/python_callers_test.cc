#include "port/python_callers.h"

#include <gmock/gmock.h>

#include "absl/strings/str_cat.h"

namespace fluid2phi::test {
namespace {

std::vector<std::string> CallersIn(const std::string& text) {
  std::vector<std::string> found;
  for (const PythonCaller& each : FindPythonCallers(text)) {
    found.push_back(
        absl::StrCat(each.line, ":", each.column, " ", each.api, " ", each.op));
  }
  return found;
}

TEST(PythonCallers, EachApiIsFoundWithItsOperator) {
  EXPECT_THAT(
      CallersIn(R"(fluid.load_op_library('relu2.so')
helper.append_op(  # type="no"
    inputs=dict(type='inner'), dtype='float32',
    type = "relu2")
block._append_op(u'scale', {})
block._prepend_op(type=name)
block._insert_op(0, type='cast')
y = core.ops.dot(_C_ops.trace (x))
append_op(type='reduce_' + kind)
append_op(type=f'{kind}_grad'))"),
      testing::ElementsAre(
          "1:7 load_op_library ", "2:8 append_op relu2", "5:7 _append_op scale",
          "6:7 _prepend_op ", "7:7 _insert_op cast", "8:5 core.ops dot",
          "8:18 _C_ops trace", "9:1 append_op ", "10:1 append_op "));
}

TEST(PythonCallers, AliasesAndGeneratedLayersAreFollowed) {
  EXPECT_THAT(
      CallersIn(R"(from paddle.fluid.core import ops as fast
raw = core.ops
fast.dot(raw.trace(x))
getattr(core.ops, 'cast')(x)
relu2 = generate_layer_fn('relu2'))"),
      testing::ElementsAre("3:1 core.ops dot", "3:10 core.ops trace",
                           "4:1 core.ops cast", "5:9 generate_layer_fn relu2"));
}

TEST(PythonCallers, CommentsStringsAndDefinitionsAreNoCalls) {
  EXPECT_THAT(CallersIn(R"py(# append_op(type='a')
def append_op(self, type='b'):
    """It's "" like
    core.ops.c(x) \""" append_op()"""
    text = r'\' append_op()' + "#"; _C_ops.real(x)
    my_append_op(); f = helper.append_op; score.ops.d(); core.ops.e
)py"),
              testing::ElementsAre("5:37 _C_ops real"));
}

TEST(PythonCallers, BrokenTextCostsOnlyItsLine) {
  EXPECT_THAT(CallersIn("x = '\xD6\xD0\r\nh.\\\r\n append_op(type="),
              testing::ElementsAre("3:2 append_op "));
  for (const char* text : {"", "'", "'''\\", "core.ops.", "#"})
    EXPECT_THAT(CallersIn(text), testing::IsEmpty());
}

}  // namespace
}  // namespace fluid2phi::test
