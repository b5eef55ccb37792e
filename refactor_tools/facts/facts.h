// What parsing one file finds out, as plain data. A parse worker writes it, and
// the planner merges it over all files without ever seeing an AST.
#pragma once

#include <algorithm>
#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "facts/edits.h"
#include "facts/operator_facts.h"
#include "facts/use_facts.h"

namespace fluid2phi {

// The values of the attributes that a functor lists, in its order.
inline constexpr char kListedAttributes[] = "@listed";
// After an input's name: the tensor itself, which only a run can give
// InferShape.
inline constexpr char kDataSuffix[] = "@DATA";
// The device context of a helper that nothing tells a more exact one.
inline constexpr char kAnyContext[] = "phi::DeviceContext";

// One use of an ExecutionContext or InferShapeContext, or of a local variable
// that merely names what such a use gave.
struct Site {
  enum class Kind {
    kAliasDeclaration,  // `text` is the variable's name.
    kDeviceContext,     // With a hole: the type that a helper must cast to.
    kStoredContext,     // The context as the argument of a constructor.
    kPlace,
    kTemporary,  // Holes: the element type, the shape and the device context.
    kPointer,    // const Tensor* or Tensor*.
    kArrow,      // An input's pointer with the -> after it.
    kReference,  // const Tensor&.
    kList,
    kListSize,
    kElementType,  // The type that all tensors of a slot share.
    kVariable,     // A Variable*, and a list of them.
    kVariableList,
    kHolds,       // `text` is phi's class.
    kDenseCheck,  // A whole statement that enforces a dense tensor.
    kKind,        // A variable's type as a value, and those of a list.
    kKinds,
    kEntryPresent,  // `text` is the comparison with null; the hole is the
                    // index.
    kSameTensor,    // The two operands of an enforce that compares names.
    kPresent,       // `text` is "all" for HasInputs and HasOutputs.
    kAbsent,
    kPresenceCheck,    // A whole statement that enforces presence.
    kAttribute,        // `text` is its C++ type.
    kListedAttribute,  // `text` is the type of all, `source` names the index.
    kChosenAttribute,  // Holes: the type and the name.
    kCandidate,        // What the one around it may choose. `text` is its type.
    kHasAttribute,
    kIsRuntime,
    kDims,
    kListDims,
    kSetDims,  // These five cover a statement. Holes: dims, or the two indices.
    kSetListDims,
    kShareAllLoD,
    kShareDims,
    kShareLoD,
    kIsVarType,  // `text` is MetaTensor's test, with a leading ! if negated.
    kOpType,
    kString,       // `text` is its value.
    kCall,         // The context as an argument; `text` is the callee's key.
    kCallInMacro,  // The same, where it can only become the device context.
    kConstant,     // A test that a port knows the answer to: `text`.
    kBranch,    // A choice on such a test. The hole is the arm that is taken.
    kLodLevel,  // A statement about LoD levels; `text` is "check" if it has
                // one. With an argument, just a SetLoDLevel call; the hole is
                // its index.
    // These are only in a ValueChoice, or come of folding one.
    kValue,  // `text` is the attribute's type; a hole is another to cast to.
    kFromTensor,  // `text` is "!" if negated.
    kDropped,     // Code of which only the comments stay.
  };
  Range range;
  Kind kind = Kind::kAliasDeclaration;
  Argument argument;
  // The input from which kShareDims and kShareLoD share.
  Argument source;
  std::string text;
  std::vector<Range> holes;
  // Whether it is in an enforce macro, a statement of a block, and one of the
  // function's outermost block.
  bool in_check = false;
  bool in_block = false;
  bool unconditional = false;
  // Whether it takes the slot, or may take it, for SelectedRows; and whether it
  // stands for code that handled tensor arrays.
  bool rows = false;
  bool arrays = false;
  FLUID2PHI_FIELDS(Site, range, kind, argument, source, text, holes, in_check,
                   in_block, unconditional, rows, arrays)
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
  std::string attribute_type;
  std::vector<ValueSource> sources;
  // What takes its place where the value is one Scalar or IntArray.
  std::set<Site> sites;

  bool is_array() const { return attribute_type.back() == '>'; }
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

