#include "rewrite/plan/includes.h"

#include "llvm/ADT/SetOperations.h"
#include "syntax/includes.h"

namespace fluid2phi {
namespace {

// Stands for any of fluid's names.
constexpr char kAnyFluid[] = "";

// Of the names that header rules list, those that a text may still take from
// fluid. `is_look_alike` is asked by offset.
std::set<std::string> RemainingNames(
    const SourceText& text, const llvm::StringSet<>& listed,
    llvm::function_ref<bool(uint32_t)> is_look_alike) {
  std::set<std::string> remaining;
  for (const auto& [index, token] : llvm::enumerate(text.Tokens())) {
    const std::string_view word = text.Text(token);
    if (token.kind != Token::Kind::kIdentifier) continue;
    if (listed.contains(word) && !IsForeignName(text, index) &&
        !is_look_alike(token.range.begin))
      remaining.insert({std::string(word), kAnyFluid});
    if (word == "framework" || word == "platform" ||
        (word == "memory" && text.WordAfter(token.range.end) == "::"))
      remaining.insert(kAnyFluid);
  }
  return remaining;
}

class HeaderRemover {
 public:
  HeaderRemover(const TreeUses& all_uses, const Rules& rules,
                const std::map<std::string, EditedText>& edited,
                SourceTree* tree)
      : files_(tree->files()), is_fork_(tree->fork()) {
    llvm::StringSet<> listed;
    for (const Rule& rule : rules.all()) {
      if (rule.kind == Rule::Kind::kHeader)
        listed.insert(rule.names.begin(), rule.names.end());
    }
    const auto own_names =
        [&](const std::string& path) -> const std::set<std::string>& {
      const auto [entry, is_new] = own_.try_emplace(path);
      if (!is_new) return entry->second;
      const auto changed = edited.find(path);
      const auto parsed = all_uses.files.find(path);
      // As the user's own alias `EigenMatrix`, which stands for phi's by now.
      const auto is_look_alike = [&](uint32_t at) {
        if (changed != edited.end()) at = changed->second.OriginOf(at);
        return parsed != all_uses.files.end() &&
               parsed->second.look_alikes.count(at) > 0 &&
               parsed->second.uses.count(at) == 0;
      };
      entry->second =
          changed != edited.end()
              ? RemainingNames(SourceText(changed->second.bytes()), listed,
                               is_look_alike)
              : RemainingNames(files_.Text(path), listed, is_look_alike);
      return entry->second;
    };
    for (const auto& [path, input] : tree->inputs()) {
      if (!input.is_ignored) Spread(path, own_names);
    }
    for (const std::string& path : tree->Neighbours()) {
      if (tree->ReachesEditable(path)) Spread(path, own_names);
    }
  }

  enum class Verdict { kStays, kReplaced, kDropped };

  Verdict Judge(const std::string& path,
                const std::vector<IncludeLine>& includes, size_t index,
                const Rule& rule) {
    const auto is_named_in = [&rule](const std::set<std::string>& names) {
      return llvm::any_of(rule.names, [&names](const std::string& each) {
        return names.count(each) > 0;
      });
    };
    if (is_named_in(own_.at(path))) return Verdict::kStays;
    const std::string header = files_.Resolve(path, includes[index]);
    const std::set<std::string>& related = related_[path];
    if (!rule.built_in)
      return is_named_in(related) ? Verdict::kStays : Verdict::kReplaced;
    if (header.empty()) return Verdict::kStays;
    // A fork's headers of fluid also pass on much that is not fluid's.
    if (related.count(kAnyFluid) == 0 && !is_fork_) return Verdict::kReplaced;
    const Verdict going =
        rule.names.empty() ? Verdict::kReplaced : Verdict::kDropped;
    if (IsGivenByRegistry(path, includes, index, header)) return going;
    // It only passes on a header of phi's, or what the file gets anyway.
    const std::set<std::string>& given = files_.AlwaysIncludedBy(Registry());
    std::set<std::string_view> gets_anyway;
    for (const std::string_view each : files_.Reach(header)) {
      if (given.count(std::string(each)) > 0 &&
          files_.Reach(path).count(Registry()) > 0)
        llvm::set_union(gets_anyway, files_.Reach(std::string(each)));
    }
    const bool loses_itself_alone =
        llvm::all_of(files_.Reach(header), [&](std::string_view each) {
          return each == header ||
                 (!is_fork_ && !IsInside(each, kLegacyIncludeDir)) ||
                 (is_fork_ &&
                  files_.Reach(files_.FluidRoot() + rule.to).count(each) > 0) ||
                 gets_anyway.count(each) > 0;
        });
    return loses_itself_alone &&
                   (given.count(header) == 0 || rule.names.empty()) &&
                   !is_named_in(related)
               ? going
               : Verdict::kStays;
  }

