// Small questions about declarations and expressions that several passes ask.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "facts/facts.h"
#include "syntax/clang_headers.h"

namespace fluid2phi {

// Empty for what is not a file.
std::string RealPathOf(const clang::SourceManager& sources, clang::FileID file);

// With enclosing namespaces and classes, and without template arguments.
std::string QualifiedName(const clang::NamedDecl& declaration);
// Empty unless the name, with all its qualifiers, is declared.
clang::DeclContext::lookup_result LookUp(StringRef qualified_name,
                                         clang::ASTContext& ast);
// The top-level declaration that holds this one, by the name that chunks
// define.
Entity EntityOf(const clang::NamedDecl& declaration);
// The top-level declaration that this one specialises, defines or repeats.
const clang::Decl& FirstDeclaration(const clang::Decl& declaration);
// The namespaces around it in the port, where paddle::operators and phi are
// the root.
std::vector<std::string> PortNamespaces(const clang::DeclContext& context);
std::vector<std::string> PortNamespaces(std::vector<std::string> path);
// "a::b::" for those namespaces.
std::string PortQualifier(const clang::DeclContext& context);

// These look through pointers and references. Names leave out "paddle::".
bool IsClass(clang::QualType type, StringRef name);
bool DerivesFrom(clang::QualType type, StringRef name);
bool DerivesFrom(const clang::CXXRecordDecl& record, StringRef name);
// The same for fluid's class or phi's counterpart, as rewritten code has
// either.
bool IsEitherClass(clang::QualType type, StringRef name);
bool DerivesFromEither(clang::QualType type, StringRef name);

// Null if the function takes no ExecutionContext or InferShapeContext.
const clang::ParmVarDecl* ContextParameter(const clang::FunctionDecl& function);
// The member in which the class keeps the ExecutionContext that its constructor
// is given. Null if there is none.
const clang::FieldDecl* StoredContext(const clang::RecordDecl& record);
const clang::FieldDecl* StoredContext(const clang::FunctionDecl& method);
// Whether a context is such a parameter or member, and not one that is kept
// behind some other pointer.
bool IsFollowedContext(const clang::Expr* context);
// What a helper takes in place of its context, whoever calls it.
ContextType ContextTypeOf(const clang::FunctionDecl& function);
std::string FunctionKey(const clang::FunctionDecl& function);
// The definition that a call on `record` reaches. Null if there is none here.
const clang::CXXMethodDecl* FindMethod(const clang::CXXRecordDecl& record,
                                       StringRef name);
// The first template argument of `record` or of its base class `name`.
clang::QualType FirstTemplateArgument(const clang::CXXRecordDecl& record,
                                      StringRef name);
bool IsEnum(clang::QualType type, StringRef name);
// The types among the arguments, with packs expanded.
std::vector<clang::QualType> TypesAmong(
    ArrayRef<clang::TemplateArgument> arguments);
bool IsStdVector(clang::QualType type);
clang::QualType ElementOfVector(clang::QualType vector);
// "float32" and the like; empty if a tensor cannot hold the type.
std::string DataTypeName(clang::QualType type, const clang::ASTContext& ast);
// Unknown unless an attribute can have the type.
AttributeType AttributeTypeOf(clang::QualType type,
                              const clang::ASTContext& ast);

// A member template's own range leaves out the `template <>` of its class.
clang::SourceRange WithOuterTemplates(const clang::Decl& declaration);

// Whether two copies of it would clash when linked.
bool IsCompiledOnce(const clang::Decl& declaration);
// Whether the linker must find it in another file.
bool IsDefinedElsewhere(const clang::FunctionDecl& function);

// Without parentheses, implicit conversions, temporaries and copies.
const clang::Expr* Strip(const clang::Expr* expression);
// All of `template data<T>` in `x.template data<T>`.
clang::SourceRange TemplateMemberRange(const clang::MemberExpr& access);
const clang::VarDecl* NamedVariable(const clang::Expr* expression);
void ForEachStatement(const clang::Stmt* root,
                      const std::function<void(const clang::Stmt&)>& visit);

bool ContainsStatement(const clang::Stmt* root,
                       llvm::function_ref<bool(const clang::Stmt&)> test);

// All nodes of one class in `root`, each before those inside it.
template <typename Node>
std::vector<const Node*> AllIn(const clang::Stmt* root) {
  std::vector<const Node*> nodes;
  ForEachStatement(root, [&nodes](const clang::Stmt& statement) {
    if (const auto* node = llvm::dyn_cast<Node>(&statement))
      nodes.push_back(node);
  });
  return nodes;
}
// Null unless the expression names an enumerator.
const clang::EnumConstantDecl* NamedEnumerator(const clang::Expr* expression);
// `function`, and all that it calls which `follows` accepts, each once.
void ForEachCallee(
    const clang::FunctionDecl& function,
    const std::function<bool(const clang::FunctionDecl&)>& follows,
    const std::function<void(const clang::FunctionDecl&)>& visit);

// A call as it is written, whether or not it depends on a template parameter.
struct Call {
  const clang::CallExpr* expression = nullptr;
  // Null for a free function, and `name` is then qualified.
  const clang::Expr* object = nullptr;
  bool arrow = false;
  std::string name;
  // Without the default ones.
  std::vector<const clang::Expr*> arguments;
  ArrayRef<clang::TemplateArgumentLoc> template_arguments;

