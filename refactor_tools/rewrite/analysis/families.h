// Which of the types that change under a rewrite a C++ type is made of. Types
// that can flow into each other, as Tensor and LoDTensor, form one family.
#pragma once

#include "api/rules.h"
#include "llvm/ADT/SmallVector.h"
#include "syntax/ast_queries.h"

namespace fluid2phi {

// One bit for each family.
using FamilySet = uint64_t;
llvm::SmallVector<int, 4> Each(FamilySet families);
inline bool Has(FamilySet families, int family) {
  return (families >> family & 1) != 0;
}

class Families {
 public:
  explicit Families(const Rules& rules);

  int IndexOf(const std::string& family) const;
  const std::string& NameOf(int family) const { return names_[family]; }
  // Those that rules in C++ deal with.
  enum class Known { kTensor, kPlace, kContext, kDataType, kLayout };
  int IndexOf(Known family) const;
  // The families on which templates are specialised: contexts and element
  // types.
  FamilySet selectors() const { return selectors_; }
  // All but the element types, which have the same bytes and functions in phi.
  FamilySet objects() const {
    return ~selectors_ | FamilySet{1} << IndexOf(Known::kContext);
  }

  // Through pointers, template arguments, and the signatures of functions.
  FamilySet In(clang::QualType type);
  FamilySet In(ArrayRef<clang::TemplateArgument> arguments);
  FamilySet In(const clang::Expr& expression);

  // Null unless the declaration is itself such a type.
  const Rule* RuleFor(const clang::NamedDecl& declaration) const;
  // Null unless the type is one, or a pointer or reference to one.
  const Rule* RuleFor(clang::QualType type) const;

 private:
  FamilySet Compute(const clang::Type& type);
  FamilySet Own(const clang::NamedDecl* declaration) const;

  const Rules& rules_;
  std::vector<std::string> names_;
  FamilySet selectors_ = 0;
  llvm::DenseMap<const clang::Type*, FamilySet> known_;
};

FLUID2PHI_NAMES(Families::Known, "tensor", "place", "context", "data-type",
                "layout")

}  // namespace fluid2phi
