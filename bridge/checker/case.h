// One call of an operator and what came of it, as plain data that can cross to
// a child process or be saved.
#pragma once

#include <cstdint>
#include <map>
#include <nlohmann/json_fwd.hpp>
#include <string>
#include <vector>

#include "paddle/fluid/framework/type_defs.h"
#include "paddle/phi/core/tensor_meta.h"

namespace fluid2phi::checker {

using Shape = std::vector<int64_t>;

struct TensorData {
  Shape dims;
  phi::DataType dtype = phi::DataType::UNDEFINED;
  phi::DataLayout layout = phi::DataLayout::NCHW;
  phi::LoD lod;
  bool has_memory = false;
  std::string bytes;
};

using TensorsBySlot = std::map<std::string, std::vector<TensorData>>;

struct Case {
  std::string op;
  TensorsBySlot inputs;
  paddle::framework::AttributeMap attrs;
  // Per slot and entry, whether that output is asked for.
  std::map<std::string, std::vector<bool>> outputs;
  // For operators that draw random numbers.
  uint64_t seed = 1;
};

// Why a case was rejected. The last three are set for a failed comparison.
struct Failure {
  std::string message, left, relation, right;
};

struct Outcome {
  enum class End { kFinished, kRejected, kCrashed, kHung };

  End end = End::kFinished;
  Failure failure;
  TensorsBySlot outputs;
  // The inputs after the run, and the outputs after shape inference alone.
  TensorsBySlot inputs;
  TensorsBySlot inferred;
  // The kernel that ran.
  bool is_phi = false;
  std::string library;
  std::string place;
  phi::DataType dtype = phi::DataType::UNDEFINED;
};

// UNDEFINED for a name that is no data type.
phi::DataType DataTypeNamed(const std::string& name);
size_t CountBytes(const TensorsBySlot& tensors);

void to_json(nlohmann::json& json, const Case& call);
void from_json(const nlohmann::json& json, Case& call);
void to_json(nlohmann::json& json, const Outcome& outcome);
void from_json(const nlohmann::json& json, Outcome& outcome);

}  // namespace fluid2phi::checker