  // Keeps what holds of another instantiation or parse too.
  void Intersect(const ValueChoices& other) {
    const auto keep_common = [](auto& own, const auto& others) {
      for (auto each = own.begin(); each != own.end();)
        each = others.count(*each) > 0 ? std::next(each) : own.erase(each);
    };
    keep_common(choices, other.choices);
    keep_common(guards, other.guards);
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
  // How its device context's type is spelled when it is a helper.
  std::string context_type;
  std::set<Site> sites;
  // Names that macros use in its body, and declarations of aliases that must
  // stay.
  std::set<std::string> reserved_names;
  std::set<uint32_t> kept_aliases;
  std::set<Mark> problems;
  // A template that the file never instantiates: what is known of it is a
  // guess.
  bool uninstantiated = false;
  // Whether a function without a context has its name.
  bool overloaded = false;
  ValueChoices values;
  // The choices whose sites the planner has put into `sites`, by attribute.
  std::map<Argument, ValueChoice> folded;
  FLUID2PHI_FIELDS(ContextFunction, key, infers_shape, parameter, whole, body,
                   context_type, sites, reserved_names, kept_aliases, problems,
                   uninstantiated, overloaded, values, folded)
};

struct FileFacts {
  std::set<Edit> edits;
  std::set<Mark> marks;
  // By the offset of the context parameter.
  std::map<uint32_t, ContextFunction> functions;
  // What the preprocessor passed over.
  std::vector<Range> skipped;
  // The methods that their class can do without, by what a use of each marks.
  std::map<Range, std::string> methods;
  FLUID2PHI_FIELDS(FileFacts, edits, marks, functions, skipped, methods)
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

// How the entities of chunks that declare no name begin. A macro's name, a
// file's path or an operator's name follows.
inline constexpr char kMacroEntity[] = "#define ";
inline constexpr char kUsingEntity[] = "using in ";
inline constexpr char kIncludesEntity[] = "skipped includes in ";
inline constexpr char kRegistrationEntity[] = "registration of ";
// All code of a unit uses this entity.
inline constexpr char kWholeUnit[] = "*";

// Whether code that was not parsed would need an edit, by the look of a word.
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
    kDefinition,  // Compiled once, for a declaration in a header.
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
  // Those of the port; "" is an unnamed one.
  std::vector<std::string> namespaces;
  std::set<std::string> defines;
  // Code that uses one of these entities may use the chunk without naming it,
  // as std::sort uses a type's operator<.
  std::set<std::string> serves;
  Place place = Place::kInPort;
  Source source = Source::kParsed;
  Start start = Start::kNothing;
  // Whether it gives calls a new candidate, as an overload or a using-directive
  // does.
  bool adds_candidates = false;
  // What it defines with external linkage. The linker keeps one of each.
  std::set<std::string> symbols;
  // Of the macros that it expands and the arms of #if that it takes.
  uint64_t configuration = 0;
  // The lines that put the pragmas around it into force, and those that end
  // them.
  std::string opening_pragmas;
  std::string closing_pragmas;
  // The pragmas under an #if that bear on it, and whether the parse took each.
  std::map<Span, bool> conditional_pragmas;
  FLUID2PHI_FIELDS(Chunk, span, role, namespaces, defines, serves, place,
                   source, start, adds_candidates, symbols, configuration,
                   opening_pragmas, closing_pragmas, conditional_pragmas)
};

// A variable that outlives a call, and through which something can be changed.
struct State {
  Span where;
  std::string name;
  // The top-level entity that holds it, and those whose code may write it.
  std::string entity;
  std::set<std::string> writers;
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
  // Where it shows in the user's files: itself, then the macros and
  // instantiations that led there.
  std::vector<Span> trail;
  // A crash or a limit, so that another try may go better.
  bool gave_up = false;
  // This error, or a later one, is about a part of Paddle that the runtime
  // lacks.
  bool is_beyond_runtime = false;
  FLUID2PHI_FIELDS(ParseError, file, line, column, message, trail, gave_up,
                   is_beyond_runtime)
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
  std::map<std::string, Span> undefined;
  // Those of them that are instantiated for the GPU, which a .cc file cannot
  // define.
  std::set<std::string> undefined_for_gpu;
  std::vector<Problem> notes;
  // The ContentHash of each of the user's files, as it was read.
  std::map<std::string, uint64_t> inputs;
  UseFacts uses;
  Bindings bindings;
  // By the value of their marks.
  std::map<std::string, State> states;
  // Static initialisers that call into a library for its effects.
  std::vector<Problem> library_initialisers;
  // -D and -U for the macros with which the file steers libraries' headers.
  std::vector<std::string> leading_macros;
  // What the compile database gives the file, and why a port cannot follow it.
  std::vector<std::string> flags;
  std::string flag_conflict;
  FLUID2PHI_FIELDS(UnitFacts, source, backend, errors, files, chunks, operators,
                   kernels, undefined, undefined_for_gpu, notes, inputs, uses,
                   bindings, states, library_initialisers, leading_macros,
                   flags, flag_conflict)
};

}  // namespace fluid2phi
