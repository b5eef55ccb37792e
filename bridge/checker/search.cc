#include "checker/search.h"

#include <algorithm>

#include "checker/gradient_case.h"
#include "checker/repair.h"

namespace fluid2phi::checker {
namespace {

constexpr int kMaxRepairs = 24;

// The file and line that close an enforce message.
std::string SiteOf(const Failure& failure) {
  const size_t at = failure.message.rfind("(at ");
  return at == std::string::npos ? failure.message : failure.message.substr(at);
}

}  // namespace

std::optional<AcceptedCase> InputSearch::Find(const OperatorFacts& op,
                                              phi::DataType dtype) {
  if (op.forward) {
    const std::optional<AcceptedCase> forward = Find(*op.forward, dtype);
    if (!forward) return std::nullopt;
    std::optional<Case> call =
        MakeGradientCase(op, forward->call, forward->outcome, random_);
    if (!call) return std::nullopt;
    Outcome outcome = run_(*call);
    if (outcome.end != Outcome::End::kFinished) return std::nullopt;
    return AcceptedCase{std::move(*call), std::move(outcome)};
  }

  const bool fresh = accepted_.empty() || random_->Chance(0.3);
  Recipe recipe = fresh ? FreshRecipe(op, random_) : random_->Pick(accepted_);
  for (int64_t changes = fresh ? 0 : random_->Between(1, 3); changes > 0;
       --changes)
    Vary(op, random_, &recipe);
  recipe.dtype = dtype;
  recipe.seed = random_->Seed();
  if (!IsAffordable(recipe)) return std::nullopt;
  return Climb(op, std::move(recipe));
}

// Checks run in order, so failing at one that was passed before is a step back.
std::optional<AcceptedCase> InputSearch::Climb(const OperatorFacts& op,
                                               Recipe recipe) {
  std::vector<std::string> sites;
  Recipe best;
  Case best_call;
  Failure best_failure;
  for (int step = 0; step <= kMaxRepairs; ++step) {
    Case call = MakeCase(op, recipe);
    Outcome outcome = run_(call);
    if (outcome.end == Outcome::End::kFinished) {
      accepted_.push_back(std::move(recipe));
      return AcceptedCase{std::move(call), std::move(outcome)};
    }
    if (outcome.end == Outcome::End::kHung) break;
    const std::string site = SiteOf(outcome.failure);
    if (std::find(sites.begin(), sites.end(), site) == sites.end())
      sites.push_back(site);
    if (site == sites.back() || random_->Chance(0.3)) {
      best = recipe;
      best_call = std::move(call);
      best_failure = outcome.failure;
    }
    do {
      recipe = best;
      if (random_->Chance(0.15) ||
          !Repair(best_call, best_failure, random_, &recipe)) {
        Vary(op, random_, &recipe);
        recipe.seed = random_->Seed();
      }
    } while (!IsAffordable(recipe));
  }
  return std::nullopt;
}

}  // namespace fluid2phi::checker
