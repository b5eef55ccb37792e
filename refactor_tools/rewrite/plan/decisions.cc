#include "rewrite/plan/decisions.h"

#include "llvm/ADT/SetVector.h"
#include "rewrite/plan/device_reach.h"
#include "syntax/edited_text.h"

namespace fluid2phi {

Decisions::Decisions(const TreeUses& all_uses, const UnparsedCode& unparsed,
                     const Devices& devices, SourceTree* tree) {
  for (const auto& [cause, effect] : all_uses.links)
    effects_[cause].push_back(effect);
  // A use's own reason goes before any that it inherits.
  for (const StayReason& reason : all_uses.stay_reasons) {
    if (!all_uses.instantiated.contains(reason.unless_instantiated))
      Note(reason.node, reason.why);
  }
  for (const auto& [path, file] : all_uses.files) Judge(path, file, tree);
  for (const Problem& site :
       ReachedFromOtherDevices(all_uses.calls, unparsed, devices)) {
    for (const Use& use :
         all_uses.files.at(site.where.file).uses.at(site.where.range.begin)) {
      if (!use.rule.empty()) Note(use.node, site);
    }
  }
  Spread();
  for (const StayIfNamed& condition : all_uses.stays_if_named) {
    const Span user = WhyStays(condition.node) == nullptr
                          ? unparsed.Meeting(condition)
                          : Span();
    if (user.file.empty()) continue;
    const bool is_shorthand =
        condition.for_all_code && condition.scope.range.empty();
    MustStay(condition.node,
             {user, is_shorthand ? Diag::kStillNeeded : Diag::kUnseenUser,
              "code that was not parsed uses " +
                  (condition.name.empty() ? "fluid's " + condition.family +
                                                " type with the same templates"
                                          : condition.name)});
  }
}

void Decisions::Judge(const std::string& path, const FileUses& file,
                      SourceTree* tree) {
  const bool is_editable = tree->IsEditable(path);
  std::vector<const Edit*> edits;
  llvm::DenseMap<const Edit*, const Use*> owners;
  for (const auto& [offset, uses] : file.uses) {
    std::set<Node> nodes;
    const size_t counted = llvm::count_if(
        uses, [](const Use& each) { return !each.rule.empty(); });
    for (const Use& use : uses) {
      const bool is_repeated = !nodes.insert(use.node).second;
      if (!is_editable) {
        Note(use.node, {use.where, Diag::kOutsidePaths,
                        "this file is outside the given paths"});
      } else if (is_repeated ||
                 (!use.rule.empty() &&
                  (counted > 1 || file.look_alikes.count(offset) > 0))) {
        Note(use.node,
             {use.where, Diag::kConflictingEdits,
              "its expansions or instantiations would need different edits"});
      } else if (file.quoted.count(offset) > 0) {
        Note(use.node, {use.where, Diag::kInMacro,
                        "a macro turns it into a string, or pastes it"});
      } else {
        JudgeText(use, tree->files().Text(path));
      }
      if (!is_editable || is_repeated) continue;
      uses_[path].push_back(&use);
      if (WhyStays(use.node) != nullptr) continue;
      for (const Edit& edit :
           llvm::concat<const Edit>(use.edits, use.otherwise))
        owners[edits.emplace_back(&edit)] = &use;
    }
  }
  for (const auto& [first, second] : FindClashes(edits)) {
    if (owners[first] == owners[second]) continue;
    for (const Use* use : {owners[first], owners[second]})
      Note(use->node, {use->where, Diag::kConflictingEdits,
                       "two rules would change this code in different ways"});
  }
}

void Decisions::JudgeText(const Use& use, const SourceText& text) {
  if (use.edits.empty())
    Note(use.node, {use.where, Diag::kNeverInstantiated,
                    "no instantiation shows how to rewrite it"});
  for (const Edit& edit : llvm::concat<const Edit>(use.edits, use.otherwise)) {
    if (edit.range.empty()) continue;
    if (IsOptedOut(text, edit.range))
      Note(use.node, {use.where, Diag::kOptedOut, "a comment keeps this line"});
    if (!edit.text.empty() && DropsCommentOrDirective(text, edit))
      Note(use.node, {use.where, Diag::kChangesMeaning,
                      "a comment or directive inside it would be lost"});
  }
}

void Decisions::Note(Node node, Problem why) {
  if (WhyStays(node) != nullptr) return;
  reasons_[node] = &problems_.emplace_back(std::move(why));
  unspread_.push_back(node);
}

void Decisions::Spread() {
  for (; !unspread_.empty(); unspread_.pop_front()) {
    const Problem* why = WhyStays(unspread_.front());
    const auto effects = effects_.find(unspread_.front());
    if (effects == effects_.end()) continue;
    for (const Node effect : effects->second) {
      if (reasons_.try_emplace(effect, why).second) unspread_.push_back(effect);
    }
  }
}

void Decisions::MustStay(Node node, Problem why) {
  Note(node, std::move(why));
  Spread();
}

bool Decisions::TakesAlongMoreThan(size_t count, Node node) const {
  llvm::SetVector<Node> taken;
  taken.insert(node);
  for (size_t i = 0; i < taken.size() && taken.size() <= count; ++i) {
    const auto effects = effects_.find(taken[i]);
    if (effects == effects_.end()) continue;
    for (const Node effect : effects->second) {
      if (WhyStays(effect) == nullptr) taken.insert(effect);
    }
  }
  return taken.size() > count;
}

ArrayRef<Edit> Decisions::EditsOf(const Use& use) const {
  if (WhyStays(use.node) != nullptr) return {};
  return use.choice != 0 && WhyStays(use.choice) != nullptr ? use.otherwise
                                                            : use.edits;
}

}  // namespace fluid2phi
