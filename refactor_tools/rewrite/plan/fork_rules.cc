#include "rewrite/plan/fork_rules.h"

#include "api/headers.h"
#include "base/declaration_text.h"
#include "frontend/parse_advice.h"
#include "llvm/Support/Regex.h"

namespace fluid2phi {
namespace {

using Names = std::map<std::string, DeclaredName>;
using Words = std::vector<std::string>;

constexpr char kFillsMeta[] = "phi::MetaTensor::share_meta";
constexpr char kKindOfPlace[] = "phi::AllocationType";
constexpr char kProtoTypes[] = "paddle::framework::proto::VarType::";
constexpr char kToProto[] = "TransToProtoVarType";
constexpr char kToPhi[] = "TransToPhiDataType";

// Over the releases, these conversions moved from fluid to phi.
std::vector<std::string> NamesOfConversion(const char* name, const Fork& fork) {
  return {StrCat("paddle::framework::", name), StrCat(fork.phi, "::", name)};
}

// The labels of a switch by the enumerator that each returns. Empty if one
// falls through.
using Cases = std::map<std::string, Words>;
Cases CasesOf(const Words& words) {
  Cases cases;
  for (auto word = words.begin(); word != words.end(); ++word) {
    if (*word != "case" && *word != "default") continue;
    const auto colon = std::find(word, words.end(), ":");
    const auto end = std::find(colon, words.end(), ";");
    if (end == words.end()) return {};
    if (colon[1] == "return") {
      cases[end[-1]].push_back(colon[-1]);
    } else if (*word == "case" || colon[1] != "PADDLE_THROW") {
      return {};
    }
  }
  return cases;
}

std::string Unquoted(StringRef header) { return header.trim('"').str(); }

// The name that a row's `to` starts with, as phi::Copy in a call of that.
std::string TargetOf(const Rule& rule) {
  return rule.to.substr(0, rule.to.find_first_of("$(<"));
}

// Fluid's tensor is phi's in a fork, so that is where its members are.
std::string MemberOfTensor(const Rule& rule, const Fork& fork) {
  return StrCat(fork.phi, "::DenseTensor::", std::string(rule.name()));
}

bool IsTreesOwnHelper(const Rule& rule) {
  return StringRef(rule.from).starts_with("paddle::operators::");
}

Names Survey(const Rules& table, SourceTree* tree, Parser* parser) {
  const Fork& fork = tree->fork();
  std::set<std::string> headers = {
      fork.HeaderFor(Unquoted(header::kMetaTensor)),
      fork.HeaderFor(Unquoted(header::kContextPool)),
      fork.HeaderFor("paddle/fluid/framework/convert_utils.h")};
  std::set<std::string> names = {fork.NameFor(kFillsMeta),
                                 fork.NameFor(kKindOfPlace)};
  for (const char* conversion : {kToProto, kToPhi}) {
    for (const std::string& name : NamesOfConversion(conversion, fork))
      names.insert(name);
  }
  for (const Rule& rule : table.all()) {
    if (!rule.built_in || IsTreesOwnHelper(rule) ||
        rule.by == Rule::Code::kInferMeta)
      continue;
    if (rule.kind == Rule::Kind::kHeader) {
      headers.insert(fork.HeaderFor(rule.from));
      continue;
    }
    names.insert({rule.from, TargetOf(rule), fork.NameFor(TargetOf(rule))});
    if (rule.member) names.insert(MemberOfTensor(rule, fork));
    // Fluid's headers bring phi's types along, and not all are for every
    // backend.
    if (rule.family.empty() && rule.by != Rule::Code::kOnDemand &&
        !rule.includes.empty())
      headers.insert(fork.HeaderFor(Unquoted(rule.includes.front())));
  }
  headers.erase("");
  names.erase("");

  UnitFacts found = parser->LookUpInFork(Backend::kCpu, headers, names);
  if (!found.errors.empty()) {
    const ParseError& error = found.errors.front();
    throw CannotRun(StrCat(
        "the tree's own headers do not parse: ", DisplayPath(error.file), ":",
        error.line, ": ", error.message, "; ", AdviceOn(error, Backend::kCpu)));
  }
  // Some names only exist with CUDA. If that does not parse, its files say why.
  if (llvm::any_of(tree->inputs(), [tree](const auto& input) {
        return tree->IsEditable(input.first) &&
               (IsCuda(input.first) ||
                tree->files().HasWord(input.first, "PADDLE_WITH_CUDA"));
      }))
    found.names.merge(
        parser->LookUpInFork(Backend::kGpu, headers, names).names);
  return std::move(found.names);
}

class RuleFitter {
 public:
  RuleFitter(Names names, SourceTree* tree)
      : names_(std::move(names)), fork_(tree->fork()), files_(tree->files()) {}

