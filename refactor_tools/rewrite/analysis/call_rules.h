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
                                       Survey* survey);

// Records the use. Returns whether the rule has also followed the values that
// pass through the call.
bool ApplyCallRule(const RuledCall& ruled, Id* use, Survey* survey);

// "framework::", with as much before it as the current code needs.
std::string FrameworkQualifier(clang::SourceLocation at, const Survey& survey);

// mutable_data becomes Resize and Alloc.
Id RewriteAllocation(const RuledCall& ruled, Survey* survey);
// Alloc throws for the layout kAnyLayout. If this call of set_layout may give
// that, the allocations of its file stay.
void GuardAllocationsAfter(const Invocation& set_layout, Survey* survey);

// A function of the user's that does what the shared GetValue does.
bool IsCopyOfGetValue(const clang::NamedDecl& declaration, Survey* survey);
Id RewriteGetValue(const WrittenName& name, const Rule& rule, Survey* survey);
void FoldGetValue(const clang::FunctionTemplateDecl& copy, Survey* survey);

// A function of the user's that returns a DenseTensorMeta. Null for any other.
const Rule* RuleForInferMeta(const clang::NamedDecl& declaration,
                             Survey* survey);
void RewriteInferMeta(const clang::FunctionDecl& function, const Rule& rule,
                      Survey* survey);
Id RewriteInferMetaCall(const RuledCall& ruled, Survey* survey);
// What all declarations and calls of such a function share.
Id InferMetaNode(const clang::NamedDecl& function, Survey* survey);

}  // namespace fluid2phi
