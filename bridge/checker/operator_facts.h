// What the porter found out about an operator, read from a port's manifest.
#pragma once

#include <cstdint>
#include <memory>
#include <nlohmann/json_fwd.hpp>
#include <string>
#include <vector>

#include "paddle/phi/common/data_type.h"

namespace fluid2phi::checker {

struct SlotFacts {
  std::string name;
  bool optional = false;
  bool list = false;
  // The fixed types as which the kernel reads it. Empty: the kernel's own type.
  std::vector<phi::DataType> dtypes;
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
  // The operator whose grad maker makes this one, if any.
  std::shared_ptr<const OperatorFacts> forward;
};

OperatorFacts ReadOperatorFacts(const nlohmann::json& json);

}  // namespace fluid2phi::checker
