#include <map>
#include <vector>

#include "report/formats.h"
#include "report/report_reader.h"

namespace fluid2phi {

namespace {

struct TestCase {
  enum class Verdict { kPassed, kSkipped, kFailed };

  const char* kind = "";
  std::string name;
  std::string file;
  Verdict verdict = Verdict::kPassed;
  std::string reason;
  // Its diagnostics, one on each line.
  std::string log;
  std::string properties;
};
using TestCases = std::map<std::string, TestCase>;

std::string XmlText(const std::string& text) {
  constexpr char kReplacement[] = "\uFFFD";
  std::string legal;
  // XML has no way to write the other control characters, or the last two.
  for (const char c : text) {
    if (static_cast<unsigned char>(c) >= ' ' || c == '\n' || c == '\t') {
      legal += c;
    } else if (c != '\r') {
      legal += kReplacement;
    }
  }
  return StrReplaceAll(legal, {{"&", "&amp;"},
                               {"<", "&lt;"},
                               {">", "&gt;"},
                               {"\"", "&quot;"},
                               {"\uFFFE", kReplacement},
                               {"\uFFFF", kReplacement}});
}

bool LacksEvidence(const json::Value& op) {
  const json::Object* backends = Member(op, "backends").getAsObject();
  return backends != nullptr && llvm::any_of(*backends, [](const auto& each) {
           return !ListMember(each.second, "lacking").empty();
         });
}

// The figures of a check, as "cpu.cases".
std::string PropertyElements(const json::Value& op) {
  std::string elements;
  for (const char* backend : {"cpu", "gpu"}) {
    const json::Value& result = Member(Member(op, "backends"), backend);
    if (Member(Member(result, "ran"), "emulated").getAsBoolean() == true)
      StrAppend(&elements, R"(<property name=")", backend,
                R"(.emulated" value="true"/>)");
    for (const auto& [name, value] :
         {std::pair("cases", &Member(result, "cases")),
          std::pair("line_share", &Member(Member(result, "lines"), "share")),
          std::pair("time_ratio", &Member(result, "time_ratio"))}) {
      if (const std::optional<double> number = value->getAsNumber())
        StrAppend(&elements, "<property name=\"", backend, ".", name,
                  "\" value=\"", *number, "\"/>");
    }
  }
  return elements.empty() ? "" : "<properties>" + elements + "</properties>";
}

TestCases OperatorCases(const json::Value& report) {
  const bool is_verify = TextMember(report, "command") == "verify";
  TestCases cases;
  for (const json::Value& op : ListMember(report, "operators")) {
    TestCase test{"operators", TextMember(op, "name"), ShownFile(report, op)};
    test.reason = TextMember(op, "status");
    test.properties = PropertyElements(op);
    if (test.reason == "refused" || test.reason == "mismatch") {
      test.verdict = TestCase::Verdict::kFailed;
    } else if (CudaStatus(op) == "refused") {
      test.verdict = TestCase::Verdict::kFailed;
      test.reason += ", but its CUDA kernel is refused";
    } else if (test.reason == "ported" && (is_verify || LacksEvidence(op))) {
      test.verdict = TestCase::Verdict::kFailed;
      test.reason = "ported, but not verified";
    } else if (test.reason == "hosted" && LacksEvidence(op)) {
      test.verdict = TestCase::Verdict::kFailed;
      test.reason = "hosted, with too little evidence";
    } else if (test.reason == "partial") {
      test.verdict = TestCase::Verdict::kSkipped;
    }
    cases.emplace(test.name, test);
  }
  return cases;
}

TestCases FileCases(const json::Value& report) {
  TestCases cases;
  for (const json::Value& entry : ListMember(report, "files")) {
    const std::string file = ShownFile(report, entry);
    const std::string outcome = TextMember(entry, "outcome");
    const std::string detail = TextMember(entry, "detail");
    cases[file] = {"files", file, file,
                   outcome == "failed"    ? TestCase::Verdict::kFailed
                   : outcome == "skipped" ? TestCase::Verdict::kSkipped
                                          : TestCase::Verdict::kPassed,
                   detail.empty() ? outcome : detail};
  }
  return cases;
}

void AddToCase(const json::Value& diagnostic, const std::string& file,
               TestCase* test) {
  const std::string severity = TextMember(diagnostic, "severity");
  const std::string message = TextMember(diagnostic, "message");
  test->log += file;
  if (const int64_t line = NumberMember(diagnostic, "line"); line > 0) {
    StrAppend(&test->log, ":", line, ":", NumberMember(diagnostic, "column"));
  }
  StrAppend(&test->log, ": ", severity, ": ", message, " [",
            TextMember(diagnostic, "id"), "]\n");
  if (severity == "error" && test->verdict != TestCase::Verdict::kFailed) {
    test->verdict = TestCase::Verdict::kFailed;
    test->reason = message;
  }
}

std::vector<TestCase> AllCases(const json::Value& report) {
  TestCases operators = OperatorCases(report);
  TestCases files = FileCases(report);
  for (const json::Value& diagnostic : ListMember(report, "diagnostics")) {
    const std::string file = ShownFile(report, diagnostic);
    auto owner = operators.find(TextMember(diagnostic, "operator"));
    if (owner == operators.end()) {
      const TestCase of_file{"files", file.empty() ? "fluid2phi" : file, file};
      owner = files.emplace(file, of_file).first;
    }
    AddToCase(diagnostic, file, &owner->second);
  }
  std::vector<TestCase> cases;
  llvm::append_range(cases, llvm::make_second_range(operators));
  // A file that did not parse has no operators, and must not pass unseen.
  for (const TestCase& file : llvm::make_second_range(files)) {
    if (operators.empty() || file.verdict == TestCase::Verdict::kFailed)
      cases.push_back(file);
  }
  return cases;
}

std::string CaseElement(const TestCase& test) {
  std::string content;
  if (test.verdict == TestCase::Verdict::kFailed) {
    content = StrCat("<failure message=\"", XmlText(test.reason), "\">",
                     XmlText(test.log), "</failure>");
  } else {
    if (test.verdict == TestCase::Verdict::kSkipped)
      content = "<skipped message=\"" + XmlText(test.reason) + "\"/>";
    if (!test.log.empty())
      content += "<system-out>" + XmlText(test.log) + "</system-out>";
  }
  return StrCat("    <testcase classname=\"fluid2phi.", test.kind, "\" name=\"",
                XmlText(test.name), "\" file=\"", XmlText(test.file), "\">",
                test.properties, content, "</testcase>\n");
}

}  // namespace

std::string JUnitReport(const json::Value& report) {
  const std::vector<TestCase> cases = AllCases(report);
  std::string elements;
  std::map<TestCase::Verdict, int> counts;
  for (const TestCase& test : cases) {
    elements += CaseElement(test);
    ++counts[test.verdict];
  }
  return StrCat(
      "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n"
      "  <testsuite name=\"fluid2phi ",
      XmlText(TextMember(report, "command")), "\" tests=\"", cases.size(),
      "\" failures=\"", counts[TestCase::Verdict::kFailed],
      "\" errors=\"0\" skipped=\"", counts[TestCase::Verdict::kSkipped],
      "\">\n", elements, "  </testsuite>\n</testsuites>\n");
}

}  // namespace fluid2phi