  void Fit(Rule* rule) {
    if (rule->by == Rule::Code::kPort) return;
    if (rule->kind == Rule::Kind::kHeader) return FitHeader(rule);
    const bool is_type = !std::exchange(rule->family, "").empty();
    rule->selects = false;
    if (rule->by == Rule::Code::kInferMeta) return FitInferMeta(rule);
    if (rule->member) return FitMember(rule);
    const DeclaredName* old = Find(rule->from);
    if (old != nullptr && FitAlias(*old, rule)) return;
    if (old != nullptr && !rule->negated.empty()) return FitTest(*old, rule);

    const std::string name = fork_.NameFor(TargetOf(*rule));
    const DeclaredName* twin = Find(name);
    if (twin == nullptr && !IsTreesOwnHelper(*rule)) return Lack(name, rule);
    const bool is_same =
        old != nullptr && twin != nullptr && !is_type &&
        rule->kind == Rule::Kind::kRename &&
        (rule->by == Rule::Code::kGetValue || CallsFluids(name, *rule) ||
         IsCopy(*old, *twin, *rule));
    if (is_same) return Become(name, twin->header, rule);
    rule->refusal = StrCat("your tree defines it apart from ", name,
                           ", which need not do the same");
    if (twin != nullptr) FitDataType(name, *twin, rule);
  }

  // A copy only does the same if all that it names does.
  void RefuseCopiesOfRefused(std::vector<Rule>* rules) {
    for (bool has_changed = true; std::exchange(has_changed, false);) {
      for (Rule& copy : *rules) {
        const auto words = copies_.find(copy.from);
        if (words == copies_.end() || !copy.refusal.empty()) continue;
        for (const Rule& used : *rules) {
          const StringRef scope = StringRef(used.from).rsplit("::").first;
          if (used.refusal.empty() || Find(used.from) == nullptr ||
              scope.count("::") != 1 ||
              !llvm::is_contained(words->second, used.name()))
            continue;
          copy.refusal = StrCat("your tree's ", copy.to, " uses another ",
                                std::string(used.name()));
          has_changed = true;
          break;
        }
      }
    }
  }

 private:
  const DeclaredName* Find(const std::string& name) const {
    const auto found = names_.find(name);
    return found == names_.end() ? nullptr : &found->second;
  }

  static void Lack(const std::string& what, Rule* rule) {
    rule->refusal = "your tree has no " + what;
  }

  void Become(const std::string& name, const std::string& header,
              Rule* rule) const {
    rule->to = name;
    rule->includes = {StrCat(
        "\"", fs::path(header).lexically_relative(fork_.root).string(), "\"")};
  }

  void FitHeader(Rule* rule) const {
    const std::string header = fork_.HeaderFor(rule->to);
    if (header.empty()) return Lack(rule->to, rule);
    rule->to = header;
  }

  // Fluid's name is often just another name for phi's entity. Returns whether
  // it is.
  bool FitAlias(const DeclaredName& old, Rule* rule) const {
    const auto become = [&](const std::string& name,
                            const std::string& header) {
      Become(name, header, rule);
      rule->kind = Rule::Kind::kRename;
      rule->by = Rule::Code::kNone;
      return true;
    };
    for (const std::string& name :
         {TargetOf(*rule), fork_.NameFor(TargetOf(*rule))}) {
      const DeclaredName* target = Find(name);
      if (target != nullptr && target->meanings == old.meanings &&
          !fork_.IsInFluid(target->header))
        return become(name, target->header);
    }
    const bool is_phis =
        StringRef(old.own_name).starts_with(fork_.phi + "::") &&
        !fork_.IsInFluid(old.own_header) &&
        llvm::all_of(old.meanings, [&old](StringRef meaning) {
          return old.meanings.size() == 1 || meaning.starts_with(old.own_name);
        });
    return is_phis && become(old.own_name, old.own_header);
  }

  // Those in the header that declares it, and in the source file beside that.
  std::set<Words> Definitions(const DeclaredName& declared) {
    const StringRef name = StringRef(declared.own_name).rsplit("::").second;
    std::set<Words> definitions;
    for (const std::string& file :
         {declared.own_header,
          fs::path(declared.own_header).replace_extension(".cc").string()}) {
      const SourceText& text = files_.Text(file);
      for (const Range range : DefinitionsOf(text, name))
        definitions.insert(ComparableTokens(text, range));
    }
    return definitions;
  }

  // phi's memory_utils call through a table, which fluid fills with its own
  // functions when it starts.
  bool CallsFluids(StringRef twin, const Rule& rule) {
    if (!twin.contains("::memory_utils::")) return false;
    const llvm::Regex entry(StrCat("->", StringRef(rule.name()).lower(),
                                   " =[[:space:]]+", rule.from, "[;<]"));
    return entry.match(
        files_.Bytes(fork_.PathOf("paddle/fluid/platform/init.cc")));
  }

