// What parsing one file finds out, as plain data. A parse worker writes it, and
// the planner merges it over all files without ever seeing an AST.
#pragma once

#include <algorithm>
#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "facts/declared_name.h"
#include "facts/edits.h"
#include "facts/old_api_use.h"
#include "facts/operator_facts.h"
#include "facts/use_facts.h"
#include "llvm/ADT/SetOperations.h"

namespace fluid2phi {

// The class of the tensor in a slot. For either, a port has a phi::TensorBase.
enum class TensorClass { kDense, kRows, kEither };
FLUID2PHI_NAMES(TensorClass, "phi::DenseTensor", "phi::SelectedRows",
                "phi::TensorBase")

// The type of the device context that a helper takes in a port.
struct ContextType {
  // kAny is the base class, for a helper whose device is not known.
  enum class Kind { kAny, kCpu, kGpu, kTemplateParameter };
  Kind kind = Kind::kAny;
  std::string spelling = "phi::DeviceContext";

  static ContextType Of(Backend backend) {
    return backend == Backend::kCpu
               ? ContextType{Kind::kCpu, "phi::CPUContext"}
               : ContextType{Kind::kGpu, "phi::GPUContext"};
  }
  FLUID2PHI_FIELDS(ContextType, kind, spelling)
};

// One use of an ExecutionContext or InferShapeContext, or of a local variable
// that merely names what such a use gave.
struct Site {
  // The comments say what the code asks for, and which members tell more.
  enum class Kind {
    kAliasDeclaration,  // It declares the variable `text`, which a port drops.
    kDeviceContext,     // A hole, or else `text`, may give its type.
    kStoredContext,  // The declaration of the member that stores the context.
    kStoring,        // That member's entry in a constructor's list.
    kAddress,        // A pointer to the context, which the code keeps.
    kPlace,
    kTemporary,  // Holes: the element type, the shape and the device context.
    kScratch,    // A new variable of the scope, of the class `tested`.
    kScratchOwner,  // The place that declares what owns those.
    kPointer,       // const Tensor* or Tensor*.
    kArrow,         // An input's pointer with the -> after it.
    kReference,     // const Tensor&.
    kList,
    kListSize,
    kListEmpty,
    kElementType,  // The type that all tensors of a slot share.
    kVariable,     // A Variable*.
    kVariableList,
    kHolds,         // Whether the variable holds `tested`.
    kDenseCheck,    // A whole statement that enforces a dense tensor; `text`
                    // makes its error.
    kKind,          // A variable's type as a value, such as LOD_TENSOR.
    kKinds,         // Those of a list.
    kEntryPresent,  // Whether a list has the entry that the hole indexes.
    kSameTensor,    // The two operands of an enforce that compares names.
    kPresent,
    kAbsent,
    kPresenceCheck,  // A whole statement that enforces presence.
    kAttribute,  // It is read as `type`. A `text` stands in if it is absent.
    kListedAttribute,  // An entry of kListedAttributes; `text` is its index.
    kChosenAttribute,  // One with a computed name. Holes: type and name.
    kCandidate,        // An attribute that the kChosenAttribute here may name.
    kHasAttribute,
    kIsRuntime,
    kDims,
    kListDims,
    kSetDims,  // These five cover a statement. Holes: dims, or the two indices.
    kSetListDims,
    kShareAllLoD,
    kShareDims,
    kShareLoD,
    kIsVarType,  // Whether InferShape's variable is of the class `tested`.
    kOpType,
    kString,       // `text` is its value.
    kCall,         // The context as an argument; `text` is the callee's key.
    kCallInMacro,  // The same in a macro of another file, where it can only
                   // become the device context.
    kCapture,      // A lambda captures the context by reference.
    kConstant,     // A test that is true in every port, unless `negated`.
    kBranch,    // A choice on such a test. The hole is the arm that is taken.
    kLodLevel,  // A statement about LoD levels. With an argument, it is one
                // call of SetLoDLevel, and the hole is the index.
    // The rest come from a ValueChoice.
    kValue,       // The Scalar or IntArray as `type`, or as the type in a hole.
    kFromTensor,  // Whether a tensor gave that value.
    kDropped,     // Code of which only the comments stay.
  };
  // In its function's body, or in the definition of a macro of the same file.
  Range range;
  Kind kind = Kind::kAliasDeclaration;
  Argument argument;
  // The input from which kShareDims and kShareLoD share.
  Argument source;
  std::string text;
  std::vector<Range> holes;
  AttributeType type;
  TensorClass tested = TensorClass::kDense;
  // Whether a test asks for the opposite.
  bool negated = false;
  // Whether kPresent asks about all entries of a list, as HasInputs does.
  bool whole_list = false;
  // Whether it is in an enforce macro, a statement of a block, and one of the
  // function's outermost block.
  bool in_check = false;
  bool in_block = false;
  bool unconditional = false;
  // Whether a shape statement is an operand, or is returned.
  bool in_expression = false;
  // Whether it takes, or may take, the slot for SelectedRows; and whether it
  // replaces code that handled tensor arrays.
  bool rows = false;
  bool arrays = false;
  // For kLodLevel: whether it checks a level, and whether the function has
  // called IsRuntime before.
  bool checks_level = false;
  bool after_runtime_test = false;
  // The expression that picks the slot among a few. Each of those has a site
  // with this range, whose `text` is the value that picks it.
  Range chooser;

