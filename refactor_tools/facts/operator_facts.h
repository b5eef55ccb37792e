// What parsing finds out about an operator and its kernels, as plain data.
#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "base/source_kinds.h"
#include "facts/attribute_type.h"
#include "facts/edits.h"
#include "facts/memory_facts.h"

namespace fluid2phi {

// A slot or an attribute.
struct Argument {
  enum class Kind { kInput, kAttribute, kOutput };
  // What the code wants in place of a declared argument's own value.
  enum class Role {
    kPlain,
    // An input's tensor itself, which InferShape only gets in a run.
    kTensorItself,
    // The values of the attributes that a functor lists, in its order.
    kListedAttributes,
    // The operator's type name, which is passed to helpers like an attribute.
    kOperatorType,
  };
  Kind kind = Kind::kInput;
  std::string name;
  Role role = Role::kPlain;

  // A slot that the code picks by its position in the OpMaker gets this name.
  static std::string NameAt(int64_t position) {
    return "#" + std::to_string(position);
  }
  std::optional<int> position() const {
    StringRef digits = name;
    int value = 0;
    return digits.consume_front("#") && !digits.getAsInteger(10, value)
               ? std::optional(value)
               : std::nullopt;
  }
  // The slot or attribute as the operator declares it.
  Argument Declared() const {
    return {kind, name, role == Role::kTensorItself ? Role::kPlain : role};
  }
  FLUID2PHI_FIELDS(Argument, kind, name, role)
};

// These names make them sort first among a helper's attributes.
inline const Argument kListedAttributes{Argument::Kind::kAttribute, "@listed",
                                        Argument::Role::kListedAttributes};
inline const Argument kOperatorType{Argument::Kind::kAttribute, "@op_type",
                                    Argument::Role::kOperatorType};

struct DeclaredArgument {
  Argument argument;
  bool list = false;
  bool dispensable = false;
  bool extra = false;
  // For an attribute: its C++ type, and its default as ops.yaml spells it.
  AttributeType type;
  bool has_default = false;
  std::string default_value;
  // For a grad maker's slot: the forward slot, and whether this is its
  // gradient.
  Argument origin;
  bool is_gradient = false;
  // The OpMaker's text, if it is a constant.
  std::string comment;
  FLUID2PHI_FIELDS(DeclaredArgument, argument, list, dispensable, extra, type,
                   has_default, default_value, origin, is_gradient, comment)
};

// An operator that a grad maker makes.
struct GradientFacts {
  std::string type;
  std::vector<DeclaredArgument> slots;
  // The attributes that are not simply copied from the forward operator.
  std::set<std::string> computed_attributes;
  // Whether `slots` tell all that the maker does with the slots.
  bool only_passes_on = true;
  FLUID2PHI_FIELDS(GradientFacts, type, slots, computed_attributes,
                   only_passes_on)
};

// Where an operator takes its kernel's element type from.
struct KernelTypeFacts {
  // In order of priority: a later source is used if an earlier one is absent.
  enum class Source { kAttribute, kInput, kAllInputs, kConstant };
  Source source = Source::kAllInputs;
  // The input, the attribute, or phi's enumerator.
  std::string name;
  FLUID2PHI_FIELDS(KernelTypeFacts, source, name)
};

// Whether a type is taken as it is, or its real or complex counterpart is. The
// names are those of phi's ToReal and ToComplex.
enum class Conversion { kNone, kReal, kComplex };
FLUID2PHI_NAMES(Conversion, "", "Real", "Complex")

struct KernelSelection {
  // The first source that is present decides. A negative attribute counts as
  // absent.
  std::vector<KernelTypeFacts> choices = {KernelTypeFacts()};

