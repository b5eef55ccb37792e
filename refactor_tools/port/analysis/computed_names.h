// Attributes and slots that the code reads under a name which is not a
// constant, but still one of a few.
#pragma once

#include <optional>
#include <set>
#include <string>

#include "port/analysis/passes.h"
#include "syntax/ast_queries.h"

namespace fluid2phi {

//   auto attrs = functor.GetAttrs();  // {{"alpha", &alpha}, ...}
//   for (auto& attr : attrs) *attr.second = ctx.Attr<float>(attr.first);
struct ListedAttribute {
  // The position in that list, as C++.
  std::string index;
  std::vector<std::string> names;
};
// `name` is the argument of Attr, in `function`.
std::optional<ListedAttribute> AsListedAttribute(
    const clang::Expr* name, const clang::FunctionDecl& function);
void ReadListedAttributes(const std::vector<RegisteredKernel>& classes,
                          Unit* unit, KernelFacts* kernel);

// Follows variables, results, and parameters to their callers in this file.
// Nothing if a value may be other than a literal. A null pointer gives "".
std::optional<std::set<std::string>> PossibleNames(
    const clang::Expr* name, const clang::FunctionDecl& function,
    const Unit& unit);
// Whether evaluating the name again, or not at all, changes nothing.
bool OnlyNames(const clang::Expr* name);

}  // namespace fluid2phi
