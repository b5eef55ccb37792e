#include "port/analysis/store_log.h"

#include "llvm/ADT/SetOperations.h"

namespace fluid2phi {

void StoreLog::ReadInput(const std::string& input, Position position) {
  reads_[input].insert(position);
}

void StoreLog::WriteInput(const std::string& input) {
  written_inputs_.insert(input);
}

void StoreLog::ReadOutput(const std::string& output, Position position,
                          Span where) {
  Progress& progress = way_.outputs[output];
  if (progress.is_stored) return;
  progress.early_reads.insert(position);
  stores_[output].use.where = std::move(where);
}

void StoreLog::ExpectValues(const std::string& output, Span where) {
  Progress& progress = way_.outputs[output];
  if (progress.is_stored) return;
  progress.is_stored = progress.is_read_first = true;
  stores_[output].use.where = std::move(where);
}

void StoreLog::Store(const std::string& output, Position position,
                     const Elements& index, const Elements& value, Span where) {
  Progress& progress = way_.outputs[output];
  // A read of another element may be of one that an earlier turn stored.
  if (!std::exchange(progress.is_stored, true))
    progress.is_read_first = progress.early_reads.count(position) > 0;
  progress.is_covered |= index.empty();

  Stores& stores = stores_[output];
  if (stores.use.where.file.empty()) stores.use.where = where;
  stores.sites.emplace(std::move(where), position);
  stores.is_scattered |= !index.empty();
  stores.use.steered_by.insert(steering_.begin(), steering_.end());
  for (const auto& element : index) stores.use.steered_by.insert(element.first);
  for (const auto& [input, read_at] : value) {
    if (read_at == position) stores.use.built_from.insert(input);
  }
}

void StoreLog::WriteWhole(const std::string& output) {
  way_.outputs[output].is_stored = true;
  stores_[output].is_whole = true;
}

StoreLog::Way StoreLog::Merged(Way yes, Way no, const Way& before,
                               bool is_steered) {
  Way merged{{}, yes.has_jumped && no.has_jumped};
  for (const auto& each : no.outputs) yes.outputs[each.first];
  for (auto& [output, one] : yes.outputs) {
    Progress& other = no.outputs[output];
    Progress& both = merged.outputs[output];
    both.is_stored = one.is_stored || other.is_stored;
    // A choice by sizes or attributes mostly guards the bounds of a loop.
    both.is_covered = is_steered ? (one.is_covered || yes.has_jumped) &&
                                       (other.is_covered || no.has_jumped)
                                 : one.is_covered || other.is_covered;
    // As in `if (turn > 0) out[i] += x; else out[i] = x;`.
    const auto starts = [](const Progress& each) {
      return each.is_stored && !each.is_read_first;
    };
    const auto earlier = before.outputs.find(output);
    both.is_read_first =
        earlier != before.outputs.end() && earlier->second.is_stored
            ? earlier->second.is_read_first
            : both.is_stored && !starts(one) && !starts(other);
    both.early_reads = std::move(one.early_reads);
    both.early_reads.merge(other.early_reads);
  }
  return merged;
}

void StoreLog::Branch(const Elements& condition, const Arm& yes,
                      const Arm& no) {
  const bool is_steered = !condition.empty();
  const std::set<std::string> outer = steering_;
  for (const auto& element : condition) steering_.insert(element.first);
  open_choices_ += is_steered ? 1 : 0;
  const Way before = way_;
  const auto take = [&](const Arm& arm) {
    way_ = before;
    return arm() ? std::optional(std::move(way_)) : std::nullopt;
  };
  std::optional<Way> one = take(yes);
  std::optional<Way> other = take(no);
  open_choices_ -= is_steered ? 1 : 0;
  // What follows a jump under the condition depends on it too.
  if (!one || !other || !(one->has_jumped || other->has_jumped))
    steering_ = outer;
  way_ = one && other
             ? Merged(std::move(*one), std::move(*other), before, is_steered)
             : one.value_or(other.value_or(before));
}

std::set<std::string> StoreLog::Covered() const {
  std::set<std::string> covered;
  for (const auto& [output, progress] : way_.outputs) {
    if (progress.is_covered) covered.insert(output);
  }
  return covered;
}

void StoreLog::Scope(const std::function<void()>& body) {
  const std::set<std::string> steering = steering_;
  const int open_choices = std::exchange(open_choices_, 0);
  auto outer_jumps = std::exchange(covered_at_jumps_, std::nullopt);
  const bool had_jumped = std::exchange(way_.has_jumped, false);
  body();
  for (auto& [output, progress] : way_.outputs)
    progress.is_covered &=
        !covered_at_jumps_ || covered_at_jumps_->count(output) > 0;
  way_.has_jumped = had_jumped;
  covered_at_jumps_ = std::move(outer_jumps);
  open_choices_ = open_choices;
  steering_ = steering;
}

void StoreLog::Jump() {
  if (open_choices_ == 0) return;
  way_.has_jumped = true;
  if (covered_at_jumps_) {
    llvm::set_intersect(*covered_at_jumps_, Covered());
  } else {
    covered_at_jumps_ = Covered();
  }
}

void StoreLog::Conclude(MemoryFacts* facts) const {
  using Dependence = OutputUse::Dependence;
  for (const auto& read : reads_) facts->read_inputs.insert(read.first);
  facts->written_inputs = written_inputs_;
  for (const auto& [output, stores] : stores_) {
    OutputUse& use = facts->outputs[output] = stores.use;
    const auto progress = way_.outputs.find(output);
    if (has_lost_track_ || progress == way_.outputs.end()) continue;
    if (progress->second.is_read_first || !progress->second.is_stored) {
      use.dependence = Dependence::kReadFirst;
    } else if (!progress->second.is_covered && !stores.is_whole) {
      use.dependence = Dependence::kPartlyWritten;
    }
    for (const std::string& input : use.built_from) {
      if (stores.is_scattered && stores.sites.size() == 1 &&
          reads_.count(input) > 0 && reads_.at(input).size() == 1)
        use.scatters_over.insert(input);
    }
  }
}

}  // namespace fluid2phi
