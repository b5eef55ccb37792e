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

Feedback::News Feedback::Learn(Side side, const Trace& trace,
                               const std::shared_ptr<const Recipe>& recipe,
                               Random* random) {
  // More are a library's code for another rank or type.
  constexpr size_t kMostLeads = 8;
  News news;
  const size_t known_before = all_.size();
  const bool takes_over =
      random->Chance(0.1) && CountElements(*recipe) <= kUsualElements;
  for (const Site& site : trace.sites) {
    Known& known =
        sites_[uint64_t{site.offset} * 2 + (side == Side::kPort ? 1 : 0)];
    const uint8_t seen = known.site.seen | site.seen;
    news.anything |= seen != known.site.seen;
    news.block |= seen != known.site.seen && site.kind == Site::Kind::kBlock;
    if (site.kind != Site::Kind::kBlock && (!known.recipe || takes_over)) {
      if (!known.recipe) all_.push_back(open_.emplace_back(&known));
      known.site = site;
      known.recipe = recipe;
    }
    known.site.seen = seen;
  }
  if (all_.size() - known_before <= kMostLeads)
    leads_.insert(leads_.end(),
                  all_.begin() + static_cast<ptrdiff_t>(known_before),
                  all_.end());
  return news;
}

void Feedback::Renew(int persistence) {
  persistence_ = persistence;
  open_ = all_;
}

int Feedback::TriesLeft(const Known& known) const {
  return (known.site.seen & kEachWay) == kEachWay
             ? 0
             : persistence_ * TriesFor(known.site) - known.tries;
}

Feedback::Known* Feedback::Choose(Random* random) {
  while (!leads_.empty() && TriesLeft(*leads_.back()) == 0) leads_.pop_back();
  if (!leads_.empty() && random->Chance(0.5)) return leads_.back();
  while (!open_.empty()) {
    // Of two, the one with more tries left.
    size_t index = random->Index(open_.size());
    if (const size_t rival = random->Index(open_.size());
        TriesLeft(*open_[rival]) > TriesLeft(*open_[index]))
      index = rival;
    if (TriesLeft(*open_[index]) > 0) return open_[index];
    open_[index] = open_.back();
    open_.pop_back();
  }
  return nullptr;
}

std::optional<Feedback::Aim> Feedback::NextAim(Random* random) {
  Known* known = Choose(random);
  if (known == nullptr) return std::nullopt;
  ++known->tries;
  const Site& site = known->site;
  std::vector<const char*> relations;
  if ((site.seen & Site::kLess) == 0) relations.push_back("<");
  if ((site.seen & Site::kEqual) == 0) relations.push_back("==");
  if ((site.seen & Site::kGreater) == 0) relations.push_back(">");
  return Aim{{site.left, random->Pick(relations), site.right,
              site.kind == Site::Kind::kReals,
              site.kind == Site::Kind::kConstantAndInteger},
             known->recipe};
}

}  // namespace fluid2phi::checker