  bool is_shape_statement() const {
    return kind >= Kind::kSetDims && kind <= Kind::kShareLoD;
  }
  FLUID2PHI_FIELDS(Site, range, kind, argument, source, text, holes, type,
                   tested, negated, whole_list, in_check, in_block,
                   unconditional, in_expression, rows, arrays, checks_level,
                   after_runtime_test, chooser)
};

struct ValueSource {
  Argument slot;
  bool list = false;
  FLUID2PHI_FIELDS(ValueSource, slot, list)
};

// Code that takes a value from the first of `sources` that is there, and else
// from the attribute.
struct ValueChoice {
  Argument attribute;
  AttributeType attribute_type;
  std::vector<ValueSource> sources;
  // The sites that replace this code when the value becomes one Scalar or
  // IntArray.
  std::set<Site> sites;

  bool is_array() const { return attribute_type.is_list(); }
  FLUID2PHI_FIELDS(ValueChoice, attribute, attribute_type, sources, sites)
};

// Code whose result only counts if the slot is absent.
struct Guard {
  Range range;
  Argument slot;
  FLUID2PHI_FIELDS(Guard, range, slot)
};

struct ValueChoices {
  std::set<ValueChoice> choices;
  std::set<Guard> guards;

  // Keeps only what is also true of `other`, another instantiation or parse.
  void Intersect(const ValueChoices& other) {
    llvm::set_intersect(choices, other.choices);
    llvm::set_intersect(guards, other.guards);
  }
  FLUID2PHI_FIELDS(ValueChoices, choices, guards)
};

// A declaration or definition of a function that takes a context, or a method
// of a class that stores one; `parameter` is then empty.
struct ContextFunction {
  // Shared by its declarations, overloads, specialisations and overriders.
  std::string key;
  bool infers_shape = false;
  Range parameter;
  Range whole;
  Range body;