 private:
  std::string Registry() const {
    return files_.FluidRoot() + kOpRegistryHeader;
  }

  template <typename OwnNames>
  void Spread(const std::string& path, const OwnNames& own_names) {
    std::set<std::string> names;
    std::vector<std::string> users;
    for (const std::string_view each : files_.Reach(path)) {
      if (files_.IsFramework(users.emplace_back(each))) users.pop_back();
    }
    for (const std::string& each : users) {
      const std::set<std::string>& own = own_names(each);
      names.insert(own.begin(), own.end());
    }
    for (const std::string& each : users)
      related_[each].insert(names.begin(), names.end());
  }

  // Through one of the two headers that no rule removes.
  bool BringsIn(const std::string& included, const std::string& header) {
    return llvm::any_of(
        std::array{Registry(),
                   files_.FluidRoot() + "paddle/fluid/framework/operator.h"},
        [&](const std::string& lasting) {
          return files_.AlwaysIncludedBy(included).count(lasting) > 0 &&
                 files_.AlwaysIncludedBy(lasting).count(header) > 0;
        });
  }

  // Whether a header that stays brings it in, before any of the user's can miss
  // it.
  bool IsGivenByRegistry(const std::string& path,
                         const std::vector<IncludeLine>& includes, size_t index,
                         const std::string& header) {
    const SourceText& text = files_.Text(path);
    for (size_t other = 0; other < includes.size(); ++other) {
      const std::string real = files_.Resolve(path, includes[other]);
      if (other > index && !real.empty() && !files_.IsFramework(real))
        return false;
      const uint32_t at = includes[other].name_range.begin;
      const Range span{std::min(at, includes[index].name_range.begin),
                       std::max(at, includes[index].name_range.begin)};
      const bool is_only_includes =
          other < index ||
          llvm::none_of(
              text.Tokens(span),
              [&text](const Token& token) { return text.Text(token) == ";"; });
      if (!real.empty() && BringsIn(real, header) && is_only_includes &&
          IsSeenBy(text, at, {span.end, span.end}) &&
          llvm::all_of(text.Branches(), [&](const Branch& branch) {
            return !branch.content.Contains({at, at}) ||
                   branch.content.Contains(span);
          }))
        return true;
    }
    return false;
  }

