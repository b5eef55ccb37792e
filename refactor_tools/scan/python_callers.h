// Python code that loads or calls operators the fluid way.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace fluid2phi {

struct PythonCaller {
  // Of the API's name. Both count from one, the column in bytes.
  uint32_t line = 0;
  uint32_t column = 0;
  // "load_op_library", "append_op", "_append_op", "_prepend_op", "_insert_op",
  // "core.ops" or "_C_ops".
  std::string api;
  // Empty unless the call spells the operator's name out.
  std::string op;
};

// In the order of the text, which need not be valid Python.
std::vector<PythonCaller> FindPythonCallers(const std::string& python_text);

}  // namespace fluid2phi
