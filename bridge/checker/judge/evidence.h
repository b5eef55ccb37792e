// What the cases so far amount to.
#pragma once

#include <set>
#include <string>
#include <unordered_set>
#include <vector>

#include "checker/judge/two_paths.h"

namespace fluid2phi::checker {

inline constexpr int kMinimumCases = 20;

struct Tally {
  // Distinct cases that ran to the end on both paths, wrote a number, and
  // agreed.
  int cases = 0;
  int rejected = 0;
  int original_crashes = 0;
  // Of those, the ones that cost its process, as a smashed stack does.
  int original_deaths = 0;
  // Cases on which the original disagreed with itself.
  int unstable = 0;
  int with_unwritten_output = 0;
  // Agreements on other ways to make a call, by way. They are not among
  // `cases`.
  std::map<std::string, int> variants;
  // Above zero if any case needed it.
  double tolerance = 0;
  // Cases in which fluid would have rounded a half type otherwise than phi, and
  // the relative size of one such difference.
  int rounded_otherwise = 0;
  double half_rounding = 0;
  std::set<std::string> dtypes;
  // The names of the phi kernels that ran.
  std::set<std::string> kernels;
  bool has_infer_meta = false;
};

class Evidence {
 public:
  Evidence(const Subject& subject, bool counts_port)
      : subject_(subject), counts_port_(counts_port) {}

  // Both return whether the two paths agreed on a branch that is new.
  bool AddCase(const Case& call, const Finding& finding);
  bool AddVariant(const Case& call, const Finding& finding);

  const Tally& tally() const { return tally_; }
  // What keeps the operator from being verified, line coverage aside.
  std::vector<std::string> Lacking() const;
  // Agreed cases that together take every branch which any of them took.
  const std::vector<Case>& covering() const { return covering_; }
  // With `counts_port`, the same for the port's branches. Cases that both
  // reject are among them.
  const std::vector<Case>& covering_port() const { return covering_port_; }
  // The agreed cases with the most work.
  const std::multimap<int64_t, Case>& heaviest() const { return heaviest_; }

 private:
  bool Cover(const Case& call, const Finding& finding, int* kept_anyway);
  void CoverPort(const Case& call, const Finding& finding);
  void NoteRounding(const Finding& finding);
  void NotePresence(const Case& call);

  const Subject& subject_;
  bool counts_port_;
  Tally tally_;
  std::set<std::string> presence_;
  std::unordered_set<uint32_t> blocks_, port_blocks_;
  std::unordered_set<size_t> distinct_;
  std::vector<Case> covering_, covering_port_;
  // The optimiser merges some branches that line counts tell apart.
  int cases_kept_anyway_ = 100;
  int variants_kept_anyway_ = 30;
  std::multimap<int64_t, Case> heaviest_;
};

}  // namespace fluid2phi::checker