  SourceFiles& files_;
  const bool is_fork_;
  std::map<std::string, std::set<std::string>> own_;
  // Of all files that are compiled together with this one.
  std::map<std::string, std::set<std::string>> related_;
};

std::vector<const Edit*> ChosenEdits(const std::string& path,
                                     const Decisions& decisions) {
  std::vector<const Edit*> edits;
  const auto uses = decisions.uses().find(path);
  if (uses == decisions.uses().end()) return edits;
  for (const Use* use : uses->second) {
    for (const Edit& edit : decisions.EditsOf(*use)) edits.push_back(&edit);
  }
  return edits;
}

// Returns the edits that remove or replace the file's #includes.
std::vector<Edit> RemoveIncludes(const std::string& path,
                                 const TreeUses& all_uses, const Rules& rules,
                                 const std::map<Span, Problem>& kept,
                                 const SourceText& text, HeaderRemover* remover,
                                 std::vector<HeaderUse>* uses) {
  std::vector<Edit> edits;
  const std::vector<IncludeLine> includes = RealIncludes(text);
  std::set<std::string> present;
  for (const IncludeLine& include : includes) {
    if (IsSeenBy(text, include.name_range.begin,
                 {text.Tokens().back().range.begin,
                  text.Tokens().back().range.begin}))
      present.insert(include.name);
  }
  for (const auto& [index, include] : llvm::enumerate(includes)) {
    const Rule* rule = rules.FindHeader(include.name);
    if (rule == nullptr) continue;
    const Span where{path, include.name_range};
    std::optional<Problem>& why =
        uses->emplace_back(HeaderUse{rule, where}).why_stays;
    const auto needed = kept.find(where);
    if (const auto unparsed = all_uses.WhyUnparsed(where)) {
      why = unparsed;
    } else if (!rule->refusal.empty()) {
      why = {where, Diag::kNotInTree, rule->refusal};
    } else if (IsOptedOut(text, where.range)) {
      why = {where, Diag::kOptedOut, "a comment keeps this line"};
    } else if (needed != kept.end()) {
      why = needed->second;
    } else if (const auto verdict =
                   remover->Judge(path, includes, index, *rule);
               verdict == HeaderRemover::Verdict::kStays) {
      why = {where, Diag::kStillNeeded,
             "this file, or one that is compiled with it, may still need it"};
    } else if (verdict == HeaderRemover::Verdict::kReplaced &&
               present.count(rule->to) == 0) {
      if (present.count(include.name) > 0) present.insert(rule->to);
      edits.push_back(
          {where.range,
           rule->to,
           {},
           {NeedsInclude{present.count(rule->to) > 0 ? '"' + rule->to + '"'
                                                     : ""}}});
    } else {
      Range line = text.Directive(where.range.begin);
      // A remark on the line is about the header.
      line.end = std::max(line.end, text.CommentAfter(line.end).end);
      edits.push_back({line, ""});
    }
  }
  return edits;
}

}  // namespace

Rewritten RewriteFiles(const TreeUses& all_uses, const Decisions& decisions,
                       const Rules& rules, const std::map<Span, Problem>& kept,
                       SourceTree* tree) {
  Rewritten result;
  for (const auto& entry : decisions.uses())
    result.files.try_emplace(entry.first, tree->files().Text(entry.first),
                             ChosenEdits(entry.first, decisions));
  HeaderRemover remover(all_uses, rules, std::exchange(result.files, {}), tree);
  for (const auto& [path, input] : tree->inputs()) {
    if (!tree->IsEditable(path)) continue;
    const SourceText& text = tree->files().Text(path);
    std::vector<const Edit*> edits = ChosenEdits(path, decisions);
    std::set<std::string> needed;
    Range users{UINT32_MAX, 0};
    for (const Edit* edit : edits) {
      for (const std::string& each : edit->Includes()) needed.insert(each);
      if (!edit->annotations.empty())
        users = {std::min(users.begin, edit->range.begin),
                 std::max(users.end, edit->range.end)};
    }
    const std::vector<Edit> removals = RemoveIncludes(
        path, all_uses, rules, kept, text, &remover, &result.headers);
    for (const Edit& removal : removals) {
      if (!removal.annotations.empty() && removal.range.begin < users.begin)
        needed.erase(removal.Includes().front());
    }
    const std::vector<Edit> additions = AddIncludes(text, needed, users);
    for (const Edit& edit : llvm::concat<const Edit>(additions, removals))
      edits.push_back(&edit);
    if (!edits.empty()) result.files.try_emplace(path, text, std::move(edits));
  }
  return result;
}

}  // namespace fluid2phi
