#include "port/analysis/computed_names.h"

#include "llvm/Support/SaveAndRestore.h"

namespace fluid2phi {
namespace {

using namespace clang;

constexpr char kGradVarName[] = "paddle::framework::GradVarName";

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

void AddOverriders(const CXXMethodDecl& method, const DeclContext& scope,
                   std::vector<const FunctionDecl*>* found) {
  for (const Decl* each : scope.noload_decls()) {
    if (const auto* space = dyn_cast<NamespaceDecl>(each))
      AddOverriders(method, *space, found);
    std::vector<const CXXRecordDecl*> records;
    if (const auto* pattern = dyn_cast<ClassTemplateDecl>(each))
      llvm::append_range(records, pattern->specializations());
    if (const auto* record = dyn_cast<CXXRecordDecl>(each))
      records.push_back(record);
    for (const CXXRecordDecl* record : records) {
      if (!record->isThisDeclarationADefinition()) continue;
      AddOverriders(method, *record, found);
      if (record->isDerivedFrom(method.getParent()))
        found->push_back(method.getCorrespondingMethodInClass(record));
    }
  }
}

// The functions that a call of `callee` may run.
std::vector<const FunctionDecl*> Targets(const FunctionDecl& callee) {
  std::vector<const FunctionDecl*> found = {&callee};
  if (const auto* method = dyn_cast<CXXMethodDecl>(&callee);
      method != nullptr && method->isVirtual())
    AddOverriders(*method, *callee.getTranslationUnitDecl(), &found);
  llvm::erase_if(found, [](const FunctionDecl* each) {
    return each != nullptr && each->isPureVirtual();
  });
  return found;
}

// The entries of a braced list, or of a container that is made of one.
const InitListExpr* ListIn(const Expr* value) {
  value = Strip(value);
  if (const auto* cast = dyn_cast<ExplicitCastExpr>(value))
    return ListIn(cast->getSubExpr());
  if (const auto* list = dyn_cast<CXXStdInitializerListExpr>(value))
    return ListIn(list->getSubExpr());
  if (const auto* made = dyn_cast<CXXConstructExpr>(value))
    return made->getNumArgs() > 0 &&
                   made->getConstructor()->getParent()->isInStdNamespace()
               ? ListIn(made->getArg(0))
               : nullptr;
  return dyn_cast<InitListExpr>(value);
}

class NameFlow {
 public:
  explicit NameFlow(const Unit& unit) : unit_(unit) {}

  bool Add(const Expr* value, const FunctionDecl& function) {
    value = StripString(value);
    if (!seen_.insert({value, prefix_ + "/" + suffix_}).second) return true;
    const Constants constants(function);
    if (const std::optional<std::string> name =
            isa<CXXNullPtrLiteralExpr, GNUNullExpr>(value)
                ? ""
                : constants.String(value)) {
      names.insert(prefix_ + *name + suffix_);
      return true;
    }
    if (const auto* choice = dyn_cast<ConditionalOperator>(value))
      return Add(choice->getTrueExpr(), function) &&
             Add(choice->getFalseExpr(), function);
    if (const VarDecl* variable = NamedVariable(value))
      return AddVariable(*variable, function, constants);
    const std::optional<Call> call = AsCall(value);
    if (!call) return false;
    if (call->name == "c_str") return Add(call->object, function);
    if (call->name == kGradVarName)
      return AddBetween("", call->arguments[0], "@GRAD", function);
    if (call->name == "std::operator+") {
      if (const auto left = constants.String(call->arguments[0]))
        return AddBetween(*left, call->arguments[1], "", function);
      const auto right = constants.String(call->arguments[1]);
      return right && AddBetween("", call->arguments[0], *right, function);
    }
    const FunctionDecl* callee = call->expression->getDirectCallee();
    return callee != nullptr &&
           llvm::all_of(Targets(*callee), [this](const FunctionDecl* each) {
             return each != nullptr && AddResults(*each);
           });
  }

  std::set<std::string> names;

 private:
  bool AddBetween(const std::string& before, const Expr* value,
                  const std::string& after, const FunctionDecl& function) {
    // A loop that adds to a name again and again has no end of names.
    constexpr size_t kLongestAddition = 48;
    const llvm::SaveAndRestore prefix(prefix_, prefix_ + before);
    const llvm::SaveAndRestore suffix(suffix_, after + suffix_);
    return prefix_.size() + suffix_.size() < kLongestAddition &&
           Add(value, function);
  }

