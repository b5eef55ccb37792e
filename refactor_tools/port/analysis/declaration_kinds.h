// What a port does with each kind of declaration that stands in a namespace.
#pragma once

#include "clang/AST/DeclBase.h"

namespace fluid2phi {

enum class Treatment {
  kEntered,      // Its members are taken one by one.
  kCarried,      // It is a chunk, and goes along if ported code may use it.
  kWithAnother,  // It only exists as part of another declaration.
  kNeedless,     // No code means anything else without it.
  kRefused,      // It stops every port from its file, as `not-carried`.
};

// The switch has no default, so a kind that Clang gains fails the build.
inline Treatment TreatmentOf(clang::Decl::Kind kind) {
  using clang::Decl;
  switch (kind) {
    case Decl::Export:
    case Decl::ExternCContext:
    case Decl::LinkageSpec:
    case Decl::Namespace:
    case Decl::TranslationUnit:
      return Treatment::kEntered;

    case Decl::CXXConstructor:
    case Decl::CXXConversion:
    case Decl::CXXDeductionGuide:
    case Decl::CXXDestructor:
    case Decl::CXXMethod:
    case Decl::CXXRecord:
    case Decl::ClassTemplate:
    case Decl::ClassTemplatePartialSpecialization:
    case Decl::ClassTemplateSpecialization:
    case Decl::Concept:
    case Decl::Decomposition:
    case Decl::Binding:
    case Decl::Enum:
    case Decl::Function:
    case Decl::FunctionTemplate:
    case Decl::NamespaceAlias:
    case Decl::Record:
    case Decl::TypeAlias:
    case Decl::TypeAliasTemplate:
    case Decl::Typedef:
    case Decl::Using:
    case Decl::UsingDirective:
    case Decl::UsingEnum:
    case Decl::Var:
    case Decl::VarTemplate:
    case Decl::VarTemplatePartialSpecialization:
    case Decl::VarTemplateSpecialization:
      return Treatment::kCarried;

    case Decl::AccessSpec:
    case Decl::Block:
    case Decl::BuiltinTemplate:
    case Decl::Captured:
    case Decl::ConstructorUsingShadow:
    case Decl::EnumConstant:
    case Decl::Field:
    case Decl::Friend:
    case Decl::FriendTemplate:
    case Decl::ImplicitConceptSpecialization:
    case Decl::ImplicitParam:
    case Decl::IndirectField:
    case Decl::Label:
    case Decl::LifetimeExtendedTemporary:
    case Decl::MSGuid:
    case Decl::MSProperty:
    case Decl::NonTypeTemplateParm:
    case Decl::OMPCapturedExpr:
    case Decl::ParmVar:
    case Decl::RequiresExprBody:
    case Decl::TemplateParamObject:
    case Decl::TemplateTemplateParm:
    case Decl::TemplateTypeParm:
    case Decl::UnnamedGlobalConstant:
    case Decl::UnresolvedUsingIfExists:
    case Decl::UnresolvedUsingTypename:
    case Decl::UnresolvedUsingValue:
    case Decl::UsingPack:
    case Decl::UsingShadow:
    // ApplyPragmas answers for the pragmas that make these.
    case Decl::OMPAllocate:
    case Decl::OMPDeclareMapper:
    case Decl::OMPDeclareReduction:
    case Decl::OMPRequires:
    case Decl::OMPThreadPrivate:
    case Decl::PragmaComment:
    case Decl::PragmaDetectMismatch:
      return Treatment::kWithAnother;

    case Decl::Empty:
    case Decl::StaticAssert:
      return Treatment::kNeedless;

    case Decl::FileScopeAsm:
    case Decl::Import:
    // These belong to other languages.
    case Decl::HLSLBuffer:
    case Decl::ObjCAtDefsField:
    case Decl::ObjCCategory:
    case Decl::ObjCCategoryImpl:
    case Decl::ObjCCompatibleAlias:
    case Decl::ObjCImplementation:
    case Decl::ObjCInterface:
    case Decl::ObjCIvar:
    case Decl::ObjCMethod:
    case Decl::ObjCProperty:
    case Decl::ObjCPropertyImpl:
    case Decl::ObjCProtocol:
    case Decl::ObjCTypeParam:
    case Decl::TopLevelStmt:
      return Treatment::kRefused;
  }
  llvm_unreachable("not a kind of declaration");
}

}  // namespace fluid2phi
