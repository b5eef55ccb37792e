#include "checker/inputs/search.h"

#include <algorithm>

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

void InputSearch::Next(phi::DataType dtype, phi::DataType forward_dtype) {
  convert_to_ = dtype != forward_dtype ? std::optional(dtype) : std::nullopt;
  if (random_.Chance(0.3) && TryAim()) return;
  const bool fresh = accepted_.empty() || random_.Chance(0.12);
  const auto& pool = novel_.empty() || random_.Chance(0.4) ? accepted_ : novel_;
  Recipe recipe = fresh ? FreshRecipe(root_, &random_) : *random_.Pick(pool);
  for (int changes = fresh ? 0 : random_.Pick({0, 1, 1, 1, 2, 2, 3, 5});
       changes > 0; --changes)
    Vary(root_, &random_, &recipe);
  recipe.dtype = forward_dtype;
  recipe.seed = random_.Seed();
  Pursue(std::move(recipe), fresh ? kRepairsOfFresh : kRepairsOfVaried,
         constraints_.inputs.empty() ? kUsualElements : kMostElements);
}

bool InputSearch::StartFrom(const Case& call) {
  const Accepted forward{call, laboratory_.Try(call)};
  if (forward.trial.is_sound) Remember(RecipeOf(root_, call), forward);
  return forward.trial.is_sound;
}

bool InputSearch::TryAim() {
  // Many operands are nowhere in the case, and trying those costs no run.
  constexpr int kAimsPerAttempt = 8;
  for (int count = 0; count < kAimsPerAttempt; ++count) {
    const std::optional<Feedback::Aim> aim = feedback_.NextAim(&random_);
    if (!aim) break;
    Recipe recipe = *aim->recipe;
    if (!Steer(root_, aim->goal, &random_, &recipe)) continue;
    const int64_t elements = CountElements(recipe);
    if (elements > kUsualElements &&
        (elements > kMostElements || ++large_cases_ > kMaxLargeCases))
      continue;
    Pursue(std::move(recipe), 2, std::max(elements, kUsualElements));
    return true;
  }
  return false;
}

void InputSearch::Pursue(Recipe recipe, int max_repairs, int64_t max_elements) {
  if (const std::optional<Accepted> forward =
          Climb(max_repairs, max_elements, &recipe))
    Remember(std::move(recipe), *forward);
}

void InputSearch::Remember(Recipe recipe, const Accepted& forward) {
  SpellOutDefaults(root_, forward.trial.original.outcome, &recipe);
  const auto kept = std::make_shared<const Recipe>(std::move(recipe));
  const std::optional<Accepted> last = Differentiate(op_, *kept, forward);
  if (!last || CountElements(*kept) > kUsualElements) return;
  const bool new_in_original = feedback_.Learn(
      Side::kOriginal, last->trial.original.trace, kept, &random_);
  const bool new_in_port =
      feedback_.Learn(Side::kPort, last->trial.port, kept, &random_);
  if (!HasElements(last->trial.original.outcome) && !accepted_.empty()) return;
  accepted_.push_back(kept);
  if (new_in_original || new_in_port) novel_.push_back(kept);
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
