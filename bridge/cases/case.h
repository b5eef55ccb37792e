// One call of an operator and what came of it, as plain data that can cross to
// a child process or be saved.
#pragma once

#include <algorithm>
#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <tuple>
#include <vector>

#include "paddle/fluid/framework/type_defs.h"
#include "paddle/phi/core/tensor_meta.h"

// Lists the members that cross to a child process.
#define FLUID2PHI_MEMBERS(...)                     \
  static constexpr bool kListsMembers = true;      \
  auto Members() { return std::tie(__VA_ARGS__); } \
  auto Members() const { return std::tie(__VA_ARGS__); }

namespace fluid2phi::checker {

using Shape = std::vector<int64_t>;

// Runs of the original under the two are compared to find unwritten bytes.
inline constexpr uint8_t kFirstPoison = 0xcd;
inline constexpr uint8_t kSecondPoison = 0x5a;

struct TensorData {
  Shape dims;
  phi::DataType dtype = phi::DataType::UNDEFINED;
  phi::DataLayout layout = phi::DataLayout::NCHW;
  phi::LoD lod;
  bool has_memory = false;
  // With memory and no bytes, the tensor is allocated and left as it comes.
  std::string bytes;
  // Empty where the kernel runs.
  std::string place;
  // Of SelectedRows, whose value the members above describe.
  int64_t height = -1;
  std::vector<int64_t> rows;
  // Those that are -1 at build time.
  std::set<int> unknown_axes;
  // Of an output: the input whose memory it shares.
  std::string shares;

  bool is_sparse() const { return height >= 0; }
  // An entry of a slot that names no variable.
  bool is_absent() const {
    return dims.empty() && dtype == phi::DataType::UNDEFINED;
  }
  FLUID2PHI_MEMBERS(dims, dtype, layout, lod, has_memory, bytes, place, height,
                    rows, unknown_axes, shares)
};

inline TensorData EmptySelectedRows() {
  TensorData tensor{{0}, phi::DataType::FLOAT32};
  tensor.height = 0;
  return tensor;
}

using TensorsBySlot = std::map<std::string, std::vector<TensorData>>;

template <typename Test>
bool AnyTensor(const TensorsBySlot& tensors, Test test) {
  return std::any_of(tensors.begin(), tensors.end(), [&](const auto& slot) {
    return std::any_of(slot.second.begin(), slot.second.end(), test);
  });
}

struct Case {
  std::string op;
  TensorsBySlot inputs;
  paddle::framework::AttributeMap attrs;
  // Per slot and entry, whether that output is asked for.
  std::map<std::string, std::vector<bool>> outputs;
  // For operators that draw random numbers.
  uint64_t seed = 1;

  // Only shapes are inferred, as when a program is built.
  bool build_time = false;
  // By output, the input that it overwrites: as one variable, or else as two
  // with one buffer.
  std::map<std::string, std::string> in_place;
  bool same_variable = false;
  // What outputs hold when the run starts.
  TensorsBySlot held;
  int device = 0;
  // The port's inputs are moved as its registration says, whatever the fluid
  // operator exempts.
  bool moved_by_registration = false;
  // No grad maker would make this call, so only its rejection is compared.
  bool damaged = false;
  // Run first, in the same process.
  std::vector<Case> earlier;
  // If set, the fluid operator is not needed: this is what it would select.
  phi::DataType kernel_type = phi::DataType::UNDEFINED;
  // For a gradient that runs through autograd: the one case that it is the
  // gradient of, and by slot, the variables that the grad maker named.
  std::vector<Case> forward;
  std::map<std::string, std::vector<std::string>> variables;
  FLUID2PHI_MEMBERS(op, inputs, attrs, outputs, seed, build_time, in_place,
                    same_variable, held, device, moved_by_registration, damaged,
                    earlier, kernel_type, forward, variables)
};

// Why a run did not finish.
struct Failure {
  std::string message;
  // Set for a failed comparison.
  std::string left, relation, right;
  // The error's class, or one of the kinds of crash below.
  std::string kind;
  FLUID2PHI_MEMBERS(message, left, relation, right, kind)
};
inline constexpr char kOutOfBounds[] = "out of bounds";
inline constexpr char kNullPointer[] = "null pointer";

// The kernel that ran.
struct KernelFacts {
  bool is_phi = false;
  std::string library;
  std::string place;
  phi::DataType dtype = phi::DataType::UNDEFINED;
  // The rest is of phi kernels.
  std::string name;
  std::set<phi::DataType> registered;
  // By slot, the types that the registration declares.
  std::map<std::string, phi::DataType> input_types, output_types;
  // Whether a kernel of the operator's own name was passed over.
  bool has_unused_namesake = false;
  FLUID2PHI_MEMBERS(is_phi, library, place, dtype, name, registered,
                    input_types, output_types, has_unused_namesake)
};

struct Outcome {
  // kTooCostly: it wants more memory than a case may have.
  enum class End { kFinished, kRejected, kCrashed, kHung, kTooCostly };

  End end = End::kFinished;
  Failure failure;
  TensorsBySlot outputs;
  // The inputs after the run, and the outputs after shape inference alone.
  TensorsBySlot inputs;
  TensorsBySlot inferred;
  // The inputs that were copied to or from a device.
  std::set<std::string> transferred;
  KernelFacts kernel;
  // With the defaults. Empty if the operator's attribute checks failed.
  paddle::framework::AttributeMap attrs;
  bool attrs_are_valid = false;
  double seconds = 0;

  bool finished() const { return end == End::kFinished; }
  FLUID2PHI_MEMBERS(end, failure, outputs, inputs, inferred, transferred,
                    kernel, attrs, attrs_are_valid, seconds)
};

// UNDEFINED for a name that is no data type.
phi::DataType DataTypeNamed(const std::string& name);
// -1 for a shape that no tensor can have.
int64_t CountElements(const Shape& dims);
size_t CountBytes(const TensorsBySlot& tensors);
// "[2, 3]".
std::string ShapeText(const Shape& dims);
// "X", or "X[1]" in a list.
std::string EntryName(const std::string& slot, size_t index, size_t count);
// "X float32[2, 3]".
std::string InputText(const std::string& slot, const TensorData& tensor);
// "X float32[2, 3], Y int64[2]".
std::string InputsText(const Case& call);
// "runs to the end", "rejects the case: ...".
std::string EndingText(const Outcome& outcome);
// The outcome of a run that threw the exception which is being handled.
Outcome RejectionOf(const std::exception& error);

}  // namespace fluid2phi::checker
