// What a package knows of each fluid operator that it holds, gradients
// included. operators.cc has one Operator for each. Slots and attributes go by
// fluid's names.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "paddle/phi/common/data_type.h"

namespace wrapper {

// What one parameter of a kernel or an InferMeta is given.
struct Argument {
  enum class Kind { kInput, kAttribute, kScalar, kIntArray, kOutput };
  Kind kind = Kind::kInput;
  std::string name;
  // Of a Scalar or an IntArray: the inputs that go before the attribute.
  std::vector<std::string> tensors;
};
using Arguments = std::vector<Argument>;

inline Argument In(const char* name) { return {Argument::Kind::kInput, name}; }
inline Argument Attr(const char* name) {
  return {Argument::Kind::kAttribute, name};
}
inline Argument ScalarOf(const char* name, std::vector<std::string> tensors) {
  return {Argument::Kind::kScalar, name, std::move(tensors)};
}
inline Argument IntArrayOf(const char* name, std::vector<std::string> tensors) {
  return {Argument::Kind::kIntArray, name, std::move(tensors)};
}
inline Argument Out(const char* name) {
  return {Argument::Kind::kOutput, name};
}

// Where the element type of a kernel or of an output comes from.
struct TypeRule {
  // kWidened: float32 in place of a type of 16 bits.
  enum class Kin { kSame, kReal, kComplex, kWidened };
  // Which tensors must have one type: none, those of the source, or all inputs.
  enum class Agreement { kNone, kEntries, kAllInputs };
  // The first that is there counts. An attribute is there unless it is
  // negative.
  Arguments sources;
  phi::DataType otherwise = phi::DataType::UNDEFINED;
  Kin kin = Kin::kSame;
  Agreement agreement = Agreement::kNone;
  // A second input. If it or the source is complex, the type is the complex one
  // that holds both.
  std::string promoted_by;
};

// An output that fluid ran in place. The caller's tensor is never written to.
struct Start {
  enum class Sharing {
    // The output gets a copy of the input, if it has its type and size.
    kCopy,
    // The same; if the operator rejects that, as kSame.
    kSameOnDemand,
    // The kernel gets one copy as both.
    kSame,
  };
  std::string output;
  std::string input;
  Sharing sharing = Sharing::kCopy;
};

// A kernel of a gradient that gives some of its results as SelectedRows.
struct RowsKernel {
  std::string name;
  // Among the kernel's arguments.
  std::vector<size_t> positions;
};

// How to call the functions of PD_REGISTER_INFER_META_FN and
// PD_REGISTER_KERNEL that have the operator's name.
struct Port {
  Arguments infer_meta;
  Arguments kernel;
  // What each check of GetExpectedKernelType is given.
  std::vector<Arguments> input_checks;
  std::vector<RowsKernel> rows_kernels;
};

// The element type of an original's output.
struct OutputRule {
  TypeRule type;
  // What it is in place of that type.
  std::map<phi::DataType, phi::DataType> exceptions;
  // If it names an attribute, that alone decides between these two.
  std::string flag;
  phi::DataType if_set = phi::DataType::UNDEFINED;
  phi::DataType if_unset = phi::DataType::UNDEFINED;
};

// The package holds the original.
struct Hosting {
  // The N of its libhostedN.so. Originals whose definitions clash are apart.
  int library = 0;
  // For static programs, by output, where the kernel's code shows it.
  std::map<std::string, OutputRule> output_types;
};

struct Gradient {
  enum class Kind {
    // The operator stops the gradient.
    kNone,
    // The grad maker only passes slots and attributes on to one operator.
    kPassedOn,
    // The grad maker itself runs, as an original does.
    kHosted,
    // The original has a gradient, and the package lacks it.
    kMissing,
  };
  // A slot of the gradient operator, and the forward operator's slot that
  // fills it.
  struct Link {
    enum class From { kInput, kOutput, kOutputGradient, kInputGradient };
    std::string slot;
    From from = From::kInput;
    std::string origin;
  };
  Kind kind = Kind::kNone;
  // With kPassedOn the gradient operator's name, and with kMissing the reason.
  std::string text;
  std::vector<Link> links;
};

struct SlotParameter {
  std::string name;
  std::string parameter;
  bool is_list = false;
  bool is_optional = false;
};

struct AttributeParameter {
  std::string name;
  std::string parameter;
  // As ops.yaml spells it.
  std::string type;
};

// The Python function's parameters and results, in its order.
struct Function {
  std::vector<SlotParameter> inputs;
  std::vector<AttributeParameter> attributes;
  std::vector<SlotParameter> outputs;
};

struct Operator {
  std::string name;
  // A gradient operator has no function, and names the operator whose gradient
  // it is.
  std::optional<Function> function;
  std::string forward;
  TypeRule type;
  std::optional<Port> port;
  std::optional<Hosting> hosting;
  std::vector<Start> starts;
  Gradient gradient;
  // It has a CUDA kernel, and none for the CPU that works.
  bool is_cuda_only = false;
  // All inputs are cast to the type of a complex kernel.
  bool casts_to_complex = false;
};

// As Python imports it. operators.cc defines it.
extern const char kPackage[];

// Filled while the library loads.
std::map<std::string, const Operator*, std::less<>>& Operators();
// Null if the package lacks it.
const Operator* FindOperator(std::string_view name);
// Throws if it has none.
const Function& FunctionOf(const Operator& op);
// A name for a custom operator that no other in the process has.
std::string CustomName(const std::string& stem);

}  // namespace wrapper
