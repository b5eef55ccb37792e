#include "api/rules.h"

#include "base/runtime_paths.h"
#include "base/yaml_file.h"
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
  for (const std::string& each : rule.includes) {
    if (!header.match(each)) return "`include` must be a header's path";
  }
  if (rule.to.empty() == rule.refusal.empty() ||
      rule.to.find_first_of("\r\n") != std::string::npos)
    return "`to` must be one line of C++";
  if (!rule.refusal.empty() &&
      (rule.only != ReadBy::kPort || rule.kind != Rule::Kind::kCall))
    return "`refusal` is for `calls` with `only: port`";
  const bool is_plain =
      rule.kind == Rule::Kind::kRename && rule.by == Rule::Code::kNone;
  if (is_plain && !name.match(rule.to))
    return "`to` must be a name; anything else belongs under `calls`";
  for (const std::string& text : {rule.to, rule.port.to, rule.negated}) {
    const auto pieces = ParseTemplate(text);
    if (!pieces) return "`to` has a $ that docs/rules.md does not list";
    for (const TemplatePiece& piece : *pieces) {
      if (piece.index >= 0 && piece.index >= rule.arguments)
        return StrCat("`to` uses $", piece.index,
                      ", so `arguments` must be larger than that");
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
struct MappingTraits<Rule::InPort> {
  static void mapping(IO& io, Rule::InPort& port) {
    io.mapRequired("to", port.to);
    io.mapOptional("include", port.include);
  }
};

template <>
struct MappingTraits<Rule> {
  static void mapping(IO& io, Rule& rule) {
    io.mapRequired("from", rule.from);
    io.mapOptional("to", rule.to);
    std::string include;
    io.mapOptional("include", include);
    io.mapOptional("more_includes", rule.includes);
    if (!include.empty()) rule.includes.insert(rule.includes.begin(), include);
    io.mapOptional("only", rule.only);
    io.mapOptional("port", rule.port);
    io.mapOptional("arguments", rule.arguments);
    io.mapOptional("drops_rest", rule.drops_rest);
    io.mapOptional("when", rule.when);
    bool takes_context = false;
    io.mapOptional("takes_context", takes_context);
    if (takes_context) rule.when = Rule::When::kTakesContext;
    io.mapOptional("negated", rule.negated);
    io.mapOptional("refusal", rule.refusal);
    io.mapOptional("family", rule.family);
    io.mapOptional("converts", rule.converts);
    io.mapOptional("selects", rule.selects);
    io.mapOptional("names", rule.names);
    io.mapOptional("differs", rule.differs);
    io.mapOptional("members", rule.members);
    io.mapOptional("by", rule.by);
    io.mapOptional("bare", rule.bare);
    io.mapOptional("member", rule.member);
    io.mapOptional("example", rule.example);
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

std::string Quoted(const std::string& header) {
  return header.front() == '<' ? header : '"' + header + '"';
}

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
            StrCat(path, ": in the rule for '", rule.from, "', ", wrong));
      if (StringRef(rule.from).starts_with("::")) rule.from.erase(0, 2);
      for (std::string& each : rule.includes) each = Quoted(each);
      rules->push_back(std::move(rule));
    }
  }
}

}  // namespace

std::string_view Rule::name() const {
  return std::string_view(from).substr(from.rfind(':') + 1);
}

Rules::Rules(const std::vector<Rule>& table, ReadBy command) {
  for (Rule rule : table) {
    if (rule.only != ReadBy::kBoth && rule.only != command) continue;
    if (command == ReadBy::kPort) {
      for (const std::string& member : rule.members)
        rules_
            .emplace_back(
                Rule{Rule::Kind::kRename, rule.from + "::" + member, member})
            .built_in = rule.built_in;
    }
    if (command == ReadBy::kPort && !rule.port.to.empty()) {
      rule.to = rule.port.to;
      rule.includes.clear();
      if (!rule.port.include.empty())
        rule.includes = {Quoted(rule.port.include)};
      // What the row says of phi's type or function is not true of this one.
      rule.family.clear();
    }
    rules_.push_back(std::move(rule));
  }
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

const Rule* Rules::Find(std::string_view qualified_name, int arguments,
                        llvm::function_ref<bool(Rule::When)> holds) const {
  const Rule* plain = nullptr;
  for (const Rule* rule :
       Named(qualified_name.substr(qualified_name.rfind(':') + 1))) {
    if (rule->from != qualified_name ||
        (rule->arguments >= 0 &&
         (rule->drops_rest ? arguments < rule->arguments
                           : arguments != rule->arguments)))
      continue;
    if (rule->when != Rule::When::kAlways && holds && holds(rule->when))
      return rule;
    if (rule->when == Rule::When::kAlways && plain == nullptr) plain = rule;
  }
  return plain;
}

const Rule* Rules::FindRename(std::string_view qualified_name) const {
  const Rule* rule = Find(qualified_name);
  return rule != nullptr && rule->kind == Rule::Kind::kRename ? rule : nullptr;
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
    if (StringRef(rule->from).contains(word) ||
        StringRef(rule->to).contains(word))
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

const Rules& BuiltInRules() {
  static const Rules rules(LoadRules({}), ReadBy::kPort);
  return rules;
}

std::optional<std::vector<TemplatePiece>> ParseTemplate(StringRef text) {
  using Kind = TemplatePiece::Kind;
  constexpr std::pair<const char*, Kind> kPlaceholders[] = {
      {"$this.", Kind::kMemberAccess}, {"$object", Kind::kObject},
      {"$self", Kind::kSelf},          {"$types", Kind::kTypes},
      {"$context", Kind::kContext},    {"$copy_context", Kind::kCopyContext}};
  std::vector<TemplatePiece> pieces;
  while (!text.empty()) {
    const auto* placeholder = llvm::find_if(
        kPlaceholders,
        [&text](const auto& each) { return text.consume_front(each.first); });
    if (placeholder != std::end(kPlaceholders)) {
      const Kind kind = placeholder->second;
      pieces.push_back({kind, "", kind == Kind::kCopyContext ? 1 : -1});
    } else if (!text.consume_front("$")) {
      pieces.push_back({Kind::kText, text.take_front(text.find('$')).str()});
      text = text.drop_front(pieces.back().text.size());
    } else if (!text.empty() && llvm::isDigit(text.front())) {
      pieces.push_back({Kind::kArgument, "", text.front() - '0'});
      text = text.drop_front();
    } else {
      return std::nullopt;
    }
  }
  return pieces;
}

}  // namespace fluid2phi
