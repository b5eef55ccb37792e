// Finds, inside any C++ type, the types of fluid that become other types in
// phi.
#pragma once

#include <map>
#include <vector>

#include "api/rules.h"
#include "syntax/ast_queries.h"
#include "syntax/unit.h"

namespace fluid2phi {

enum class Differing {
  kNone,
  kDataType,
  // DataLayout, and an enum that a user's rule replaces.
  kOtherEnum,
  kShape,
  kPlace,
  // Tensor itself, which has no LoD.
  kBareTensor,
  kLodTensor,
  kRows,
  kHalf,
  // CPUPlace, the device contexts and the like, which behave the same in phi.
  kAlike,
};

inline bool IsEnumKind(Differing kind) {
  return kind == Differing::kDataType || kind == Differing::kOtherEnum;
}
inline bool IsTensorKind(Differing kind) {
  return kind == Differing::kBareTensor || kind == Differing::kLodTensor;
}
inline bool HasShape(Differing kind) {
  return IsTensorKind(kind) || kind == Differing::kRows;
}
// Whether the default-constructed value differs in phi.
inline bool DefaultDiffers(Differing kind) {
  return kind != Differing::kNone && kind != Differing::kHalf &&
         kind != Differing::kAlike;
}

// A differing type inside another type, as DDim is in std::vector<DDim>.
struct NestedType {
  const clang::TagDecl* type = nullptr;
  Differing kind = Differing::kNone;
  // Set if it lies in a member of one of the user's classes.
  const clang::FieldDecl* field = nullptr;
  // Whether it is in the key of a map or set, or behind a reference.
  bool is_key = false;
  bool is_referred_to = false;
  // Whether it is stored in the outer object itself, and not on a container's
  // heap.
  bool is_inline = true;
  // Whether default-constructing the outer type default-constructs this one.
  bool is_defaulted = true;
};

class DifferingTypes {
 public:
  DifferingTypes(const Rules& rules, Unit* unit)
      : rules_(rules), unit_(*unit) {}

  // Looks at the type itself, and not at what it points to or contains.
  Differing KindOf(clang::QualType type);
  // Through arrays, references, library templates and the members of the user's
  // classes, but not through pointers.
  const std::vector<NestedType>& NestedIn(clang::QualType type);

 private:
  void AddMembers(const clang::CXXRecordDecl& record,
                  std::vector<NestedType>* nested_types);
  void AddArguments(const clang::ClassTemplateSpecializationDecl& holder,
                    std::vector<NestedType>* nested_types);

  const Rules& rules_;
  Unit& unit_;
  llvm::DenseMap<const clang::TagDecl*, Differing> kinds_;
  std::map<const clang::Type*, std::vector<NestedType>> nested_types_;
};

// What a pointer points to; any other type as it is.
clang::QualType Pointee(clang::QualType type);
// Whether the code names the type itself, and not through a template parameter,
// so that an edit which suits it suits every instantiation.
bool IsSpelledOut(clang::QualType type);
// The same for an expression in `function`, which may be null.
bool HasFixedType(const clang::Expr& expression,
                  const clang::FunctionDecl* function);

}  // namespace fluid2phi
