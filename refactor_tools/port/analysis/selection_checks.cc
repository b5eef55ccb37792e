#include "port/analysis/selection_checks.h"

#include "api/rules.h"
#include "port/analysis/code_slice.h"
#include "port/analysis/throwing.h"

namespace fluid2phi {
namespace {

using namespace clang;

// Of fluid's functions, only the one that reads a layout's name judges an
// attribute's value while a kernel is chosen.
bool RejectsBadText(const FunctionDecl& function) {
  const Rule* row = BuiltInRules().Find(function.getQualifiedNameAsString());
  return row != nullptr && row->by == Rule::Code::kLayoutName;
}

// Keeps the statements that may throw, and those that they depend on. The
// choice of the kernel, which the port makes in its own way, is cut out.
class CheckSlicer {
 public:
  CheckSlicer(const CXXMethodDecl& method, Unit* unit)
      : method_(method), unit_(*unit), parents_(method.getBody()) {
    FindDelegates();
    ForEachStatement(method.getBody(), [this](const Stmt& statement) {
      if (Throws(statement)) last_check_ = &statement;
    });
  }

  // The methods of the operator that it always calls, and that may throw.
  const std::vector<const CXXMethodDecl*>& delegates() const {
    return delegates_;
  }
  bool has_checks() const { return last_check_ != nullptr; }

  std::vector<Edit> Cuts() {
    size_t known = 0;
    do {
      known = needed_.size();
      cuts_.clear();
      Keep(method_.getBody());
    } while (known != needed_.size());
    return std::move(cuts_);
  }

 private:
  void FindDelegates() {
    for (const Stmt* statement :
         cast<CompoundStmt>(method_.getBody())->body()) {
      if (!isa<Expr, DeclStmt, ReturnStmt>(statement)) {
        if (ContainsStatement(statement, [](const Stmt& each) {
              return isa<ReturnStmt>(each);
            }))
          return;
        continue;
      }
      for (const auto* call : AllIn<CXXMemberCallExpr>(statement)) {
        if (call->getNumArgs() != 1 ||
            !isa<CXXThisExpr>(Strip(call->getImplicitObjectArgument())) ||
            !Throws(*call) ||
            ContextParameter(*call->getMethodDecl()) == nullptr)
          continue;
        delegated_calls_.insert(call);
        delegates_.push_back(
            cast<CXXMethodDecl>(call->getMethodDecl()->getDefinition()));
      }
    }
  }

  // By itself, or in a function of the user's that it calls.
  bool Throws(const Stmt& statement) const {
    if (Raises(statement)) return true;
    const FunctionDecl* callee = CalleeOf(statement);
    if (callee != nullptr && RejectsBadText(*callee)) return true;
    const auto is_users = [this](const FunctionDecl& function) {
      return unit_.IsUsers(function);
    };
    if (callee == nullptr || callee->getDefinition() == nullptr ||
        !is_users(*callee) || delegated_calls_.contains(&statement))
      return false;
    bool throws = false;
    ForEachCallee(*callee->getDefinition(), is_users,
                  [&throws](const FunctionDecl& each) {
                    throws |= ContainsStatement(each.getBody(), Raises);
                  });
    return throws;
  }

  bool IsNeeded(const Stmt& statement) const {
    // A loop that is not needed takes its own jumps with it.
    const bool is_loop =
        isa<ForStmt, CXXForRangeStmt, WhileStmt, DoStmt, SwitchStmt>(statement);
    return MaySet(statement, needed_, parents_) ||
           ContainsStatement(&statement, [&](const Stmt& inner) {
             return Throws(inner) ||
                    (!is_loop && isa<BreakStmt, ContinueStmt>(inner)) ||
                    (isa<ReturnStmt>(inner) &&
                     unit_.sources().isBeforeInTranslationUnit(
                         inner.getBeginLoc(), last_check_->getBeginLoc()));
           });
  }

