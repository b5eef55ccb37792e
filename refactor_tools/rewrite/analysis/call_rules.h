// The rules that reshape a call.
#pragma once

#include "rewrite/analysis/name_uses.h"
#include "rewrite/analysis/value_flow.h"

namespace fluid2phi {

// A call whose callee falls under a rule.
struct RuledCall {
  Call call;
  WrittenName name;
  const Rule* rule = nullptr;
};
std::optional<RuledCall> FindRuledCall(const clang::CallExpr& expression,
                                       UseFinder* finder);

// Records the use. Returns whether the rule has also followed the values that
// pass through the call.
bool ApplyCallRule(const RuledCall& ruled, Id* use, UseFinder* finder);

// "framework::", with as much before it as the current code needs.
std::string FrameworkQualifier(clang::SourceLocation at,
                               const UseFinder& finder);

// mutable_data becomes Resize and Alloc.
Id RewriteAllocation(const RuledCall& ruled, UseFinder* finder);
// Alloc throws for the layout kAnyLayout. If this call of set_layout may give
// that, the allocations of its file stay.
void GuardAllocationsAfter(const Invocation& set_layout, UseFinder* finder);

// A function of the user's that does what the shared GetValue does.
bool IsCopyOfGetValue(const clang::NamedDecl& declaration, UseFinder* finder);
Id RewriteGetValue(const WrittenName& name, const Rule& rule,
                   UseFinder* finder);
void FoldGetValue(const clang::FunctionTemplateDecl& copy, UseFinder* finder);

// A function of the user's that returns a DenseTensorMeta. Null for any other.
const Rule* RuleForInferMeta(const clang::NamedDecl& declaration,
                             UseFinder* finder);
void RewriteInferMeta(const clang::FunctionDecl& function, const Rule& rule,
                      UseFinder* finder);
Id RewriteInferMetaCall(const RuledCall& ruled, UseFinder* finder);
// What all declarations and calls of such a function share.
Id InferMetaNode(const clang::NamedDecl& function, UseFinder* finder);

}  // namespace fluid2phi
