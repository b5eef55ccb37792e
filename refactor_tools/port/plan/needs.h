// What a function takes from its context, with all the helpers that it calls.
#pragma once

#include <map>
#include <set>
#include <string>

#include "port/plan/program.h"

namespace fluid2phi {

struct Need {
  Span where;
  // An attribute's type. It is unknown if the code only asks whether it exists.
  AttributeType type;
  // How a slot is used. Its length can be asked of a list and of one tensor.
  bool as_list = false;
  bool as_single = false;
  bool as_dense = false;
  bool as_rows = false;
  bool counted = false;
  // Whether the code branches on its presence, and whether it always demands
  // it.
  bool tested = false;
  bool enforced = false;
  // If it always demands a dense tensor: what makes the error.
  std::string dense_error;
  // Whether the code names it, and does not just choose it by a computed name.
  bool named = false;
  // What all of the code takes for an attribute that the operator lacks.
  std::string fallback;
  // For a Scalar or an IntArray, where its value comes from.
  const ValueChoice* choice = nullptr;

  bool IsList() const { return as_list || (counted && !as_single); }
};

struct Needs {
  std::map<Argument, Need> arguments;
  // The context parameters of the functions that were gone through.
  std::set<Span> functions;
  bool meta_config = false;
  // The code that a port leaves out. No file means none.
  Span tensor_arrays;
  Span lod_levels;
  bool checks_lod_level = false;

  void Add(const Argument& argument, const Need& need);
  // The first place where an InferShape reads a tensor itself. Null if none.
  const Span* ReadOfData() const;
};

Needs NeedsOf(const Program& program, const std::string& file,
              const ContextFunction& function);
// The needs of all of the kernel's classes.
Needs NeedsOf(const Program& program, const KernelFacts& kernel);
// The needs of all functions with this key, which therefore get the same
// parameters.
Needs NeedsOfHelper(const Program& program, const std::string& key);

}  // namespace fluid2phi
