#include "report/formats.h"
#include "report/report_reader.h"
#include "sandbox.h"

namespace fluid2phi::test {
namespace {

llvm::json::Value SarifRun(const llvm::json::Value& report) {
  const llvm::json::Value log = ParseJson(SarifReport(report));
  EXPECT_EQ(TextMember(log, "version"), "2.1.0");
  return ListMember(log, "runs").front();
}

TEST(Sarif, EachDiagnosticIsAResultOfARule) {
  const llvm::json::Value run = SarifRun(SampleReport());
  EXPECT_EQ(Member(run, "tool"), ParseJson(R"({"driver": {
    "name": "fluid2phi", "version": "0.1.0", "rules": [
      {"id": "variable-type",
       "help": {"text": "move the dense branch into a kernel of its own"}},
      {"id": "parse-error"}]}})"));
  ASSERT_EQ(ListMember(run, "results").size(), 3);
  EXPECT_EQ(ListMember(run, "results")[0], ParseJson(R"({
    "ruleId": "variable-type", "ruleIndex": 0, "level": "error",
    "message": {"text": "row_merge: X may be a SelectedRows"},
    "locations": [{
      "logicalLocations": [{"name": "row_merge"}],
      "physicalLocation": {
        "artifactLocation": {"uri": "ops/row_merge_op.cc", "uriBaseId": "SRCROOT"},
        "region": {"startLine": 20, "startColumn": 5}}}]})"));
}

TEST(Sarif, PathsAreEncodedAndZerosAreLeftOut) {
  const llvm::json::Value run = SarifRun(SampleReport());
  EXPECT_EQ(Member(run, "originalUriBaseIds"),
            ParseJson(R"({"SRCROOT": {"uri": "file:///home/me/my%20ops/"}})"));
  EXPECT_EQ(ListMember(run, "results")[1], ParseJson(R"({
    "ruleId": "parse-error", "ruleIndex": 1, "level": "error",
    "message": {"text": "expected '}}'"},
    "locations": [{"physicalLocation": {"artifactLocation": {
      "uri": "ops/%E7%AE%97%E5%AD%90%231.cc", "uriBaseId": "SRCROOT"}}}]})"));
  const llvm::json::Value& outside = ListMember(run, "results")[2];
  EXPECT_EQ(Member(ListMember(outside, "locations")[0], "physicalLocation"),
            ParseJson(R"({
    "artifactLocation": {"uri": "file:///home/me/my%20ops2/x.h"},
    "region": {"startLine": 4}})"));
}

TEST(Sarif, AnEmptyReportSaysThatNothingWasFound) {
  EXPECT_EQ(Member(SarifRun(ParseJson(R"({"command": "scan"})")), "results"),
            ParseJson("[]"));
}

}  // namespace
}  // namespace fluid2phi::test
