// Applies edits to a range of a file, and tells what the result depends on.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "port/plan/program.h"

namespace fluid2phi {

inline constexpr char kNotPortedError[] =
    "#error \"This configuration was not ported.\"";

struct Rendering {
  std::string text;
  // The user's entities and headers, and other includes.
  std::set<Entity> uses;
  std::set<std::string> user_headers;
  std::set<std::string> includes;
  std::vector<Problem> problems;
  std::vector<Problem> notes;
  // The methods that were left out of a class, and why.
  std::map<Entity, std::vector<Problem>> left_out;
  // The entities whose names stand in skipped code, each with a place of that.
  std::set<std::pair<Entity, Span>> possible_uses;
  // The keys of the states that it declares.
  std::set<std::string> states;
  // The framework's flags for which it has their defaults.
  std::map<std::string, Span> flags;

  void Append(Rendering more);
  void Note(const Span& where, const Annotation& annotation);
};

// For an include as it is written after #include.
bool IsStandardHeader(std::string_view include);

// Every function in `span` becomes a helper. An arm of an #if that no parse for
// `backends` saw cannot have been ported: if it needed to be, it becomes an
// #error.
Rendering RenderHelpers(const Program& program, const Span& span,
                        const Backends& backends,
                        const std::vector<Range>& without = {});
// The statement that calls a carried class. `arguments` is from
// FunctionPorter::CallOf.
Rendering CallOfEntry(const EntryClass& entry, const Edit& arguments,
                      const Span& where);
// For the body of a function whose own edits are `edits`.
Rendering RenderBody(const Program& program, const Span& span,
                     const Backends& backends, std::vector<Edit> edits);

}  // namespace fluid2phi
