// What a function takes from its context, with all the helpers that it calls.
#pragma once

#include <map>
#include <string>

#include "plan/program.h"

namespace fluid2phi {

// Stands for the operator's type, which reaches helpers like an attribute.
inline constexpr char kOpTypeAttribute[] = "@op_type";

struct Need {
  Span where;
  bool as_list = false;
  // Of an attribute. Empty if it is only asked whether it exists.
  std::string type;
  // Whether the code branches on its presence, and whether it always demands
  // it.
  bool tested = false;
  bool enforced = false;
};

struct Needs {
  std::map<Argument, Need> arguments;
  bool meta_config = false;

  void Add(const Argument& argument, const Need& need);
};

Needs NeedsOf(const Program& program, const std::string& file,
              const ContextFunction& function);
// Of all functions with this key, which therefore get the same parameters.
Needs NeedsOfHelper(const Program& program, const std::string& key);

}  // namespace fluid2phi
