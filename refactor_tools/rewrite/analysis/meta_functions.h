// In a fork, an InferMeta that returns a DenseTensorMeta becomes one that fills
// a MetaTensor, with nothing but what the tree has:
//
//   DenseTensorMeta F(const DenseTensorMeta& x) { return {x.dtype, x.dims}; }
//   void F(const MetaTensor& x, MetaTensor* out) { out->set_dims(x.dims()); }
//
// A function changes together with all its overloads and callers, or stays.
#pragma once

#include "rewrite/analysis/use_finder.h"

namespace fluid2phi {

void FindMetaFunctions(const std::vector<clang::Decl*>& declarations,
                       UseFinder* finder);

// The rest is what the functions' and the callers' halves share.

// These look through references.
bool IsTensorMeta(clang::QualType type);
bool IsTensorMetaList(clang::QualType type);

// Null unless the expression names such a function, or overloads with one.
const clang::FunctionDecl* NamedMetaFunction(const clang::Expr& name,
                                             Unit* unit);
// How many DenseTensorMetas it returns: one, or those of a tuple.
size_t CountOfResults(const clang::FunctionDecl& function);

// Collects the edits for one function's declaration or body.
class MetaEditor {
 public:
  MetaEditor(const clang::FunctionDecl& edited, UseFinder* finder);

  // Records the edits as a use at `at`, which goes with the function `tied`.
  void Record(clang::SourceLocation at, const clang::FunctionDecl& tied);

 protected:
  // A name of phi's, with as much of its namespace as the function needs.
  std::string PhiName(const char* name) const;
  // One that the function does not spell, and that was not given out before.
  std::string FreshName(std::string name);
  // A line break, and the indentation of that line.
  std::string NewLineAt(clang::SourceLocation at) const;
  EditBuilder Builder() const;
  void Replace(clang::SourceRange tokens, const std::string& text,
               const std::vector<clang::SourceRange>& holes = {});
  // Adds the outputs behind the arguments.
  void AppendArgument(const clang::CallExpr& call, const std::string& text);
  void Refuse(const char* why) { obstacle_ = why; }

  const clang::FunctionDecl& function_;
  UseFinder& finder_;
  const Rule& rule_;
  Edits edits_;

 private:
  const char* obstacle_ = nullptr;
  std::set<std::string, std::less<>> taken_;
};

// For a function that is not itself one of these.
void RewriteMetaCalls(const clang::FunctionDecl& caller, UseFinder* finder);
void RewriteMetaFunction(const clang::FunctionDecl& function,
                         UseFinder* finder);
// What all declarations and calls of the functions of that name share.
Id MetaFunctionNode(const clang::FunctionDecl& function, UseFinder* finder);

}  // namespace fluid2phi