  bool AddResults(const FunctionDecl& function) {
    return function.hasBody() &&
           llvm::all_of(AllIn<ReturnStmt>(function.getBody()),
                        [&](const ReturnStmt* result) {
                          return result->getRetValue() != nullptr &&
                                 Add(result->getRetValue(),
                                     *function.getDefinition());
                        });
  }

  bool AddAll(ArrayRef<const Expr*> values, const FunctionDecl& function) {
    return llvm::all_of(values,
                        [&](const Expr* each) { return Add(each, function); });
  }

  bool AddVariable(const VarDecl& variable, const FunctionDecl& function,
                   const Constants& constants) {
    const auto* parameter = dyn_cast<ParmVarDecl>(&variable);
    const bool is_const =
        variable.getType().getNonReferenceType().isConstQualified();
    for (const auto* loop : AllIn<CXXForRangeStmt>(function.getBody())) {
      if (loop->getLoopVariable() != &variable) continue;
      const InitListExpr* list = ListIn(loop->getRangeInit());
      const auto values = constants.AllValues(variable);
      return list != nullptr && (is_const || (values && values->size() == 1)) &&
             AddAll(list->inits(), function);
    }
    auto values = constants.AllValues(variable);
    if (is_const && parameter != nullptr) {
      values.emplace();
    } else if (variable.getType().isConstQualified() && variable.hasInit()) {
      values.emplace(1, variable.getInit());
    }
    if (!values || !AddAll(*values, function)) return false;
    if (parameter == nullptr) return true;
    if (parameter->getDeclContext() != &function)
      return AddArgumentsOfLambda(*parameter, function);
    // Else another file may call it.
    const SourceManager& sources = unit_.ast().getSourceManager();
    if (isa<CXXMethodDecl>(function) ||
        !(function.isInlined() || function.isTemplateInstantiation() ||
          !function.isExternallyVisible() ||
          sources.isInMainFile(function.getFirstDecl()->getLocation())))
      return false;
    return llvm::all_of(
        llvm::make_range(unit_.calls.equal_range(function.getCanonicalDecl())),
        [&](const auto& entry) {
          const auto [call, caller] = entry.second;
          return Add(call->getArg(parameter->getFunctionScopeIndex()), *caller);
        });
  }

  // Of a lambda that a variable of `function` holds, and that is only called.
  bool AddArgumentsOfLambda(const ParmVarDecl& parameter,
                            const FunctionDecl& function) {
    std::vector<const Expr*> given;
    const VarDecl* holder = nullptr;
    for (const auto* call : AllIn<CXXOperatorCallExpr>(function.getBody())) {
      if (call->getDirectCallee() != parameter.getDeclContext()) continue;
      holder = NamedVariable(call->getArg(0));
      if (holder == nullptr || !holder->hasInit() ||
          !isa<LambdaExpr>(Strip(holder->getInit())))
        return false;
      given.push_back(call->getArg(parameter.getFunctionScopeIndex() + 1));
    }
    const size_t uses = llvm::count_if(
        AllIn<DeclRefExpr>(function.getBody()),
        [holder](const DeclRefExpr* use) { return use->getDecl() == holder; });
    return holder != nullptr && uses == given.size() && AddAll(given, function);
  }

  const Unit& unit_;
  // What the calls around the value add to it.
  std::string prefix_;
  std::string suffix_;
  std::set<std::pair<const Expr*, std::string>> seen_;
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

bool OnlyNames(const Expr* name) {
  name = StripString(name);
  if (isa<DeclRefExpr, clang::StringLiteral>(name)) return true;
  if (const auto* choice = dyn_cast<ConditionalOperator>(name))
    return NamedVariable(choice->getCond()) != nullptr &&
           OnlyNames(choice->getTrueExpr()) &&
           OnlyNames(choice->getFalseExpr());
  const std::optional<Call> call = AsCall(name);
  if (call && call->name == kGradVarName) return OnlyNames(call->arguments[0]);
  const FunctionDecl* callee =
      call ? call->expression->getDirectCallee() : nullptr;
  return callee != nullptr && call->arguments.empty() &&
         (call->object == nullptr || isa<CXXThisExpr>(Strip(call->object))) &&
         llvm::all_of(Targets(*callee), [](const FunctionDecl* each) {
           const auto* body =
               each != nullptr ? dyn_cast_or_null<CompoundStmt>(each->getBody())
                               : nullptr;
           const auto* result = body != nullptr && body->size() == 1
                                    ? dyn_cast<ReturnStmt>(body->body_front())
                                    : nullptr;
           return result != nullptr &&
                  isa<clang::StringLiteral>(StripString(result->getRetValue()));
         });
}

}  // namespace fluid2phi
