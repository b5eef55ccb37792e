// What the porter found out about an operator, read from a port's manifest.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <nlohmann/json_fwd.hpp>
#include <set>
#include <string>
#include <vector>

#include "paddle/phi/common/data_type.h"
#include "paddle/phi/common/place.h"

namespace fluid2phi::checker {

struct SlotFacts {
  std::string name;
  bool optional = false;
  bool list = false;
  // The fixed types as which the kernel reads it. Empty: the kernel's own type.
  std::vector<phi::DataType> dtypes;
  // Whether the source was seen to read it as the kernel's type.
  bool has_kernel_type = false;
  // Whether the port takes it as a Scalar or an IntArray, and whether phi then
  // demands one element of each tensor.
  bool fills_value = false;
  bool one_element = false;
};

struct AttributeFacts {
  std::string name;
  // As in ops.yaml: "int", "float[]", "str".
  std::string type;
  bool required = false;
};

struct OperatorFacts {
  std::string name;
  // The input or attribute that the YAML entry names as the kernel's type.
  std::string data_type;
  std::vector<SlotFacts> inputs;
  std::vector<SlotFacts> outputs;
  std::vector<AttributeFacts> attributes;
  // The literals in the operator's source.
  std::vector<double> numbers;
  std::vector<std::string> strings;
  // Whether that source speaks of SelectedRows.
  bool knows_selected_rows = false;
  // By output, the input that it may overwrite.
  std::map<std::string, std::string> in_place;
  // The operator whose grad maker makes this one, if any.
  std::shared_ptr<const OperatorFacts> forward;

  // The first in the chain of forward operators.
  const OperatorFacts& root() const {
    return forward ? forward->root() : *this;
  }
};

// Adds what the loaded operator's registration tells.
OperatorFacts ReadOperatorFacts(const nlohmann::json& json);

std::set<phi::DataType> RegisteredTypes(const std::string& op,
                                        const phi::Place& place);

}  // namespace fluid2phi::checker
