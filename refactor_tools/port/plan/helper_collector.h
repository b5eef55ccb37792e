// Finds the helpers that must be carried into the port with a piece of code.
// Reaching a name carries all its overloads and specialisations, so that the
// compiler chooses among the same candidates as before.
#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "port/plan/render.h"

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
  std::set<Entity> uses;
  std::map<Entity, std::vector<Problem>> left_out;
  // The conditions of #if under which the code's own source file, and the one
  // for each unit, would lack something that could not be carried.
  std::set<std::string> excluded;
  std::map<const UnitFacts*, std::set<std::string>> excluded_in_compiled;
};

class HelperCollector {
 public:
  // With `originals_stay`, the port is always linked with the files that it
  // came from.
  explicit HelperCollector(const Program& program, bool originals_stay = false)
      : program_(program), originals_stay_(originals_stay) {}

  // For `code`, which is made from the body at `origin` for the operator `op`.
  Carried Carry(const UnitFacts& unit, const Rendering& code,
                const Span& origin, const std::string& op);
  // With its comments, and inside the #if that held it. No text if it is
  // needless.
  const Rendering& Render(const Chunk& chunk, const Backends& backends);

  // The inline namespace for each chunk whose name another file of the port
  // uses for something else.
  std::map<Span, std::string> set_apart;

 private:
  class Search;

  Rendering WithoutBrokenMethods(const Span& span,
                                 const Backends& backends) const;

  const Program& program_;
  bool originals_stay_;
  std::map<std::tuple<Span, Backends, Chunk::Source, std::string>, Rendering>
      renderings_;
};

}  // namespace fluid2phi
