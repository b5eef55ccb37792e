// The reads and stores that one run through a kernel makes, and what they show
// of each output. The caller reports them in the order of the run, and says
// where the run branches.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <utility>

#include "facts/memory_facts.h"

namespace fluid2phi {

// Stands for an index expression: equal for those that are written alike.
using Position = uint64_t;
// The position of the elements that a call which cannot be followed reads.
inline constexpr Position kAnyPosition = ~Position{0};
// Elements of inputs, each as the input's name and the position.
using Elements = std::set<std::pair<std::string, Position>>;

class StoreLog {
 public:
  void ReadInput(const std::string& input, Position position);
  void WriteInput(const std::string& input);
  void ReadOutput(const std::string& output, Position position, Span where);
  // As when the kernel asks for its data before it has allocated any.
  void ExpectValues(const std::string& output, Span where);
  // `index` and `value` are the elements that those were computed from.
  void Store(const std::string& output, Position position,
             const Elements& index, const Elements& value, Span where);
  void WriteWhole(const std::string& output);
  // After this, nothing is known about any output.
  void LoseTrack() { has_lost_track_ = true; }

  // An arm returns false if it ends in an error. `condition` is the elements
  // that the choice depends on.
  using Arm = std::function<bool()>;
  void Branch(const Elements& condition, const Arm& yes, const Arm& no);
  // The body of a loop or a function, which Jump() leaves.
  void Scope(const std::function<void()>& body);
  void Jump();

  // Fills in all but the checks and the shapes.
  void Conclude(MemoryFacts* facts) const;

 private:
  // What one path through the code has done to an output.
  struct Progress {
    bool is_stored = false;
    // Whether the current element has been stored, whatever the inputs' values
    // are.
    bool is_covered = false;
    bool is_read_first = false;
    std::set<Position> early_reads;
  };
  struct Way {
    std::map<std::string, Progress> outputs;
    bool has_jumped = false;
  };
  struct Stores {
    OutputUse use;
    std::set<std::pair<Span, Position>> sites;
    bool is_scattered = false;
    bool is_whole = false;
  };

  static Way Merged(Way yes, Way no, const Way& before, bool is_steered);
  std::set<std::string> Covered() const;

  Way way_;
  std::map<std::string, Stores> stores_;
  std::map<std::string, std::set<Position>> reads_;
  std::set<std::string> written_inputs_;
  // The inputs whose values decide whether the current code runs.
  std::set<std::string> steering_;
  // In this scope: how many such choices are open, and the outputs that were
  // covered at each jump under one.
  int open_choices_ = 0;
  std::optional<std::set<std::string>> covered_at_jumps_;
  bool has_lost_track_ = false;
};

}  // namespace fluid2phi
