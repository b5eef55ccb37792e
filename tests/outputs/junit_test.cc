#include "base/quoting.h"
#include "report/formats.h"
#include "report/report_reader.h"
#include "sandbox.h"

namespace fluid2phi::test {
namespace {

using JUnit = Sandbox;

// As a real XML parser reads it.
std::string XPath(const llvm::json::Value& report, const std::string& path) {
  Put("report.xml", JUnitReport(report));
  const std::string found = Shell(
      "xmllint --xpath " + ShellWord("string(" + path + ")") + " report.xml");
  return llvm::StringRef(found).rtrim('\n').str();
}

constexpr char kCounts[] =
    "concat(//@tests, '=', count(//testcase), ' ', //@failures, '=', "
    "count(//failure), ' ', //@skipped, '=', count(//skipped))";

TEST_F(JUnit, EachOperatorAndEachFailedFileIsACase) {
  const llvm::json::Value report = SampleReport();
  EXPECT_EQ(XPath(report, kCounts), "6=6 3=3 1=1");
  EXPECT_EQ(XPath(report, "//testcase[@name='row_merge']/failure"),
            "ops/row_merge_op.cc:20:5: error: X may be a SelectedRows "
            "[variable-type]");
  EXPECT_EQ(XPath(report, "//testcase[@name='ops/算子#1.cc']/failure/@message"),
            "the parser crashed");
  EXPECT_EQ(XPath(report, "//testcase[@file='ops/odd_op.cc']/@name"),
            TextMember(ListMember(report, "operators").back(), "name"));
}

TEST_F(JUnit, WithoutOperatorsEachFileIsACase) {
  llvm::json::Value report = SampleReport();
  report.getAsObject()->erase("operators");
  report.getAsObject()->erase("diagnostics");
  EXPECT_EQ(XPath(report, kCounts), "3=3 1=1 1=1");
  EXPECT_EQ(XPath(ParseJson(R"({"command": "scan"})"), kCounts), "0=0 0=0 0=0");
}

TEST_F(JUnit, AnUnverifiedPortFailsOnlyIfItWasChecked) {
  llvm::json::Value report = ParseJson(R"({"command": "port", "operators": [
    {"name": "a", "status": "ported"}, {"name": "b", "status": "verified"},
    {"name": "c", "status": "ported", "backends": {"cpu": {"lacking": ["x"]}}}]})");
  EXPECT_EQ(XPath(report, kCounts), "3=3 1=1 0=0");
  (*report.getAsObject())["command"] = "verify";
  EXPECT_EQ(XPath(report, kCounts), "3=3 2=2 0=0");
}

TEST_F(JUnit, ARefusedCudaKernelFailsItsOperator) {
  const llvm::json::Value report =
      ParseJson(R"({"command": "scan", "operators": [
    {"name": "a", "status": "portable", "backends": {"gpu": {"status": "refused"}}}]})");
  EXPECT_EQ(XPath(report, "//failure/@message"),
            "portable, but its CUDA kernel is refused");
}

}  // namespace
}  // namespace fluid2phi::test
