#include "api/rules.h"

#include "absl/strings/str_cat.h"
#include "base/runtime_paths.h"
#include "base/yaml_file.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"

namespace fluid2phi {
namespace {

constexpr int kRulesVersion = 1;

struct RuleFile {
  std::vector<Rule> renames;
  std::vector<Rule> calls;
  std::vector<Rule> headers;
};

std::string WhatIsWrong(const Rule& rule) {
  static const llvm::Regex name(
      "^(::)?[A-Za-z_][A-Za-z_0-9]*(::[A-Za-z_][A-Za-z_0-9]*)*$");
  static const llvm::Regex header("^(<[^\"<>[:cntrl:]]+>|[^\"<>[:cntrl:]]+)$");
  const bool is_header = rule.kind == Rule::Kind::kHeader;
  if (!(is_header ? header : name).match(rule.from))
    return is_header ? "`from` must be a header's path"
                     : "`from` must be a qualified name";
  if (is_header && !header.match(rule.to))
    return "`to` must be a header's path";
  if (!rule.include.empty() && !header.match(rule.include))
    return "`include` must be a header's path";
  if (rule.to.empty() || rule.to.find_first_of("\r\n") != std::string::npos)
    return "`to` must be one line of C++";
  const bool is_plain =
      rule.kind == Rule::Kind::kRename && rule.by == Rule::Code::kNone;
  if (is_plain && !name.match(rule.to))
    return "`to` must be a name; anything else belongs under `calls`";
  for (size_t at = rule.to.find('$'); at != std::string::npos;
       at = rule.to.find('$', at + 1)) {
    const llvm::StringRef rest = llvm::StringRef(rule.to).substr(at + 1);
    if (!rest.empty() && llvm::isDigit(rest.front())) {
      if (rest.front() - '0' >= rule.arguments)
        return "`to` uses $" + rest.take_front().str() +
               ", so `arguments` must be larger than that";
    } else if (!rest.starts_with("this.") && !rest.starts_with("context") &&
               !rest.starts_with("types")) {
      return "`to` may use $0 to $9, $this., $types and $context, and no other "
             "$";
    }
  }
  return "";
}

}  // namespace
}  // namespace fluid2phi

LLVM_YAML_IS_SEQUENCE_VECTOR(fluid2phi::Rule)

namespace llvm::yaml {

using fluid2phi::Rule;

template <>
struct ScalarEnumerationTraits<Rule::Converts> {
  static void enumeration(IO& io, Rule::Converts& value) {
    io.enumCase(value, "never", Rule::Converts::kNever);
    io.enumCase(value, "reference-to-phi", Rule::Converts::kReferenceToPhi);
    io.enumCase(value, "to-phi", Rule::Converts::kToPhi);
    io.enumCase(value, "both-ways", Rule::Converts::kBothWays);
  }
};

template <>
struct ScalarEnumerationTraits<Rule::Code> {
  static void enumeration(IO& io, Rule::Code& value) {
    io.enumCase(value, "allocation", Rule::Code::kAllocation);
    io.enumCase(value, "data-type", Rule::Code::kDataType);
    io.enumCase(value, "get-value", Rule::Code::kGetValue);
    io.enumCase(value, "infer-meta", Rule::Code::kInferMeta);
    io.enumCase(value, "visit", Rule::Code::kVisit);
    io.enumCase(value, "layout-name", Rule::Code::kLayoutName);
    io.enumCase(value, "on-demand", Rule::Code::kOnDemand);
    io.enumCase(value, "port", Rule::Code::kPort);
  }
};

template <>
struct MappingTraits<Rule> {
  static void mapping(IO& io, Rule& rule) {
    io.mapRequired("from", rule.from);
    io.mapRequired("to", rule.to);
    io.mapOptional("include", rule.include);
    io.mapOptional("arguments", rule.arguments);
    io.mapOptional("takes_context", rule.takes_context);
    io.mapOptional("family", rule.family);
    io.mapOptional("converts", rule.converts);
    io.mapOptional("selects", rule.selects);
    io.mapOptional("names", rule.names);
    io.mapOptional("differs", rule.differs);
    io.mapOptional("by", rule.by);
    io.mapOptional("bare", rule.bare);
    io.mapOptional("member", rule.member);
  }
};

template <>
struct MappingTraits<fluid2phi::RuleFile> {
  static void mapping(IO& io, fluid2phi::RuleFile& file) {
    fluid2phi::MapVersion(io, fluid2phi::kRulesVersion);
    io.mapOptional("renames", file.renames);
    io.mapOptional("calls", file.calls);
    io.mapOptional("headers", file.headers);
  }
};

}  // namespace llvm::yaml

namespace fluid2phi {
namespace {

void AppendRules(const std::string& path, bool built_in,
                 std::vector<Rule>* rules) {
  auto file = ReadYaml<RuleFile>(path);
  for (const auto& [kind, list] :
       {std::pair(Rule::Kind::kRename, &file.renames),
        std::pair(Rule::Kind::kCall, &file.calls),
        std::pair(Rule::Kind::kHeader, &file.headers)}) {
    for (Rule& rule : *list) {
      rule.kind = kind;
      rule.built_in = built_in;
      const std::string wrong = WhatIsWrong(rule);
      if (!wrong.empty())
        throw CannotRun(
            absl::StrCat(path, ": in the rule for '", rule.from, "', ", wrong));
      if (llvm::StringRef(rule.from).starts_with("::")) rule.from.erase(0, 2);
      if (!rule.include.empty() && rule.include.front() != '<')
        rule.include = '"' + rule.include + '"';
      rules->push_back(std::move(rule));
    }
  }
}

}  // namespace

std::string_view Rule::name() const {
  return std::string_view(from).substr(from.rfind(':') + 1);
}

Rules::Rules(std::vector<Rule> rules) : rules_(std::move(rules)) {
  for (const Rule& rule : llvm::reverse(rules_)) {
    if (rule.kind != Rule::Kind::kHeader)
      by_word_[rule.name()].push_back(&rule);
  }
}

const std::vector<const Rule*>& Rules::Named(std::string_view word) const {
  static const std::vector<const Rule*> none;
  const auto found = by_word_.find(word);
  return found == by_word_.end() ? none : found->second;
}

const Rule* Rules::Find(std::string_view qualified_name, int arguments) const {
  for (const Rule* rule :
       Named(qualified_name.substr(qualified_name.rfind(':') + 1))) {
    if (rule->from == qualified_name && !rule->takes_context &&
        (rule->arguments < 0 || rule->arguments == arguments))
      return rule;
  }
  return nullptr;
}

const Rule* Rules::FindHeader(std::string_view header) const {
  for (const Rule& rule : llvm::reverse(rules_)) {
    if (rule.kind == Rule::Kind::kHeader && rule.from == header) return &rule;
  }
  return nullptr;
}

bool Rules::UserRuleMentions(std::string_view word) const {
  for (auto rule = rules_.rbegin(); rule != rules_.rend() && !rule->built_in;
       ++rule) {
    if (llvm::StringRef(rule->from).contains(word) ||
        llvm::StringRef(rule->to).contains(word))
      return true;
  }
  return false;
}

std::vector<Rule> LoadRules(const std::vector<std::string>& files) {
  std::vector<Rule> rules;
  AppendRules(kBuiltInRules, true, &rules);
  for (const std::string& file : files) AppendRules(file, false, &rules);
  return rules;
}

}  // namespace fluid2phi
