#include "checker/judge/blame.h"

#include <algorithm>

#include "checker/judge/shrink.h"

namespace fluid2phi::checker {
namespace {

// A wrong number tells more than a different way to fail. The lower, the
// better.
auto Rank(const Case& call, const Disagreement& difference) {
  return std::tuple(!difference.is_about_values, call.build_time,
                    CountBytes(call.inputs));
}

}  // namespace

void Blame::Consider(const Case& call, const Finding& finding) {
  constexpr size_t kRecent = 24;
  if (finding.kind != Finding::Kind::kDiffer) {
    if (!finding.is_sound) return;
    if (!first_) first_ = call;
    if (recent_.size() == kRecent) recent_.pop_front();
    recent_.push_back(call);
    return;
  }
  ++differences_;
  if (best_ &&
      Rank(call, finding.difference) >= Rank(best_->call, best_->difference))
    return;
  std::vector<std::vector<Case>> histories = {call.earlier};
  if (first_ && !best_) {
    histories.push_back({*first_});
    for (auto earlier = recent_.rbegin(); earlier != recent_.rend(); ++earlier)
      histories.push_back({*earlier});
    histories.emplace_back(recent_.begin(), recent_.end());
  }
  Case with_history = call;
  for (std::vector<Case>& history : histories) {
    with_history.earlier = std::move(history);
    if (std::optional<Mismatch> confirmed = Confirm(with_history)) {
      best_ = std::move(confirmed);
      return;
    }
    if (original_is_random_) return;
  }
  unconfirmed_ = finding.difference.text;
  first_.reset();
}

std::optional<Mismatch> Blame::Confirm(const Case& call) {
  const Finding fresh = paths_.ExamineAfresh(call);
  if (fresh.kind == Finding::Kind::kDiffer &&
      paths_.OriginalAlwaysGives(call, fresh.original))
    return Mismatch{call, call.earlier.empty()
                              ? fresh.difference
                              : fresh.difference.In("after an earlier call, ")};
  original_is_random_ |= fresh.kind == Finding::Kind::kDiffer ||
                         fresh.kind == Finding::Kind::kUnstable;
  return std::nullopt;
}

std::optional<Mismatch> Blame::Conclude(const Constraints& constraints,
                                        bool is_gradient) {
  constexpr int64_t kWorkForShrinking = 2'000'000'000;
  // A gradient's inputs must stay those that its forward case gives.
  if (!best_ || !best_->call.forward.empty()) return best_;
  // The constraints speak of the forward operator's slots, so they cannot tell
  // which smaller gradients it would still give.
  if (is_gradient && !constraints.inputs.empty()) return best_;
  // A user's own case need not keep them.
  const std::set<std::string> excused = constraints.BrokenBy(best_->call);
  const int64_t limit = paths_.work() + kWorkForShrinking;
  const int timeouts = paths_.timeouts();
  const Finding shown = paths_.ExamineAfresh(best_->call);
  const Case smaller = Shrink(best_->call, [&](const Case& call) {
    if (paths_.work() > limit || paths_.timeouts() > timeouts) return false;
    const std::set<std::string> broken = constraints.BrokenBy(call);
    if (!std::includes(excused.begin(), excused.end(), broken.begin(),
                       broken.end()))
      return false;
    const Finding finding = call.earlier.empty() ? paths_.Examine(call)
                                                 : paths_.ExamineAfresh(call);
    return finding.kind == Finding::Kind::kDiffer &&
           finding.difference.is_about_values ==
               shown.difference.is_about_values &&
           finding.original.outcome.end == shown.original.outcome.end &&
           finding.port.outcome.end == shown.port.outcome.end;
  });
  const std::optional<Mismatch> confirmed = Confirm(smaller);
  return confirmed ? confirmed : best_;
}

}  // namespace fluid2phi::checker
