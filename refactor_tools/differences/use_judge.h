// The state of one walk for unsafe_uses.h, which the rules for each kind of use
// share.
#pragma once

#include "differences/new_tensors.h"
#include "differences/unsafe_uses.h"
#include "syntax/cursor.h"
#include "syntax/invocation.h"
#include "syntax/spelled_names.h"

namespace fluid2phi {

class UseJudge : public Cursor {
 public:
  UseJudge(const Rules& rules, Unit* parsed)
      : Cursor(parsed), types(rules, parsed), new_tensors(parsed) {}

  DifferingTypes types;
  NewTensors new_tensors;

  std::vector<UnsafeUse> unsafe_uses;
  // Default constructions that were judged with their variable or member.
  llvm::DenseSet<const clang::Expr*> judged;
  // For each assignment's location, the tensor classes that were assigned to.
  std::map<clang::SourceLocation, std::set<Differing>> assigned;

  // The result is valid until the next one is added.
  UnsafeUse& Add(const clang::Expr& subject, const NestedType& nested,
                 std::string reason,
                 UnsafeUse::Concerns concerns = UnsafeUse::Concerns::kBoth);
  UnsafeUse& Add(const clang::Decl& subject, const NestedType& nested,
                 std::string reason,
                 UnsafeUse::Concerns concerns = UnsafeUse::Concerns::kBoth);

  // Whether the current value goes nowhere but into an error or a log.
  bool IsInMessage();
  // The type itself as a NestedType. Its kind is kNone if it is the same in
  // phi.
  NestedType AsNested(clang::QualType type);
};

// enum_uses.cc. The first looks at what a statement does with its operands.
void JudgeEnumOperands(const clang::Stmt& statement, UseJudge* judge);
void JudgeEnumArguments(const Invocation& call, UseJudge* judge);
void JudgeEnumStorage(const clang::ValueDecl& declaration, UseJudge* judge);

// default_values.cc.
void JudgeDefaultIn(const clang::Decl& declaration, UseJudge* judge);
void JudgeDefaultIn(const clang::Stmt& statement, UseJudge* judge);
// For a call of the library that may make elements of its own.
void JudgeDefaultElements(const Invocation& call, UseJudge* judge);

// tensor_uses.cc.
void JudgeTensorCall(const Invocation& call, UseJudge* judge);
void JudgeTensorCast(const clang::CastExpr& conversion, UseJudge* judge);
// Whether a template can tell Tensor from LoDTensor.
void JudgeTensorTemplate(const clang::Decl& declaration, UseJudge* judge);
void JudgeTensorTrait(const clang::DeclRefExpr& trait, UseJudge* judge);
// Whether it is, or points to, a Tensor that is known to be no LoDTensor.
bool IsOwnedTensor(const clang::Expr& expression, UseJudge* judge);

// library_calls.cc: a call of a template that is neither the user's nor
// Paddle's.
void JudgeLibraryCall(const Invocation& call, UseJudge* judge);
// Null unless the function is a member of one of safe::kHolders.
const clang::CXXRecordDecl* HolderOf(const clang::FunctionDecl& callee);

}  // namespace fluid2phi