  ContextType context_type;
  std::set<Site> sites;
  // Names that macros use in its body, and declarations of aliases that must
  // stay.
  std::set<std::string> reserved_names;
  std::set<uint32_t> kept_aliases;
  std::set<std::pair<uint32_t, Refusal>> problems;
  // A template that the file never instantiates: what is known of it is a
  // guess.
  bool uninstantiated = false;
  // Whether it uses or stores a context in a member, so that the class keeps
  // what it reads.
  bool is_stored = false;
  // Whether a function without a context has its name.
  bool overloaded = false;
  // The top-level declaration that holds it, which is its class for a method.
  Entity owner;
  ValueChoices values;
  // By attribute, the choices that the planner has replaced by a Scalar or
  // IntArray.
  std::map<Argument, ValueChoice> folded;
  FLUID2PHI_FIELDS(ContextFunction, key, infers_shape, parameter, whole, body,
                   context_type, sites, reserved_names, kept_aliases, problems,
                   uninstantiated, is_stored, overloaded, owner, values)
};

struct FileFacts {
  std::set<Edit> edits;
  // Each with the offset of its text.
  std::set<std::pair<uint32_t, Annotation>> annotations;
  // By the offset of the context parameter.
  std::map<uint32_t, ContextFunction> functions;
  // What the preprocessor passed over.
  std::vector<Range> skipped;
  // The methods that can be left out of their class.
  std::map<Range, Entity> methods;

  auto AnnotationsIn(Range range) const {
    return llvm::make_range(annotations.lower_bound({range.begin, {}}),
                            annotations.lower_bound({range.end, {}}));
  }
  FLUID2PHI_FIELDS(FileFacts, edits, annotations, functions, skipped, methods)
};

// `parses` holds the ranges that each parse of a file skipped.
inline bool AnyParseSaw(const std::set<std::vector<Range>>& parses,
                        Range range) {
  return std::any_of(
      parses.begin(), parses.end(), [range](const std::vector<Range>& skipped) {
        return std::none_of(
            skipped.begin(), skipped.end(),
            [range](Range each) { return each.Contains(range); });
      });
}

// Guesses from one word whether code that was not parsed would need an edit.
inline bool SpellsFluid(std::string_view word) {
  static const std::set<std::string_view> words = {
      "framework", "platform",  "memory", "paddle",      "plat",
      "Tensor",    "LoDTensor", "DDim",   "mutable_data"};
  return words.count(word) > 0;
}

// A top-level declaration or macro definition: the unit in which helpers are
// carried into a port.
struct Chunk {
  enum class Role {
    kShared,      // In a header, or a template that each user must see.
    kLocal,       // Known to its source file alone.
    kDefinition,  // Compiled once, for a declaration in another file.
    kUnneeded,    // It instantiates a local template, for other files alone.
  };
  enum class Place {
    kInPort,
    kOutside,  // It extends a library, and so stays in that one's namespace.
    kLeading,  // A macro that libraries' headers test, and so precedes them.
  };
  enum class Source {
    kParsed,
    // These two are in an arm of an #if that the parse skipped, and are known
    // by their text alone. Only plain C++ without state can be copied as it is.
    kSkippedPlain,
    kSkippedOther,
  };
  // What it does when the program starts.
  enum class Start {
    kNothing,
    kInitialiser,        // It runs code of the user's.
    kMemberInitialiser,  // So does a static member, maybe once per instance.
    kRegistration,       // It registers with the framework.
  };
  Span span;
  Role role = Role::kShared;
  // Its namespaces in the port; "" is an unnamed one.
  std::vector<std::string> namespaces;
  std::set<Entity> defines;
  // Code that uses one of these entities may use the chunk without naming it,
  // as std::sort uses a type's operator<.
  std::set<Entity> serves;
  Place place = Place::kInPort;
  Source source = Source::kParsed;
  Start start = Start::kNothing;
  // Whether it gives calls a new candidate, as an overload or a using-directive
  // does.
  bool adds_candidates = false;
  // Whether it is of a function that no header declares, and that another file
  // could call through a prototype of its own.
  bool is_linkable = false;
  // What it defines with external linkage. The linker keeps one of each.
  std::set<std::string> symbols;
  // A hash of the macros that it expands and the arms of #if that it takes.
  uint64_t configuration = 0;
  // The lines that put the pragmas around it into force, and those that end
  // them.
  std::string opening_pragmas;
  std::string closing_pragmas;
  // The pragmas under an #if that bear on it, and whether the parse took each.
  std::map<Span, bool> conditional_pragmas;
  FLUID2PHI_FIELDS(Chunk, span, role, namespaces, defines, serves, place,
                   source, start, adds_candidates, is_linkable, symbols,
                   configuration, opening_pragmas, closing_pragmas,
                   conditional_pragmas)
};

// A mutable variable that outlives a call, or a pointer to something mutable.
struct State {
  Span where;
  std::string name;
  // The top-level entity that holds it, and those whose code may write it.
  Entity entity;
  std::set<Entity> writers;
  // The name by which other files could write it. Empty if there is none.
  std::string exposed_as;
  // Whether it may change once the program's static initialisers have run.
  bool changes = false;
  FLUID2PHI_FIELDS(State, where, name, entity, writers, exposed_as, changes)
};

struct ParseError {
  std::string file;
  uint32_t line = 0;
  uint32_t column = 0;
  std::string message;
  // Its locations in the user's files: the error itself, then the macros and
  // instantiations that led to it.
  std::vector<Span> trail;
  enum class Kind {
    kOther,
    // A name or a definition is missing, as it would be without its header.
    kUndeclared,
    // Two declarations of one name collide.
    kCollision,
    // These two g++ accepts: std::sqrt and its kin in a constexpr, and
    // `float sums[n] = {0}`.
    kNotConstant,
    kInitialisedVariableArray,
    // The parser crashed or passed a limit, so another try may go better.
    kGaveUp,
  };
  Kind kind = Kind::kOther;
  // The header that was not found, or else the name at which the error is.
  std::string subject;
  // If `Status<ncclResult_t>` lacks a member, this is `ncclResult_t`.
  std::string scope_argument;
  bool lacks_header = false;