  // Null if there is no such argument.
  clang::QualType TypeArgument() const;
  // The smart pointer or iterator in `pointer->member`. Null for a plain object
  // or pointer.
  const clang::Expr* SmartPointer() const;
  // What stands before the dot or the arrow, and that operator.
  clang::SourceRange ObjectRange() const;
  const char* access() const { return arrow ? "->" : "."; }
};
std::optional<Call> AsCall(const clang::Stmt* statement);
// All calls in `root`, each before those in its arguments.
std::vector<Call> CallsIn(const clang::Stmt* root);
// Null unless the statement is a direct call.
const clang::FunctionDecl* CalleeOf(const clang::Stmt& statement);
// The definition in the template that it was instantiated from, or else itself.
const clang::FunctionDecl& AsWritten(const clang::FunctionDecl& function);
// Null unless the statement declares one variable and nothing else.
const clang::VarDecl* SoleVariableOf(const clang::Stmt* statement);

// What a constructor's list gives its members and bases. Empty for other
// functions.
std::vector<clang::Expr*> InitialisersOf(const clang::FunctionDecl& function);

// The values of a function's variables that never change after initialisation.
class Constants {
 public:
  explicit Constants(const clang::FunctionDecl& function);

  const clang::ParentMap& parents() const { return parents_; }
  // Null if the variable may change.
  const clang::Expr* InitialValue(const clang::VarDecl& variable) const;
  // All that a local variable is ever set to. Nothing if it may change
  // otherwise.
  std::optional<std::vector<const clang::Expr*>> AllValues(
      const clang::VarDecl& variable) const;
  // Whether the statement is, or lies in, one of that class.
  template <typename Node>
  bool IsInside(const clang::Stmt* inner) const {
    return inner != nullptr && (llvm::isa<Node>(inner) ||
                                IsInside<Node>(parents_.getParent(inner)));
  }
  // Strips, and follows such variables.
  const clang::Expr* Resolve(const clang::Expr* expression) const;
  // Understands GradVarName and +. A slot named by position gives "#0".
  std::optional<std::string> String(const clang::Expr* expression) const;
  std::optional<int64_t> Integer(const clang::Expr* expression) const;

 private:
  const clang::ASTContext& ast_;
  const clang::Stmt* body_;
  clang::ParentMap parents_;
  llvm::DenseSet<const clang::Decl*> modified_;
};

}  // namespace fluid2phi