  void Keep(const Stmt* statement) {
    if (statement == nullptr) return;
    if (const auto* result = dyn_cast<ReturnStmt>(statement))
      return KeepChecksOf(*result);
    const auto* block = dyn_cast<CompoundStmt>(statement);
    if (isa<Expr, DeclStmt>(statement) || statement->getBeginLoc().isMacroID())
      return KeepWhole(statement);
    for (const Stmt* child : statement->children()) {
      if (block == nullptr || IsNeeded(*child) || isa<SwitchCase>(child)) {
        Keep(child);
      } else {
        cuts_.push_back({StatementSpan(*child, &unit_).range});
      }
    }
  }

  void KeepWhole(const Stmt* statement) {
    AddLocalsNamedIn(statement, &needed_);
    ForEachStatement(statement,
                     [this](const Stmt& inner) { RenameLibraryType(inner); });
  }

  // phi has no LibraryType, and the checks' support header has one like it.
  void RenameLibraryType(const Stmt& statement) {
    const auto rename = [this](QualType type, SourceRange written,
                               const std::string& member) {
      const std::optional<Span> span = unit_.PlainSpan(written);
      if (span && IsEnum(type, "paddle::framework::LibraryType"))
        cuts_.push_back({span->range, "KernelLibrary" + member});
    };
    if (const auto* use = dyn_cast<DeclRefExpr>(&statement);
        use != nullptr && isa<EnumConstantDecl>(use->getDecl()))
      rename(use->getType(), use->getSourceRange(),
             "::" + use->getDecl()->getNameAsString());
    if (const VarDecl* variable = SoleVariableOf(&statement))
      rename(variable->getType(),
             variable->getTypeSourceInfo()->getTypeLoc().getSourceRange(), "");
  }

  void KeepChecksOf(const ReturnStmt& result) {
    Edit cut{StatementSpan(result, &unit_).range};
    AddThrowingCalls(result.getRetValue(), &cut);
    cut.text = cut.holes.empty() ? "return;" : "{" + cut.text + "return;}";
    cuts_.push_back(std::move(cut));
  }

  void AddThrowingCalls(const Stmt* value, Edit* cut) {
    if (value == nullptr || !ContainsStatement(value, [this](const Stmt& each) {
          return Throws(each);
        }))
      return;
    if (!Throws(*value) && !isa<ConditionalOperator>(value)) {
      for (const Stmt* child : value->children()) AddThrowingCalls(child, cut);
      return;
    }
    StrAppend(&cut->text, "static_cast<void>($", cut->holes.size(), ");");
    cut->holes.push_back(unit_.ExpandedSpan(value->getSourceRange()).range);
    KeepWhole(value);
  }

  const CXXMethodDecl& method_;
  Unit& unit_;
  ParentMap parents_;
  std::vector<const CXXMethodDecl*> delegates_;
  llvm::DenseSet<const Stmt*> delegated_calls_;
  const Stmt* last_check_ = nullptr;
  Variables needed_;
  std::vector<Edit> cuts_;
};

}  // namespace

void ReadSelectionChecks(const CXXMethodDecl& method, Unit* unit,
                         OperatorChecks* checks) {
  const std::optional<Span> context =
      unit->PlainSpan(ContextParameter(AsWritten(method))->getSourceRange());
  if (!isa<CompoundStmt>(method.getBody()) ||
      llvm::any_of(checks->selection, [&](const SelectionCheck& each) {
        return each.context == context;
      }))
    return;
  CheckSlicer slicer(method, unit);
  if (slicer.has_checks() && !context) {
    checks->problems.push_back(
        {unit->ExpandedSpan(method.getLocation()), Diag::kInMacro,
         "a macro defines the checks of GetExpectedKernelType"});
  } else if (slicer.has_checks()) {
    checks->selection.push_back({*context, slicer.Cuts()});
    checks->notes.push_back(
        {*context, Diag::kStaysInOperator,
         "GetExpectedKernelType checks the inputs; a caller "
         "of the phi kernel alone gets no such check"});
  }
  for (const CXXMethodDecl* delegate : slicer.delegates()) {
    if (delegate != &method) ReadSelectionChecks(*delegate, unit, checks);
  }
}

}  // namespace fluid2phi
