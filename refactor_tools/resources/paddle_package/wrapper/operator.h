// How a Paddle custom operator is put together from a port's functions.
// operators.cc holds one Operator for each.
#pragma once

#include <string>
#include <vector>

#include "paddle/phi/common/data_type.h"

namespace wrapper {

// What one parameter of a kernel or an InferMeta is given.
struct Argument {
  enum class Kind {
    kAbsent,
    kInput,
    kAttribute,
    kScalar,
    kIntArray,
    kOutput,
    // In a gradient.
    kForwardOutput,
    kOutputGradient,
    kInputGradient,
  };
  Kind kind = Kind::kAbsent;
  // Of the operator's input, attribute or output.
  std::string name;
  // Of a Scalar or an IntArray: the inputs that go before the attribute.
  std::vector<std::string> tensors;
};
using Arguments = std::vector<Argument>;

inline Argument Absent() { return {}; }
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
inline Argument ForwardOut(const char* name) {
  return {Argument::Kind::kForwardOutput, name};
}
inline Argument OutGrad(const char* name) {
  return {Argument::Kind::kOutputGradient, name};
}
inline Argument InGrad(const char* name) {
  return {Argument::Kind::kInputGradient, name};
}

// Where a kernel's element type comes from.
struct KernelType {
  enum class Kin { kSame, kReal, kComplex };
  // Which tensors must have one type: none, those of the source, or all inputs.
  enum class Agreement { kNone, kEntries, kAllInputs };
  // The first that is there counts. An attribute is there unless it is
  // negative.
  Arguments sources;
  phi::DataType otherwise = phi::DataType::UNDEFINED;
  Kin kin = Kin::kSame;
  Agreement agreement = Agreement::kNone;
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
  Argument output;
  Argument input;
  Sharing sharing = Sharing::kCopy;
};

// A kernel of a gradient that gives some of its results as SelectedRows.
struct RowsKernel {
  std::string name;
  // Among the kernel's arguments.
  std::vector<size_t> positions;
};

struct Step {
  // As in PD_REGISTER_KERNEL and PD_REGISTER_INFER_META_FN.
  std::string name;
  KernelType type;
  Arguments infer_meta;
  Arguments kernel;
  std::vector<Start> starts;
  // What each check of GetExpectedKernelType is given.
  std::vector<Arguments> input_checks;
  std::vector<RowsKernel> rows_kernels;
};

struct Input {
  std::string name;
  bool list = false;
};

struct Attribute {
  std::string name;
  // As PD_BUILD_OP spells it.
  std::string type;
  // As the OpMaker does.
  std::string fluid_name;
};

struct Operator {
  // Unlike any other in the process, Paddle's own included.
  std::string name;
  std::vector<Input> inputs;
  std::vector<Attribute> attributes;
  std::vector<std::string> outputs;
  Step forward;
  // No name if it has none.
  Step gradient;
  // Set if the original has a gradient that the package lacks: why.
  std::string missing_gradient;
};

}  // namespace wrapper