  // Paddle moved many functions by copying them, and deleted fluid's later.
  bool IsCopy(const DeclaredName& old, const DeclaredName& twin,
              const Rule& rule) {
    const std::set<Words> definitions = Definitions(old);
    if (definitions.empty() || definitions != Definitions(twin)) return false;
    for (const Words& words : definitions) {
      // Each copy of a function has its own static variables.
      const auto body = llvm::find(words, "{");
      if (body[-1] == ")" && std::any_of(body, words.end(), [](StringRef word) {
            return word == "static" || word == "thread_local";
          }))
        return false;
      llvm::append_range(copies_[rule.from], words);
    }
    return true;
  }

  // is_gpu_place and its kin, where the row's text is all that they do.
  void FitTest(const DeclaredName& old, Rule* rule) {
    const DeclaredName* kinds = Find(fork_.NameFor(kKindOfPlace));
    if (kinds == nullptr) return Lack(fork_.NameFor(kKindOfPlace), rule);
    const SourceText expected(StrCat(
        "bool ", std::string(rule->name()), "(const Place& place) { return ",
        StrReplaceAll(rule->to, {{"$0", "place"}}), "; }"));
    if (Definitions(old) !=
        std::set{ComparableTokens(
            expected, {0, static_cast<uint32_t>(expected.bytes().size())})}) {
      rule->refusal = "in your tree it tests more than the kind of place";
      return;
    }
    const auto spell = [this](const std::string& text) {
      return StrReplaceAll(text, {{"phi::", fork_.phi + "::"}});
    };
    rule->negated = spell(rule->negated);
    Become(spell(rule->to), kinds->header, rule);
  }

  Cases CasesOfConversion(const char* conversion) {
    for (const std::string& name : NamesOfConversion(conversion, fork_)) {
      const DeclaredName* declared = Find(name);
      if (declared == nullptr) continue;
      const std::set<Words> definitions = Definitions(*declared);
      if (definitions.size() != 1) continue;
      if (Cases cases = CasesOf(*definitions.begin()); !cases.empty())
        return cases;
    }
    return {};
  }

  // Marks the rows for FindForkDataTypes. Their other uses are still refused.
  void FitDataType(const std::string& name, const DeclaredName& twin,
                   Rule* rule) {
    const auto allow = [&](const std::string& to, const std::string& header) {
      Become(to, header, rule);
      rule->by = Rule::Code::kDataType;
    };
    const std::string old_word(rule->name());
    if (old_word == "DataTypeToString") return allow(name, twin.header);
    if (!StringRef(rule->from).starts_with(kProtoTypes)) return;
    Cases to_phi = CasesOfConversion(kToPhi);
    if (old_word != "Type") {
      const std::string new_word = StringRef(name).rsplit("::").second.str();
      if (to_phi[new_word] == Words{old_word} &&
          CasesOfConversion(kToProto)[old_word] == Words{new_word})
        allow(name, twin.header);
      return;
    }
    // A cast of a number becomes this call, which then must take any number.
    const std::string conversion = NamesOfConversion(kToPhi, fork_).back();
    if (Find(conversion) != nullptr &&
        llvm::is_contained(llvm::make_second_range(to_phi), Words{"default"}))
      allow(conversion, Find(conversion)->header);
  }

  void FitMember(Rule* rule) const {
    rule->from = MemberOfTensor(*rule, fork_);
    const DeclaredName* member = Find(rule->from);
    if (rule->by == Rule::Code::kDataType) {
      rule->by = Rule::Code::kNone;
      if (member == nullptr ||
          StringRef(*member->meanings.begin()).contains("proto::"))
        rule->refusal = "in your tree it gives another type than dtype()";
    } else if (!fs::exists(fork_.PathOf(Unquoted(header::kContextPool)))) {
      // Before phi had a pool, not every context had its allocators.
      Lack(Unquoted(header::kContextPool), rule);
    }
  }

  void FitInferMeta(Rule* rule) const {
    // The change that added it also made the generated callers pass
    // MetaTensors.
    const DeclaredName* filler = Find(fork_.NameFor(kFillsMeta));
    if (filler == nullptr) return Lack(fork_.NameFor(kFillsMeta), rule);
    Become(fork_.NameFor(rule->to), filler->header, rule);
  }

  const Names names_;
  const Fork& fork_;
  SourceFiles& files_;
  // By a row's `from`, the words of a definition that phi has a copy of.
  std::map<std::string, Words> copies_;
};

// These rows call adapters of ours, or mend what only differs in our runtime.
bool NeedsOurRuntime(const Rule& rule) {
  return rule.by == Rule::Code::kOnDemand ||
         (rule.by == Rule::Code::kInferMeta && !rule.includes.empty());
}

}  // namespace

std::vector<Rule> RulesForFork(SourceTree* tree, Parser* parser) {
  const Rules table(tree->rules(), ReadBy::kRewrite);
  RuleFitter fitter(Survey(table, tree, parser), tree);
  std::vector<Rule> rules;
  for (Rule rule : table.all()) {
    if (rule.built_in && NeedsOurRuntime(rule)) continue;
    if (rule.built_in) fitter.Fit(&rule);
    rules.push_back(std::move(rule));
  }
  fitter.RefuseCopiesOfRefused(&rules);
  return rules;
}

}  // namespace fluid2phi
