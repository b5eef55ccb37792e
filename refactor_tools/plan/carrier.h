// Finds the helpers that must be carried into the port with a piece of code.
// Reaching a name carries all its overloads and specialisations, so that the
// compiler chooses among the same candidates as before.
#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "plan/render.h"

namespace fluid2phi {

// Chunks of one unit, in the compiler's order.
using Chunks = std::set<const Chunk*>;

struct Carried {
  // What the code's own source file must see.
  Chunks visible;
  // What is compiled once, in a source file of its own per unit.
  std::map<const UnitFacts*, Chunks> compiled;
  std::vector<Problem> problems;
  std::vector<Problem> notes;
  // All that it uses, and the methods that its classes lack.
  std::set<std::string> uses;
  std::map<std::string, std::vector<Problem>> left_out;
};

class Carrier {
 public:
  explicit Carrier(const Program& program) : program_(program) {}

  Carried Carry(const UnitFacts& unit, const std::set<std::string>& uses);
  // With its comments, and inside the #if that held it. No text if it is
  // needless.
  const Rendering& Render(const Chunk& chunk, const Backends& backends);

 private:
  void Reach(const UnitFacts& unit, const std::string& entity, bool compiles,
             Chunks* reached, Carried* carried);

  Rendering WithoutBrokenMethods(const Span& span,
                                 const Backends& backends) const;

  const Program& program_;
  std::map<std::pair<Span, Backends>, Rendering> renderings_;
};

}  // namespace fluid2phi