  Conversion conversion = Conversion::kNone;
  // Whether a list tells its type by the first entry that has elements.
  bool skips_empty = false;
  // A second input. If it or the choice is complex, the kernel takes the
  // complex type that holds both.
  std::string promoted_by;
  FLUID2PHI_FIELDS(KernelSelection, choices, conversion, skips_empty,
                   promoted_by)
};

// A condition that an OpMaker puts on an attribute, or a default that it
// computes.
struct AttributeRule {
  enum class Kind {
    kDefault,
    kCustomChecker,
    kInEnum,
    kGreaterThan,
    kEqualGreaterThan
  };
  Kind kind = Kind::kDefault;
  std::string attribute;
  // The call's argument. If it is a constant, also its value in C++.
  Span expression;
  std::string constant;
  // The statements that give the variables in the argument their values.
  std::vector<Span> preparation;
  FLUID2PHI_FIELDS(AttributeRule, kind, attribute, expression, constant,
                   preparation)
};

// GetExpectedKernelType, or a method that it calls, where that may throw.
struct SelectionCheck {
  // Its context parameter.
  Span context;
  // These edits cut the body down to the checks and the statements that they
  // need.
  std::vector<Edit> cuts;
  FLUID2PHI_FIELDS(SelectionCheck, context, cuts)
};

// What fluid's operator class does before InferShape. The bridge goes on
// calling it, and a package must have it ported.
struct OperatorChecks {
  std::vector<AttributeRule> attribute_rules;
  std::vector<SelectionCheck> selection;
  // Why a package cannot have these checks, and the notes for a port without
  // them.
  std::vector<Problem> problems;
  std::vector<Problem> notes;
  FLUID2PHI_FIELDS(OperatorChecks, attribute_rules, selection, problems, notes)
};

// A class whose method a ported function may call.
struct EntryClass {
  // The class in terms of T and Context, and what that text needs. It is empty
  // if a port cannot spell one of its template arguments.
  std::string spelling;
  Annotations annotations;
  // ".Compute", ".InferShape", or nothing for a functor.
  std::string method;
  // That method's context parameter.
  Span context;
  bool is_functor() const { return method.empty(); }
  FLUID2PHI_FIELDS(EntryClass, spelling, annotations, method, context)
};

inline constexpr char kAnyOtherInput[] = "";

struct OperatorFacts {
  std::string name;
  Span where;
  // The body of Make(), and the context parameter of InferShape.
  Span maker;
  Span infer_shape;
  std::vector<DeclaredArgument> arguments;
  std::vector<GradientFacts> gradients;
  // The pairs that run in place: for each input, its output.
  std::map<std::string, std::string> inplace;
  KernelSelection kernel_type;
  // By input, or for kAnyOtherInput: whether fluid never moves or casts it.
  std::map<std::string, bool> stays_on_device;
  // Whether fluid casts all inputs to the type of a complex kernel.
  bool casts_to_complex = false;
  // The class with InferShape, and the names that mean something only inside
  // it.
  EntryClass shape_class;
  std::set<std::string> class_names;
  // What stops the port, and what its owner should know.
  std::vector<Problem> problems;
  std::vector<Problem> notes;
  // The text of AddComment.
  std::string comment;
  // Whether it has a grad maker, understood or not, that makes anything.
  bool has_gradient = false;
  // The operators that it names for that, as far as they are constants.
  std::set<std::string> made_types;
  // Whether `arguments` has all that the OpMaker declares.
  bool is_schema_known = true;
  // Whether it has a RunImpl of its own, in place of kernels.
  bool runs_itself = false;
  OperatorChecks checks;
  // What InferShape does with the slots.
  MemoryFacts memory;

  bool LeavesOnDevice(const std::string& input) const {
    auto found = stays_on_device.find(input);
    if (found == stays_on_device.end())
      found = stays_on_device.find(kAnyOtherInput);
    return found != stays_on_device.end() && found->second;
  }
  FLUID2PHI_FIELDS(OperatorFacts, name, where, maker, infer_shape, arguments,
                   gradients, inplace, kernel_type, stays_on_device,
                   casts_to_complex, shape_class, class_names, problems, notes,
                   comment, has_gradient, made_types, is_schema_known,
                   runs_itself, checks, memory)
};

// By its name as a dtype, or in C++.
inline bool IsHalfType(StringRef type) { return type.ends_with("float16"); }

// The element types as which a kernel reads or allocates a slot.
struct SlotType {
  enum class Kind {
    kKernelType,
    kRealOfKernelType,
    kFixed,
    // float32 where the kernel's type has 16 bits, as for sums and statistics.
    kWidenedKernelType,
    kLikeInput,
    // With the case "negative" for an attribute that names no type.
    kLikeAttribute,
    // The attribute's, unless that is negative.
    kAttributeOrKernelType,
    // The case of the kernel's type, or that type if it has none. With a name,
    // it only holds if the kernel's type is taken from that argument.
    kByKernelType,
    // The case "true" or "false", by an attribute.
    kByFlag,
    kVarious
  };
  Kind kind = Kind::kKernelType;
  // phi's names of the fixed types, or the input, or the attribute.
  std::set<std::string> names;
  // phi's names of the types to choose from.
  std::map<std::string, std::string> cases;
  FLUID2PHI_FIELDS(SlotType, kind, names, cases)
};
// As NAME_types.yaml has them, which never holds kVarious.
FLUID2PHI_NAMES(SlotType::Kind, "kernel", "real-of-kernel", "fixed",
                "widened-kernel", "like-input", "like-attribute",
                "attribute-or-kernel", "by-kernel", "by-flag")

struct KernelFacts {
  std::string op;
  Backend backend = Backend::kCpu;
  Span where;
  // The registered element types, as the port spells them.
  std::vector<std::string> element_types;
  // The context parameter of Compute, and the kernel class.
  Span compute;
  Span declaration;
  // One for all element types, or else one for each.
  std::vector<EntryClass> classes;
  // What kListedAttributes stands for.
  std::vector<std::string> listed_attributes;
  // If Compute is all that the class has, its body can be the kernel function:
  // with these template parameters renamed, and the others declared as here.
  bool only_compute = false;
  std::map<std::string, std::string> renamed_parameters;
  std::map<std::string, std::string> bound_parameters;
  Annotations binding_annotations;
  std::map<Argument, SlotType> slot_types;
  // Whether every run of it ends in an error, as that of a CPU kernel which
  // only says that the operator needs a GPU.
  bool only_throws = false;
  MemoryFacts memory;
  // Whether all tensors that could not be traced to a slot get the kernel's
  // type.
  bool allocates_own_type = false;
  std::vector<Problem> problems;
  FLUID2PHI_FIELDS(KernelFacts, op, backend, where, element_types, compute,
                   declaration, classes, listed_attributes, allocates_own_type,
                   only_compute, renamed_parameters, bound_parameters,
                   binding_annotations, slot_types, only_throws, memory,
                   problems)
};

}  // namespace fluid2phi
