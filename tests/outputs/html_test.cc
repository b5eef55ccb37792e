#include "browser.h"
#include "llvm/Support/FormatVariadic.h"
#include "report/formats.h"
#include "report/report_reader.h"
#include "sandbox.h"

namespace fluid2phi::test {
namespace {

void ExpectInBrowser(const llvm::json::Value& report, const std::string& script,
                     const std::string& expected, Screen screen = {}) {
  const auto pretty = [](const llvm::json::Value& value) {
    return llvm::formatv("{0:2}", value).str();
  };
  EXPECT_EQ(pretty(RunInBrowser(HtmlReport(report), script, screen)),
            pretty(ParseJson(expected)));
}

TEST(Html, EachPartOfTheReportIsShown) {
  ExpectInBrowser(SampleReport(), R"(
    one('#operators .toggle').click();
    one('#changes .toggle').click();
    const [old, ported] = document.querySelectorAll('.pair pre');
    return {
      sections: texts('h2'), headlines: texts('.headline'),
      statuses: texts('.status-chart .chart-row'),
      rules: texts('.rule-chart .chart-row'),
      caller: texts('#python td'), obstacle: texts('#obstacles td').slice(0, 2),
      code: [old.textContent.includes('mutable_data'), ported.textContent.includes('Alloc'),
             old.offsetTop === ported.offsetTop],
      diff: texts('.diff-row > div').slice(2, 6),
      lines: [...document.querySelectorAll('.same')].map((cell) => parseInt(cell.dataset.line)),
      background: getComputedStyle(one('section')).backgroundColor,
    };)",
                  R"json({
    "sections": ["Progress", "Operators", "Obstacles", "Changes", "Legacy APIs",
                 "Python callers", "Files", "Diagnostics"],
    "headlines": ["5 operators", "95% of 200 legacy uses convertible"],
    "statuses": ["migrated1 · 20%", "portable1 · 20%", "partial1 · 20%", "refused2 · 40%"],
    "rules": ["framework::Tensor160 / 160", "mutable_data31 / 40"],
    "caller": ["python/layers.py:18", "append_op", "soft_clip",
               "out = ops.soft_clip(x=x)"],
    "obstacle": ["the kernel takes SelectedRows", "2"],
    "code": [true, true, true],
    "diff": ["  out->mutable_data<T>(dims, place);", "  out->Resize(dims);",
             "", "  dev_ctx.template Alloc<T>(out);"],
    "lines": [7, 7, 9, 10, 10, 11],
    "background": "rgb(255, 255, 255)"})json");
}

TEST(Html, OperatorsAreFilteredByTextAndStatus) {
  ExpectInBrowser(
      SampleReport(), R"(
    const seen = [];
    const look = () => seen.push(texts('#operators .toggle'));
    enter('#operators input', 'ROW_'); look();
    enter('#operators select', 'refused'); look();
    enter('#operators input', 'row_ peak'); look();
    enter('#operators input', '');
    one('.status-chart button').click(); look();
    return seen;)",
      R"([["row_peak", "row_merge"], ["row_merge"], [], ["row_peak"]])");
}

TEST(Html, ARefusedCudaKernelIsInTheChartAndInItsRow) {
  ExpectInBrowser(ParseJson(R"({"command": "scan", "operators": [
    {"name": "a", "status": "portable", "backends": {"gpu": {"status": "refused"}}},
    {"name": "b", "status": "portable", "backends": {"gpu": {"status": "portable"}}}]})"),
                  R"(
    enter('#operators input', 'cuda');
    return [texts('.status-chart .cuda'), texts('#operators td').slice(0, 3)];)",
                  R"([["CUDA refused1 of 2"], ["a", "", "refused"]])");
}

