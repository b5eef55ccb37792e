#include "checker/inputs/feedback.h"

#include <cmath>

namespace fluid2phi::checker {
namespace {

constexpr uint8_t kEachWay = Site::kLess | Site::kEqual | Site::kGreater;

// Most comparisons of small integers steer a library's loops.
int TriesFor(const Site& site) {
  if (site.kind == Site::Kind::kReals) return 8;
  if (site.kind == Site::Kind::kIntegers) return 2;
  return std::abs(site.left) > 2 ? 10 : 3;
}

}  // namespace

bool Feedback::Learn(Side side, const Trace& trace,
                     const std::shared_ptr<const Recipe>& recipe,
                     Random* random) {
  bool is_new = false;
  const bool takes_over = random->Chance(0.1);
  for (const Site& site : trace.sites) {
    Known& known =
        sites_[uint64_t{site.offset} * 2 + (side == Side::kPort ? 1 : 0)];
    const uint8_t seen = known.site.seen | site.seen;
    is_new |= seen != known.site.seen;
    if (site.kind != Site::Kind::kBlock && (!known.recipe || takes_over)) {
      if (!known.recipe) open_.push_back(&known);
      known.site = site;
      known.recipe = recipe;
    }
    known.site.seen = seen;
  }
  return is_new;
}

std::optional<Feedback::Aim> Feedback::NextAim(Random* random) {
  while (!open_.empty()) {
    // Of two, the one with more tries left.
    const auto left = [this](size_t index) {
      return TriesFor(open_[index]->site) - open_[index]->tries;
    };
    size_t index = random->Index(open_.size());
    if (const size_t rival = random->Index(open_.size());
        left(rival) > left(index))
      index = rival;
    Known& known = *open_[index];
    const Site& site = known.site;
    if ((site.seen & kEachWay) == kEachWay || left(index) == 0) {
      open_[index] = open_.back();
      open_.pop_back();
      continue;
    }
    ++known.tries;
    std::vector<const char*> relations;
    if ((site.seen & Site::kLess) == 0) relations.push_back("<");
    if ((site.seen & Site::kEqual) == 0) relations.push_back("==");
    if ((site.seen & Site::kGreater) == 0) relations.push_back(">");
    return Aim{{site.left, random->Pick(relations), site.right,
                site.kind == Site::Kind::kReals,
                site.kind == Site::Kind::kConstantAndInteger},
               known.recipe};
  }
  return std::nullopt;
}

}  // namespace fluid2phi::checker
