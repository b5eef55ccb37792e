#include <map>
#include <set>

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/raw_ostream.h"
#include "report/formats.h"
#include "report/report_reader.h"

namespace fluid2phi {

namespace {

constexpr char kSarifSchema[] =
    "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/"
    "sarif-schema-2.1.0.json";
constexpr char kSarifRootId[] = "SRCROOT";

std::string UriOf(StringRef path) {
  std::string uri = path.starts_with("/") ? "file://" : "";
  for (const char c : path) {
    if (llvm::isAlnum(c) || StringRef("-._~/").contains(c)) {
      uri += c;
    } else {
      uri += "%" + llvm::toHex(StringRef(&c, 1));
    }
  }
  return uri;
}

// Single braces would be placeholders.
json::Object SarifMessage(const std::string& text) {
  return json::Object{
      {"text", StrReplaceAll(text, {{"{", "{{"}, {"}", "}}"}})}};
}

json::Object SarifArtifactLocation(const std::string& shown_file) {
  json::Object location{{"uri", UriOf(shown_file)}};
  if (shown_file.front() != '/') location["uriBaseId"] = kSarifRootId;
  return location;
}

json::Object SarifLocation(const json::Value& report,
                           const json::Value& diagnostic) {
  json::Object location;
  if (const std::string file = ShownFile(report, diagnostic); !file.empty()) {
    json::Object physical{{"artifactLocation", SarifArtifactLocation(file)}};
    if (const int64_t line = NumberMember(diagnostic, "line"); line > 0) {
      json::Object region{{"startLine", line}};
      if (const int64_t column = NumberMember(diagnostic, "column"); column > 0)
        region["startColumn"] = column;
      physical["region"] = std::move(region);
    }
    location["physicalLocation"] = std::move(physical);
  }
  if (std::string op = TextMember(diagnostic, "operator"); !op.empty()) {
    location["logicalLocations"] =
        json::Array{json::Object{{"name", std::move(op)}}};
  }
  return location;
}

json::Object SarifResult(const json::Value& report,
                         const json::Value& diagnostic, size_t rule_index) {
  const std::string severity = TextMember(diagnostic, "severity");
  const std::string op = TextMember(diagnostic, "operator");
  json::Object result{
      {"ruleId", TextMember(diagnostic, "id")},
      {"ruleIndex", rule_index},
      {"level",
       severity == "error" || severity == "note" ? severity : "warning"},
      {"message", SarifMessage((op.empty() ? "" : op + ": ") +
                               TextMember(diagnostic, "message"))}};
  if (json::Object place = SarifLocation(report, diagnostic); !place.empty())
    result["locations"] = json::Array{std::move(place)};
  return result;
}

void WriteSarifArtifacts(const json::Value& report, json::OStream& out) {
  std::set<std::string> listed;
  for (const json::Value& entry : ListMember(report, "files")) {
    const std::string file = ShownFile(report, entry);
    if (file.empty() || !listed.insert(file).second) continue;
    out.value(json::Object{
        {"location", SarifArtifactLocation(file)},
        {"properties",
         json::Object{{"outcome", TextMember(entry, "outcome")}}}});
  }
}

// Returns the rules that they refer to.
json::Array WriteSarifResults(const json::Value& report, json::OStream& out) {
  json::Array rules;
  std::map<std::string, size_t> rule_indices;
  for (const json::Value& diagnostic : ListMember(report, "diagnostics")) {
    const std::string id = TextMember(diagnostic, "id");
    const auto [rule, is_new] = rule_indices.emplace(id, rules.size());
    if (is_new) rules.push_back(json::Object{{"id", id}});
    if (const std::string advice = TextMember(diagnostic, "advice");
        !advice.empty()) {
      rules[rule->second].getAsObject()->try_emplace("help",
                                                     SarifMessage(advice));
    }
    out.value(SarifResult(report, diagnostic, rule->second));
  }
  return rules;
}

void WriteSarifRun(const json::Value& report, json::OStream& out) {
  json::Object driver{{"name", "fluid2phi"}};
  if (std::string version = TextMember(report, "tool_version");
      !version.empty()) {
    driver["version"] = std::move(version);
  }
  out.attributeArray("results",
                     [&] { driver["rules"] = WriteSarifResults(report, out); });
  out.attribute("tool", json::Object{{"driver", std::move(driver)}});
  out.attribute("columnKind", "unicodeCodePoints");
  out.attributeArray("artifacts", [&] { WriteSarifArtifacts(report, out); });
  if (const std::string root = RootPrefix(report); !root.empty()) {
    out.attribute(
        "originalUriBaseIds",
        json::Object{{kSarifRootId, json::Object{{"uri", UriOf(root)}}}});
  }
}

}  // namespace

std::string SarifReport(const json::Value& report) {
  std::string text;
  llvm::raw_string_ostream stream(text);
  // Streamed, because each json::Object takes kilobytes.
  json::OStream out(stream, /*IndentSize=*/2);
  out.object([&] {
    out.attribute("version", "2.1.0");
    out.attribute("$schema", kSarifSchema);
    out.attributeArray(
        "runs", [&] { out.object([&] { WriteSarifRun(report, out); }); });
  });
  stream << '\n';
  return text;
}

}  // namespace fluid2phi
