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
  // CPUPlace, the device contexts and the like, whose twins behave the same.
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
// Whether a value that is made from nothing is another one in phi.
inline bool DefaultDiffers(Differing kind) {
  return kind != Differing::kNone && kind != Differing::kHalf &&
         kind != Differing::kAlike;
}

// One such type inside another, as the DDim in std::vector<DDim>.
struct Part {
  const clang::TagDecl* type = nullptr;
  Differing kind = Differing::kNone;
  // Set if it lies in a member of one of the user's classes.
  const clang::FieldDecl* field = nullptr;
  // Whether it is in the key of a map or set, or behind a reference.
  bool is_key = false;
  bool is_referred_to = false;
  // Whether it lies in the whole's own bytes, and not in a container's heap.
  bool is_inline = true;
  // Whether a default whole has a default one of these.
  bool is_defaulted = true;
};

class DifferingTypes {
 public:
  DifferingTypes(const Rules& rules, Unit* unit)
      : rules_(rules), unit_(*unit) {}

  // Of the type itself, and not of what it points to or holds.
  Differing KindOf(clang::QualType type);
  // Through arrays, references, library templates and the members of the user's
  // classes, but not through pointers.
  const std::vector<Part>& PartsOf(clang::QualType type);

 private:
  void AddMembers(const clang::CXXRecordDecl& record, std::vector<Part>* parts);
  void AddArguments(const clang::ClassTemplateSpecializationDecl& holder,
                    std::vector<Part>* parts);

  const Rules& rules_;
  Unit& unit_;
  llvm::DenseMap<const clang::TagDecl*, Differing> kinds_;
  std::map<const clang::Type*, std::vector<Part>> parts_;
};

// What a pointer points to; any other type as it is.
clang::QualType Pointee(clang::QualType type);
// With the contents of packs.
std::vector<clang::QualType> TypesAmong(
    llvm::ArrayRef<clang::TemplateArgument> arguments);
// Whether the code names the type itself, and not through a template parameter,
// so that an edit which suits it suits every instantiation.
bool IsSpelledOut(clang::QualType type);
// The same for an expression in `function`, which may be null.
bool HasFixedType(const clang::Expr& expression,
                  const clang::FunctionDecl* function);

}  // namespace fluid2phi
