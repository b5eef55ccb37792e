// What memory_flow.cc and memory_calls.cc share: the state of one walk.
#pragma once

#include "port/analysis/store_log.h"
#include "syntax/ast_queries.h"
#include "syntax/unit.h"

namespace fluid2phi {

// What is known of an expression's value.
struct Traced {
  // The slot whose name, variable, tensor, view or memory it is.
  std::optional<Argument> slot;
  // For a pointer or an element: its position in that memory, and the elements
  // that the position depends on.
  Position position = 0;
  Elements index;
  bool is_element = false;
  // For a number or an Eigen expression: the elements it was computed from.
  Elements made_of;
  // For a shape: the input whose shape it is.
  std::string dims_of;
  // For a condition: it equals `if_same` exactly when each pair is one tensor.
  std::vector<SamenessCheck> pairs;
  bool if_same = true;

  bool IsOf(Argument::Kind kind) const { return slot && slot->kind == kind; }
};

inline Traced ComputedFrom(Elements elements) {
  Traced result;
  result.made_of = std::move(elements);
  return result;
}

class MemoryFollower {
 public:
  MemoryFollower(const clang::CXXRecordDecl& record, Unit* unit)
      : record_(record), unit_(*unit) {}

  MemoryFacts Follow(const clang::FunctionDecl& function) {
    Enter(function, {});
    log_.Conclude(&facts_);
    return std::move(facts_);
  }

 private:
  static constexpr auto kInput = Argument::Kind::kInput;
  static constexpr auto kOutput = Argument::Kind::kOutput;

  struct Activation {
    const clang::FunctionDecl* function;
    Constants constants;
    Traced result;
  };

  // Statements and expressions, in memory_flow.cc.

  Traced Enter(const clang::FunctionDecl& function,
               std::vector<Traced> arguments);
  void Walk(const clang::Stmt* statement);
  void WalkChildren(const clang::Stmt& statement);
  void WalkChoice(const clang::IfStmt& choice);
  // Evaluates without recording a read, as the result may be assigned to.
  Traced Evaluate(const clang::Expr* expression);
  // A variable, or a member: all objects of a class count as one.
  static const clang::Decl* NamedBy(const clang::Expr* expression);
  Traced Load(const clang::Expr* expression);
  Traced Read(Traced place, const clang::Expr& at);
  // As a variable or a parameter of that type gets it.
  Traced Passed(const clang::Expr* expression, clang::QualType type);
  static Traced ElementOf(Traced pointer);
  // The sum of its terms, so that `(p + a)[b]` is `p[b + a]`.
  Position PositionOf(const clang::Expr* index) const;
  Traced Moved(Traced pointer, const clang::Expr* offset);
  Traced EvaluateUnary(const clang::UnaryOperator& unary);
  Traced EvaluateBinary(const clang::BinaryOperator& binary);
  Traced Compare(const clang::Expr* left, const clang::Expr* right,
                 bool is_equal);
  std::optional<int64_t> ConstantIn(const clang::Expr* expression) const;
  Traced EvaluateChoice(const clang::ConditionalOperator& choice);
  Traced Update(const clang::Expr* target, const clang::Expr* source,
                bool reads_target, const clang::Expr& whole);
  void Store(const Traced& place, const Traced& value, const clang::Expr& at);
  void Assign(const clang::Decl* variable, Traced value);
  // Merges the two values, since the assignment may be in a branch that is not
  // taken.
  void Overwrite(Traced* old, Traced value);
  // For memory that goes where it cannot be followed.
  void Escape(const Traced& value);
  Span SpanOf(const clang::Stmt& statement);

  // Calls, in memory_calls.cc.

  const clang::FunctionDecl* UsersDefinitionOf(
      const clang::FunctionDecl* callee);
  std::vector<Traced> Arguments(const clang::FunctionDecl& callee,
                                ArrayRef<const clang::Expr*> arguments);
  Traced Construct(const clang::CXXConstructExpr& made);
  static bool IsTransparent(const Call& call);
  Traced EvaluateCall(const Call& call);
  Traced CallUsers(const Call& call, const clang::FunctionDecl& definition);
  bool MayHoldSlot(const clang::CXXRecordDecl& record) const;
  // The class of a functor or a lambda that may hold a slot, or null.
  const clang::CXXRecordDecl* HolderIn(const clang::Expr* argument) const;
  Traced CallContext(const Call& call);
  // Of a class of the runtime, of Eigen or of the standard library.
  Traced CallMember(const Call& call, const clang::FunctionDecl& callee);
  Traced CallTensor(const Call& call, Traced tensor);
  Traced CallEigen(const Call& call, Traced view);
  Traced AssignObject(const Call& call, bool reads_target);
  // A function whose body is not the user's, or is in another file.
  Traced CallOpaque(const clang::FunctionDecl& callee,
                    ArrayRef<const clang::Expr*> arguments,
                    clang::QualType result);
  // Follows the functor's call operators, as ForRange or VisitDataType would
  // call them.
  void Run(const clang::CXXRecordDecl& functor);

  const clang::CXXRecordDecl& record_;
  Unit& unit_;
  MemoryFacts facts_;
  StoreLog log_;
  std::map<const clang::Decl*, Traced> known_;
  // The user's classes whose constructor was given a slot.
  llvm::DenseSet<const clang::CXXRecordDecl*> holders_;
  std::map<std::string, bool> is_allocated_;
  std::vector<Activation*> stack_;
  int calls_ = 0;
  int open_branches_ = 0;
  int open_choices_of_value_ = 0;
  bool has_returned_ = false;
};

}  // namespace fluid2phi