  // The runtime has these for a Vector, and not for a level of a LoD variable.
  bool IsDeviceDataOfLod() const {
    return subject == "CUDAData" || subject == "CUDAMutableData";
  }
  bool gave_up() const { return kind == Kind::kGaveUp; }
  FLUID2PHI_FIELDS(ParseError, file, line, column, message, trail, kind,
                   subject, scope_argument, lacks_header)
};

// One source file, parsed for one backend.
struct UnitFacts {
  std::string source;
  Backend backend = Backend::kCpu;
  std::vector<ParseError> errors;
  std::map<std::string, FileFacts> files;
  // In the order in which the compiler meets them.
  std::vector<Chunk> chunks;
  std::vector<OperatorFacts> operators;
  std::vector<KernelFacts> kernels;
  // Entities that are used here and defined elsewhere, with their declarations.
  std::map<Entity, Span> undefined;
  // Those of them that are instantiated for the GPU, which a .cc file cannot
  // define.
  std::set<Entity> undefined_for_gpu;
  std::vector<Problem> notes;
  // The ContentHash of each of the user's files, as it was read.
  std::map<std::string, uint64_t> inputs;
  UseFacts uses;
  Bindings bindings;
  std::vector<OldApiUse> old_api_uses;
  std::map<std::string, DeclaredName> names;
  // By the key of their DeclaresState.
  std::map<std::string, State> states;
  // Static initialisers that call into a library for its effects.
  std::vector<Problem> library_initialisers;
  // -D and -U for the macros with which the file steers libraries' headers.
  std::vector<std::string> leading_macros;
  // What the compile database gives the file, and why a port cannot follow it.
  std::vector<std::string> flags;
  std::string flag_conflict;
  // The switch of Paddle's build that it was parsed with, if any.
  std::string paddle_switch;
  FLUID2PHI_FIELDS(UnitFacts, source, backend, errors, files, chunks, operators,
                   kernels, undefined, undefined_for_gpu, notes, inputs, uses,
                   bindings, old_api_uses, names, states, library_initialisers,
                   leading_macros, flags, flag_conflict, paddle_switch)
};

}  // namespace fluid2phi