// As many operators as Paddle 2.2 has. Each tenth lacks a line, and the last
// disagrees.
llvm::json::Value CheckedLibrary(const fs::path& folder) {
  using llvm::json::Array;
  using llvm::json::Object;
  constexpr int kOperators = 769;
  Array operators;
  for (int i = 0; i < kOperators; ++i) {
    const std::string name = "op" + std::to_string(i);
    const std::string original = folder / (name + "_op.h");
    const std::string port = folder / (name + "_kernel.cc");
    WriteFile(original, std::string(200, '\n') +
                            "if (x < 0)\r\n  return </pre>;\r\n" +
                            std::string(200, '\n'));
    WriteFile(port, "void " + name + "();\n");
    const bool lacks_a_line = i % 10 == 0;
    Object cpu{
        {"status", lacks_a_line ? "ported" : "verified"},
        {"original_files", Array{Object{{"file", original}, {"line", 201}}}},
        {"port_files",
         Array{Object{{"file", port}}, Object{{"file", "/etc/passwd"}}}}};
    if (lacks_a_line)
      cpu["lines"] =
          Object{{"reached", 1},
                 {"total", 2},
                 {"missed", Array{Object{{"file", original}, {"line", 202}}}}};
    if (i + 1 == kOperators)
      cpu = Object{{"status", "mismatch"},
                   {"difference", "Out differs"},
                   {"case_inputs", "X float32[1]"},
                   {"case_values", Array{"X float32[1] = -0.5"}},
                   {"case_attributes", Object{{"axis", Object{{"value", 1}}}}}};
    const llvm::json::Value status = cpu["status"];
    operators.push_back(Object{
        {"name", name},
        {"status", status},
        {"obstacles", lacks_a_line ? Array{"unverified"} : Array()},
        {"backends",
         Object{
             {"cpu", std::move(cpu)},
             {"gpu", Object{{"status", i % 4 == 0 ? "refused" : "ported"}}}}}});
  }
  return WithSources(
      Object{{"command", "verify"}, {"operators", std::move(operators)}});
}

TEST(Html, ACheckedLibraryIsFilteredByBackendAndObstacle) {
  const ScratchFolder folder;
  ExpectInBrowser(CheckedLibrary(folder.path()), R"(
    const seen = [];
    const look = () => seen.push(texts('#operators .pager span')[0]);
    look();
    enter('[name="GPU status"]', 'refused'); look();
    enter('[name="obstacle"]', 'unverified'); look();
    seen.push(texts('#operators td').slice(0, 4));
    enter('[name="CPU status"]', 'verified'); look();
    return [seen, texts('#mismatches td')];)",
                  R"([["1–25 of 769", "1–25 of 193", "1–25 of 39",
                       ["op0", "ported50% of lines", "refused", "unverified"], "Nothing matches."],
                      ["op768cpu", "Out differs", "X float32[1] = -0.5\naxis = 1"]])");
}

TEST(Html, TheOriginalStandsBesideThePortWithItsMissedLines) {
  const ScratchFolder folder;
  ExpectInBrowser(CheckedLibrary(folder.path()), R"(
    one('#operators .toggle').click();
    const [original, port] = document.querySelectorAll('.listing');
    return [texts('.missed'), one('.missed').dataset.line, port.textContent,
            original.offsetTop === port.offsetTop, texts('.pair option').length];)",
                  R"([["  return </pre>;"], "202", "void op0();", true, 2])");
}

TEST(Html, UsersTextStaysTextAndNothingIsLoaded) {
  const llvm::json::Value report = SampleReport();
  const llvm::json::Value& name =
      Member(ListMember(report, "operators").back(), "name");
  ExpectInBrowser(
      report, R"(
    enter('#operators input', '<!--');
    one('#operators .toggle').click();
    one('#obstacles .toggle').click();
    return [texts('#operators .toggle, .details h3:first-child, .pair pre'),
            texts('[src], link, [href]:not([href^="#"])'), document.title];)",
      llvm::formatv(R"([[{0}, {0}, {0}, {0}], [], "fluid2phi scan"])", name));
}

TEST(Html, ItFitsADarkPhone) {
  ExpectInBrowser(SampleReport(), R"(
    for (const toggle of document.querySelectorAll('.toggle')) toggle.click();
    const page = document.documentElement;
    return [page.scrollWidth - page.clientWidth,
            getComputedStyle(one('section')).backgroundColor];)",
                  R"json([0, "rgb(24, 29, 38)"])json", {360, /*is_dark=*/true});
}

TEST(Html, ALargeReportIsShownAPageAtATime) {
  llvm::json::Value report = SampleReport();
  for (const auto& [member, count] : {std::pair("operators", 1000),
                                      {"files", 1800},
                                      {"diagnostics", 20000}}) {
    llvm::json::Array& list = *report.getAsObject()->getArray(member);
    list = llvm::json::Array(std::vector(count, list.front()));
  }
  ExpectInBrowser(report, R"(
    one('#operators .next').click();
    enter('#diagnostics input', 'selectedrows');
    return [texts('#operators .pager span, #diagnostics .pager span'),
            texts('*').length < 2000];)",
                  R"([["26–50 of 1,000", "1–25 of 20,000"], true])");
}

TEST(Html, OnlyTheCommandIsNeeded) {
  ExpectInBrowser(ParseJson(R"({"command": "rewrite"})"),
                  "return texts('h1, section');",
                  R"(["fluid2phi rewrite", "Nothing was found."])");
}

}  // namespace
}  // namespace fluid2phi::test
