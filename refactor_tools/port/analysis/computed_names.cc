#include "port/analysis/computed_names.h"

namespace fluid2phi {
namespace {

using namespace clang;

// Without the making of a std::string from it.
const Expr* StripString(const Expr* name) {
  name = Strip(name);
  const auto* made = dyn_cast<CXXConstructExpr>(name);
  const bool converts =
      made != nullptr && made->getNumArgs() > 0 &&
      (made->getNumArgs() == 1 || isa<CXXDefaultArgExpr>(made->getArg(1)));
  return converts ? StripString(made->getArg(0)) : name;
}

// Reads a function whose whole body returns a braced list of pairs.
std::optional<std::vector<std::string>> NamesReturnedBy(
    const FunctionDecl* lister) {
  const auto* body = lister != nullptr
                         ? dyn_cast_or_null<CompoundStmt>(lister->getBody())
                         : nullptr;
  const auto* result = body != nullptr && body->size() == 1
                           ? dyn_cast<ReturnStmt>(body->body_front())
                           : nullptr;
  const auto* made =
      result != nullptr
          ? dyn_cast<CXXConstructExpr>(Strip(result->getRetValue()))
          : nullptr;
  if (made == nullptr || lister->isVirtualAsWritten()) return std::nullopt;
  std::vector<std::string> names;
  if (made->getNumArgs() == 0) return names;
  const auto* list =
      dyn_cast<CXXStdInitializerListExpr>(Strip(made->getArg(0)));
  if (list == nullptr) return std::nullopt;
  for (const Expr* entry :
       cast<InitListExpr>(Strip(list->getSubExpr()))->inits()) {
    const auto* pair = dyn_cast<CXXConstructExpr>(Strip(entry));
    const auto* name =
        pair != nullptr && pair->getNumArgs() == 2
            ? dyn_cast<clang::StringLiteral>(StripString(pair->getArg(0)))
            : nullptr;
    if (name == nullptr) return std::nullopt;
    names.push_back(name->getBytes().str());
  }
  return names;
}

class NameFlow {
 public:
  explicit NameFlow(const Unit& unit) : unit_(unit) {}

  bool Add(const Expr* value, const FunctionDecl& function) {
    value = StripString(value);
    if (!seen_.insert(value).second ||
        isa<CXXNullPtrLiteralExpr, GNUNullExpr>(value))
      return true;
    const Constants constants(function);
    if (const std::optional<std::string> name = constants.String(value)) {
      if (!name->empty()) names.insert(*name);
      return true;
    }
    if (const auto* choice = dyn_cast<ConditionalOperator>(value))
      return Add(choice->getTrueExpr(), function) &&
             Add(choice->getFalseExpr(), function);
    if (const VarDecl* variable = NamedVariable(value))
      return AddVariable(*variable, function, constants);
    const std::optional<Call> call = AsCall(value);
    if (call && call->name == "c_str") return Add(call->object, function);
    const FunctionDecl* callee =
        call ? call->expression->getDirectCallee() : nullptr;
    if (callee == nullptr || !callee->hasBody() || isa<CXXMethodDecl>(callee))
      return false;
    bool is_known = true;
    for (const auto* result : AllIn<ReturnStmt>(callee->getBody()))
      is_known &= result->getRetValue() != nullptr &&
                  Add(result->getRetValue(), *callee->getDefinition());
    return is_known;
  }

  std::set<std::string> names;

 private:
  bool AddVariable(const VarDecl& variable, const FunctionDecl& function,
                   const Constants& constants) {
    const auto* parameter = dyn_cast<ParmVarDecl>(&variable);
    const auto values =
        parameter != nullptr &&
                parameter->getType().getNonReferenceType().isConstQualified()
            ? std::vector<const Expr*>()
            : constants.AllValues(variable);
    if (!values || !llvm::all_of(*values, [&](const Expr* each) {
          return Add(each, function);
        }))
      return false;
    if (parameter == nullptr) return true;
    // Else another file may call it.
    if (parameter->getDeclContext() != &function ||
        isa<CXXMethodDecl>(function) ||
        !(function.isInlined() || function.isTemplateInstantiation() ||
          !function.isExternallyVisible()))
      return false;
    return llvm::all_of(
        llvm::make_range(unit_.calls.equal_range(function.getCanonicalDecl())),
        [&](const auto& entry) {
          const auto [call, caller] = entry.second;
          return Add(call->getArg(parameter->getFunctionScopeIndex()), *caller);
        });
  }

  const Unit& unit_;
  llvm::DenseSet<const Expr*> seen_;
};

}  // namespace

std::optional<ListedAttribute> AsListedAttribute(const Expr* name,
                                                 const FunctionDecl& function) {
  const auto* first = dyn_cast<MemberExpr>(StripString(name));
  const VarDecl* entry =
      first != nullptr && first->getMemberDecl()->getNameAsString() == "first"
          ? NamedVariable(first->getBase())
          : nullptr;
  if (entry == nullptr || !entry->getType()->isReferenceType())
    return std::nullopt;
  const VarDecl* list = nullptr;
  // Its uses other than as the range of a loop, any of which may change it.
  std::map<const VarDecl*, int> other_uses;
  ForEachStatement(function.getBody(), [&](const Stmt& statement) {
    if (const auto* loop = dyn_cast<CXXForRangeStmt>(&statement)) {
      --other_uses[NamedVariable(loop->getRangeInit())];
      if (loop->getLoopVariable() == entry)
        list = NamedVariable(loop->getRangeInit());
    } else if (const auto* use = dyn_cast<DeclRefExpr>(&statement)) {
      ++other_uses[dyn_cast<VarDecl>(use->getDecl())];
    }
  });
  const std::optional<Call> listing = list != nullptr && other_uses[list] == 0
                                          ? AsCall(Strip(list->getInit()))
                                          : std::nullopt;
  const auto names =
      listing ? NamesReturnedBy(listing->expression->getDirectCallee())
              : std::nullopt;
  if (!names) return std::nullopt;
  return ListedAttribute{StrCat("&", entry->getNameAsString(), " - ",
                                list->getNameAsString(), ".data()"),
                         *names};
}

void ReadListedAttributes(const std::vector<RegisteredKernel>& classes,
                          Unit* unit, KernelFacts* kernel) {
  std::set<std::vector<std::string>> lists;
  const auto read = [&lists](const FunctionDecl& function) {
    for (const Call& call : CallsIn(function.getBody())) {
      if (call.name != "Attr" || call.arguments.empty()) continue;
      if (const auto listed = AsListedAttribute(call.arguments[0], function))
        lists.insert(listed->names);
    }
  };
  for (const RegisteredKernel& each : classes) {
    ForEachCallee(
        *each.compute,
        [unit](const FunctionDecl& callee) {
          return ContextParameter(callee) != nullptr && unit->IsUsers(callee);
        },
        read);
  }
  if (lists.size() > 1) {
    kernel->problems.push_back({kernel->where, Diag::kComputedName,
                                "its functors list different attributes"});
  } else if (!lists.empty()) {
    kernel->listed_attributes = *lists.begin();
  }
}

std::optional<std::set<std::string>> PossibleNames(const Expr* name,
                                                   const FunctionDecl& function,
                                                   const Unit& unit) {
  NameFlow flow(unit);
  return flow.Add(name, function) && !flow.names.empty()
             ? std::optional(flow.names)
             : std::nullopt;
}

}  // namespace fluid2phi
