#include "checker/inputs/search.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "cases/numbers.h"
#include "checker/inputs/gradient_case.h"
#include "checker/inputs/vary.h"

namespace fluid2phi::checker {
namespace {

constexpr int kRepairsOfFresh = 24;
constexpr int kRepairsOfVaried = 4;
constexpr int kMaxLargeCases = 24;

// The file and line that close an enforce message.
std::string SiteOf(const Failure& failure) {
  const size_t at = failure.message.rfind("(at ");
  return at == std::string::npos ? failure.message : failure.message.substr(at);
}

// So that a repair or an aim can find a default among the operands.
void SpellOutDefaults(const OperatorFacts& op, const Outcome& outcome,
                      Recipe* recipe) {
  for (const AttributeFacts& attribute : op.attributes) {
    const auto value = outcome.attrs.find(attribute.name);
    if (value != outcome.attrs.end()) recipe->attrs.insert(*value);
  }
}

void ConvertInputs(phi::DataType from, phi::DataType to, Case* call) {
  for (auto& slot : call->inputs) {
    for (TensorData& tensor : slot.second) {
      if (tensor.has_memory && tensor.dtype == from)
        tensor = Converted(tensor, to);
    }
  }
}

bool HasElements(const Outcome& outcome) {
  return CountBytes(outcome.outputs) > 0;
}

}  // namespace

void InputSearch::Press(Effort effort) {
  if (std::exchange(effort_, effort) == effort) return;
  const bool is_thorough = effort == Effort::kThorough;
  elements_left_ = is_thorough ? 5 * kHugeElements : kHugeElements / 3;
  feedback_.Renew(is_thorough ? 6 : 2);
}

void InputSearch::Next(phi::DataType dtype, phi::DataType forward_dtype) {
  convert_to_ = dtype != forward_dtype ? std::optional(dtype) : std::nullopt;
  if (random_.Chance(effort_ == Effort::kPlain ? 0.3 : 0.6) && TryAim()) return;
  const bool fresh = accepted_.empty() || random_.Chance(0.12);
  const auto& pool = novel_.empty() || random_.Chance(0.4) ? accepted_ : novel_;
  Recipe recipe = fresh ? FreshRecipe(root_, &random_) : *random_.Pick(pool);
  for (int changes = fresh ? 0 : random_.Pick({0, 1, 1, 1, 2, 2, 3, 5});
       changes > 0; --changes)
    Vary(root_, &random_, &recipe);
  recipe.dtype = forward_dtype;
  recipe.seed = random_.Seed();
  Pursue(std::move(recipe), fresh ? kRepairsOfFresh : kRepairsOfVaried,
         constraints_.inputs.empty() ? usual_elements_ : kMostElements);
}

bool InputSearch::StartFrom(const Case& call) {
  const Accepted forward{call, laboratory_.Try(call)};
  if (!forward.trial.is_sound) return false;
  Recipe recipe = RecipeOf(root_, call);
  if (accepted_.empty())
    usual_elements_ =
        std::clamp(2 * CountElements(recipe), kUsualElements, kMostElements);
  Remember(std::move(recipe), forward);
  return true;
}

bool InputSearch::TryAim() {
  // Many operands are nowhere in the case, and trying those costs no run.
  constexpr int kAimsPerAttempt = 8;
  // Most comparisons with smaller ones steer a library's loops.
  constexpr double kSmallConstant = 8;
  for (int count = 0; count < kAimsPerAttempt; ++count) {
    const std::optional<Feedback::Aim> aim = feedback_.NextAim(&random_);
    if (!aim) break;
    // Steering makes the case once, without running it.
    if (!Affords(CountElements(*aim->recipe) / 8)) continue;
    Recipe recipe = *aim->recipe;
    const Goal& goal = aim->goal;
    const bool is_threshold =
        goal.is_real ||
        (goal.left_is_constant && std::abs(goal.left) > kSmallConstant);
    const bool may_guess = effort_ == Effort::kThorough
                               ? is_threshold || random_.Chance(0.3)
                               : effort_ == Effort::kKeen && is_threshold;
    if (!Steer(root_, goal, may_guess, &random_, &recipe)) continue;
    const int64_t elements = std::max(CountElements(recipe), kUsualElements);
    if (!Affords(elements)) continue;
    // One case may be all zeros, and so hide a wrong factor in the new block.
    if (Pursue(recipe, 2, elements)) {
      for (int repeat = 0; repeat < 2; ++repeat) {
        recipe.seed = random_.Seed();
        Pursue(recipe, 2, elements);
      }
    }
    return true;
  }
  return false;
}

bool InputSearch::Affords(int64_t elements) {
  if (elements <= usual_elements_ ||
      (elements <= kMostElements && ++large_cases_ <= kMaxLargeCases))
    return true;
  if (elements > std::min(elements_left_, kHugeElements)) return false;
  elements_left_ -= elements;
  return true;
}

bool InputSearch::Pursue(Recipe recipe, int max_repairs, int64_t max_elements) {
  const std::optional<Accepted> forward =
      Climb(max_repairs, max_elements, &recipe);
  return forward && Remember(std::move(recipe), *forward);
}

bool InputSearch::Remember(Recipe recipe, const Accepted& forward) {
  SpellOutDefaults(root_, forward.trial.original.outcome, &recipe);
  const auto kept = std::make_shared<const Recipe>(std::move(recipe));
  const std::optional<Accepted> last = Differentiate(op_, *kept, forward);
  if (!last) return false;
  const Feedback::News of_original = feedback_.Learn(
      Side::kOriginal, last->trial.original.trace, kept, &random_);
  const Feedback::News of_port =
      feedback_.Learn(Side::kPort, last->trial.port, kept, &random_);
  if (CountElements(*kept) <= usual_elements_ &&
      (HasElements(last->trial.original.outcome) || accepted_.empty())) {
    accepted_.push_back(kept);
    if (of_original.anything || of_port.anything) novel_.push_back(kept);
  }
  return of_original.block || of_port.block;
}

std::optional<InputSearch::Accepted> InputSearch::Differentiate(
    const OperatorFacts& op, const Recipe& recipe, Accepted forward) {
  if (!op.forward) return forward;
  const std::optional<Accepted> before =
      Differentiate(*op.forward, recipe, std::move(forward));
  if (!before) return std::nullopt;
  Palette palette = PaletteOf(root_, recipe);
  palette.landmarks.insert(palette.landmarks.end(), op.numbers.begin(),
                           op.numbers.end());
  // A subset that leaves nothing to compute gives way to the full set.
  for (const uint64_t subset :
       {&op == &op_ && random_.Chance(0.5) ? next_subset_++ : 0, uint64_t{0}}) {
    for (const MadeOperator& made : laboratory_.MakeGradients(
             before->call, UnwantedGradients(before->call, subset))) {
      if (made.type != op.name) continue;
      std::optional<Case> call =
          MakeGradientCase(op, made, before->call,
                           before->trial.original.outcome, palette, &random_);
      if (!call) continue;
      if (&op == &op_ && convert_to_)
        ConvertInputs(recipe.dtype, *convert_to_, &*call);
      Laboratory::Trial trial = laboratory_.Try(*call);
      if (trial.is_sound) return Accepted{std::move(*call), std::move(trial)};
    }
    if (subset == 0) break;
  }
  return std::nullopt;
}

// Checks run in order, so failing at one that was passed before is a step back.
std::optional<InputSearch::Accepted> InputSearch::Climb(int max_repairs,
                                                        int64_t max_elements,
                                                        Recipe* recipe) {
  std::vector<std::string> sites;
  Recipe best = *recipe;
  Case best_call;
  Failure best_failure;
  for (int step = 0; step <= max_repairs; ++step) {
    // A default may lie outside the user's bounds.
    for (const AttributeFacts& attribute : root_.attributes) {
      if (constraints_.attrs.count(attribute.name) > 0 &&
          recipe->attrs.count(attribute.name) == 0)
        DrawAttribute(root_, attribute, &random_, recipe);
    }
    constraints_.Apply(&random_, recipe);
    if (CountElements(*recipe) <= max_elements) {
      Case call = MakeCase(root_, *recipe);
      Laboratory::Trial trial = laboratory_.Try(call);
      if (trial.is_sound) return Accepted{std::move(call), std::move(trial)};
      const Outcome& outcome = trial.original.outcome;
      if (outcome.end == Outcome::End::kHung) break;
      const std::string site = SiteOf(outcome.failure);
      if (std::find(sites.begin(), sites.end(), site) == sites.end()) {
        sites.push_back(site);
        // Getting further earns more steps.
        if (sites.size() > 1) max_repairs += 2;
      }
      if (site == sites.back() || random_.Chance(0.3)) {
        SpellOutDefaults(root_, outcome, recipe);
        best = *recipe;
        best_call = std::move(call);
        best_failure = outcome.failure;
      }
    }
    if (sites.empty()) break;
    *recipe = best;
    if (random_.Chance(0.15) ||
        !Repair(root_, best_call, best_failure, &random_, recipe)) {
      Vary(root_, &random_, recipe);
      recipe->seed = random_.Seed();
    }
  }
  return std::nullopt;
}

}  // namespace fluid2phi::checker
