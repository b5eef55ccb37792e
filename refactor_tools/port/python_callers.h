// Python code that loads or calls operators the fluid way.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

namespace fluid2phi {

// What append_op is given as `inputs`, `outputs` or `attrs`.
struct PythonDict {
  struct Value {
    std::string text;
    // If the value is a list with one element, as in [x].
    std::string sole_element;
  };
  // Set unless `entries` are all that it holds.
  std::string expression;
  std::map<std::string, Value> entries;
  // With `expression`: the keys that it may have, if the code shows them.
  std::optional<std::set<std::string>> keys;
};

struct PythonCaller {
  // Of the API's name. Both count from one, the column in bytes.
  uint32_t line = 0;
  uint32_t column = 0;
  // "load_op_library", "append_op", "_append_op", "_prepend_op", "_insert_op",
  // "core.ops" or "_C_ops".
  std::string api;
  // Empty unless the call spells the operator's name out.
  std::string op;
  // Whether the call is one that takes the three dictionaries.
  bool names_slots = false;
  PythonDict inputs, outputs, attributes;
};

// In the order of the text, which need not be valid Python.
std::vector<PythonCaller> FindPythonCallers(const std::string& python_text);

}  // namespace fluid2phi
