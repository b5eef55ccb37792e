// An operator's parameters in phi: inputs, then attributes, then outputs.
#pragma once

#include <string>
#include <vector>

#include "port/plan/needs.h"

namespace fluid2phi {

struct Parameter {
  Argument argument;
  std::string name;
  bool list = false;
  // Whether the port copes with its absence.
  bool nullable = false;
  // Whether the operator is meant to run without it, so that a check must try.
  bool optional = false;
  // An attribute's type.
  AttributeType type;
  bool has_default = false;
  std::string default_value;
  TensorClass tensor_class = TensorClass::kDense;
  // If the kernel rejected SelectedRows, whose values the bridge would lend it:
  // what makes the error, in the namespace common.
  std::string dense_error;
  // For a Scalar or an IntArray, where its value comes from.
  const ValueChoice* choice = nullptr;

  bool must_be_dense() const { return !dense_error.empty(); }
  bool is_input() const { return argument.kind == Argument::Kind::kInput; }
  bool is_attribute() const {
    return argument.kind == Argument::Kind::kAttribute;
  }
  bool is_output() const { return argument.kind == Argument::Kind::kOutput; }
  bool is_data() const {
    return argument.role == Argument::Role::kTensorItself;
  }
};

// It has no name yet.
Parameter FromOpMaker(const DeclaredArgument& declared);

struct Signature {
  std::vector<Parameter> parameters;
  // The first of these that is present gives the kernel's type, or else the
  // constant does.
  std::vector<Argument> type_sources;
  std::string constant_type;
  // The input that makes the kernel complex if it is, or one without a name.
  Argument promoted_by;
  // The inputs that only fill a Scalar or an IntArray.
  std::vector<Parameter> value_tensors;

  // The first source; no name if there is none.
  Argument data_type() const {
    return type_sources.empty() ? Argument() : type_sources.front();
  }
  std::vector<Parameter> OfKind(Argument::Kind kind) const;
  // Also by position. Null if there is no such parameter.
  const Parameter* Find(const Argument& argument) const;
};

struct Forward {
  const OperatorFacts* op = nullptr;
  const Signature* signature = nullptr;
  const GradientFacts* gradient = nullptr;
};

// From the OpMaker, or the forward operator's grad maker, or else from what the
// bodies need. `forward.op` is null for an operator that is no one's gradient.
Signature DeriveSignature(const OperatorFacts& op, const Forward& forward,
                          const std::vector<Needs>& bodies,
                          std::vector<Problem>* problems);

// A kernel of its own, for when some slots hold SelectedRows.
struct SparseVariant {
  // After the operator's name.
  std::string suffix;
  Signature signature;
};
// One for each such set of slots, the largest first. `signature` is left with
// dense tensors in them.
std::vector<SparseVariant> SplitOffSparse(const OperatorFacts& op,
                                          Signature* signature,
                                          std::vector<Problem>* problems);

// "const phi::DenseTensor& x" and so on. A helper takes single inputs by
// pointer.
enum class Flavour { kKernel, kKernelHelper, kInferMeta };
// Adds to `includes` what the declaration needs, beyond the header of the
// tensor.
std::string Declare(const Parameter& parameter, Flavour flavour,
                    std::set<std::string>* includes = nullptr);

}  // namespace fluid2phi
