// Finds the variables that outlive a call, and who may write them. Any use that
// is not known to be a read counts as a write.
#include "clang/AST/RecursiveASTVisitor.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Support/SaveAndRestore.h"
#include "port/analysis/context_pointers.h"
#include "port/analysis/passes.h"
#include "port/analysis/writes.h"
#include "syntax/ast_queries.h"

namespace fluid2phi {
namespace {

using namespace clang;

// Where a variable or a function is named, or a constructor is called.
struct Reference {
  const Expr* expression;
  // The outermost statement around it.
  const Stmt* root;
  // Null in the initialiser of a variable that is outside any function.
  const FunctionDecl* function;
  const NamedDecl* top_level;
  bool is_in_template;
};

// The same for a template's member and all its instances.
SourceLocation IdentityOf(const Decl& declaration) {
  const Decl* written = nullptr;
  if (const auto* function = dyn_cast<FunctionDecl>(&declaration))
    written = function->getTemplateInstantiationPattern();
  if (const auto* variable = dyn_cast<VarDecl>(&declaration))
    written = variable->getTemplateInstantiationPattern();
  return (written != nullptr ? written : &declaration)
      ->getCanonicalDecl()
      ->getLocation();
}

class ReferenceIndex : public RecursiveASTVisitor<ReferenceIndex> {
 public:
  explicit ReferenceIndex(Unit* unit) : unit_(*unit) {}

  static bool shouldVisitTemplateInstantiations() { return true; }

  void Add(Decl* declaration) {
    top_level_ = cast<NamedDecl>(declaration);
    TraverseDecl(declaration);
  }

  bool TraverseDecl(Decl* declaration) {
    const llvm::SaveAndRestore function(function_);
    const llvm::SaveAndRestore root(root_);
    if (const auto* entered = dyn_cast_or_null<FunctionDecl>(declaration)) {
      function_ = entered;
      root_ = nullptr;
      if (!entered->isDependentContext() && entered->hasBody())
        concrete_.insert(IdentityOf(*entered));
    }
    return RecursiveASTVisitor::TraverseDecl(declaration);
  }

  bool TraverseStmt(Stmt* statement) {
    const llvm::SaveAndRestore root(root_,
                                    root_ != nullptr ? root_ : statement);
    const llvm::SaveAndRestore function(function_);
    if (const auto* lambda = dyn_cast_or_null<LambdaExpr>(statement)) {
      function_ = lambda->getCallOperator();
      if (!function_->isDependentContext())
        concrete_.insert(IdentityOf(*function_));
    }
    return RecursiveASTVisitor::TraverseStmt(statement);
  }

  bool VisitVarDecl(VarDecl* variable) {
    if (variable->hasGlobalStorage() && !variable->hasAttr<CUDASharedAttr>() &&
        variable->isThisDeclarationADefinition() != VarDecl::DeclarationOnly)
      variables[IdentityOf(*variable)].emplace_back(variable, top_level_);
    return true;
  }
  bool VisitDeclRefExpr(DeclRefExpr* name) {
    const auto* part = dyn_cast<BindingDecl>(name->getDecl());
    return Note(part != nullptr && part->getDecomposedDecl() != nullptr
                    ? *part->getDecomposedDecl()
                    : *name->getDecl(),
                *name);
  }
  bool VisitMemberExpr(MemberExpr* access) {
    return Note(*access->getMemberDecl(), *access);
  }
  bool VisitCXXConstructExpr(CXXConstructExpr* construction) {
    return Note(*construction->getConstructor(), *construction);
  }

  // Where a template has instances, those tell what its text does.
  std::vector<Reference> To(const Decl& declaration) const {
    std::vector<Reference> found;
    const auto all = references_.find(IdentityOf(declaration));
    if (all != references_.end())
      llvm::copy_if(all->second, std::back_inserter(found),
                    [this](const Reference& each) {
                      return !each.is_in_template ||
                             !IsInstantiated(*each.function);
                    });
    return found;
  }
  bool IsInstantiated(const FunctionDecl& function) const {
    return concrete_.contains(IdentityOf(function));
  }

  // Each as it is written and as it is instantiated, with what holds it.
  llvm::MapVector<SourceLocation,
                  std::vector<std::pair<const VarDecl*, const NamedDecl*>>>
      variables;

 private:
  bool Note(const ValueDecl& named, const Expr& expression) {
    const auto* variable = dyn_cast<VarDecl>(&named);
    if ((variable != nullptr ? variable->hasGlobalStorage()
                             : isa<FunctionDecl>(named)) &&
        unit_.IsUsers(named.getLocation()))
      references_[IdentityOf(named)].push_back(
          {&expression, root_, function_, top_level_,
           function_ != nullptr && function_->isDependentContext()});
    return true;
  }

  Unit& unit_;
  const NamedDecl* top_level_ = nullptr;
  const FunctionDecl* function_ = nullptr;
  const Stmt* root_ = nullptr;
  llvm::DenseSet<SourceLocation> concrete_;
  llvm::DenseMap<SourceLocation, std::vector<Reference>> references_;
};

// The first function of a library that running `code` calls and `fits` accepts.
const FunctionDecl* FindLibraryCall(
    const Stmt* code, llvm::function_ref<bool(const FunctionDecl&)> fits,
    Unit* unit) {
  llvm::SetVector<const Stmt*> reached;
  reached.insert(code);
  const FunctionDecl* found = nullptr;
  for (size_t next = 0; next < reached.size() && found == nullptr; ++next) {
    ForEachStatement(reached[next], [&](const Stmt& statement) {
      const FunctionDecl* callee = CalleeOf(statement);
      if (const auto* construction = dyn_cast<CXXConstructExpr>(&statement))
        callee = construction->getConstructor();
      if (callee == nullptr || found != nullptr) return;
      const Origin origin = unit->OriginOf(*callee);
      if (origin == Origin::kExternal && fits(*callee)) found = callee;
      if (origin != Origin::kUser) return;
      reached.insert(callee->getBody());
      if (const auto* constructor =
              dyn_cast_or_null<CXXConstructorDecl>(callee->getDefinition())) {
        for (const CXXCtorInitializer* each : constructor->inits())
          reached.insert(each->getInit());
      }
    });
  }
  return found;
}

// Whether two calls with the same arguments give different values.
bool GivesFreshValues(const FunctionDecl& function) {
  const std::string name = QualifiedName(function);
  return llvm::is_contained({"clock", "clock_gettime", "drand48", "getrandom",
                             "gettimeofday", "lrand48", "rand", "random",
                             "std::random_device::operator()", "time"},
                            name) ||
         (StringRef(name).starts_with("std::chrono::") &&
          StringRef(name).ends_with("::now"));
}

// Whether it may set something that later calls into its library go by, as
// srand and fesetround do.
bool MaySetUpLibrary(const FunctionDecl& function) {
  if (QualifiedName(function) == "std::locale::global") return true;
  if (function.getIdentifier() == nullptr || function.isCXXClassMember() ||
      function.getPrimaryTemplate() != nullptr || function.isConstexpr() ||
      function.getBuiltinID() != 0 || function.isNoReturn() ||
      function.hasAttr<ConstAttr>() || function.hasAttr<PureAttr>() ||
      function.getEnclosingNamespaceContext()->isStdNamespace())
    return false;
  return !GivesFreshValues(function) &&
         !llvm::is_contained({"atexit", "atof", "fflush", "fputs", "getenv",
                              "putchar", "puts", "sysconf"},
                             function.getName());
}

// A lock holds no value: a copy of it is harmless as long as the data is not
// copied.
bool HoldsNoValue(QualType type) {
  const CXXRecordDecl* record = type->getAsCXXRecordDecl();
  return record != nullptr && record->hasDefinition() &&
         (record->isEmpty() ||
          (record->isInStdNamespace() && record->getIdentifier() != nullptr &&
           record->getName().ends_with("mutex")));
}

class StateFinder {
 public:
  StateFinder(const std::vector<Decl*>& declarations, Unit* unit)
      : unit_(*unit), index_(unit) {
    for (Decl* each : declarations) index_.Add(each);
    for (const auto& [identity, versions] : index_.variables) {
      for (const auto& [variable, top_level] : versions)
        NoteInitialiser(*variable, *top_level);
      AddState(*versions.back().first, *versions.back().second);
    }
    for (const Decl* each : declarations) {
      if (each->hasAttr<ConstructorAttr>() && each->hasBody())
        NoteStart(*cast<NamedDecl>(each), each->getBody(),
                  Chunk::Start::kInitialiser);
    }
  }

 private:
  void NoteInitialiser(const VarDecl& variable, const NamedDecl& top_level) {
    const Expr* value = variable.getInit();
    if (variable.isLocalVarDecl() || value == nullptr ||
        value->isInstantiationDependent())
      return;
    const SourceLocation at = variable.getLocation();
    const bool is_frameworks =
        at.isMacroID() &&
        !unit_.IsWrittenByUser(variable.getTypeSpecStartLoc()) &&
        unit_.OriginOf(unit_.sources().getSpellingLoc(
            variable.getTypeSpecStartLoc())) == Origin::kLegacy;
    if (is_frameworks) {
      NoteStart(variable, nullptr, Chunk::Start::kRegistration);
    } else if (!variable.hasConstantInitialization() &&
               value->HasSideEffects(unit_.ast())) {
      NoteStart(variable, value,
                &variable == &top_level && !variable.isTemplated()
                    ? Chunk::Start::kInitialiser
                    : Chunk::Start::kMemberInitialiser);
    }
  }

  void NoteStart(const NamedDecl& declaration, const Stmt* code,
                 Chunk::Start start) {
    if (Chunk* chunk = unit_.ChunkAt(declaration.getLocation()))
      chunk->start = std::max(chunk->start, start);
    if (!index_.To(declaration).empty()) return;
    if (const FunctionDecl* call =
            FindLibraryCall(code, MaySetUpLibrary, &unit_))
      unit_.facts().library_initialisers.push_back(
          {unit_.ExpandedSpan(declaration.getLocation()), Diag::kNotCarried,
           "this calls " + QualifiedName(*call) +
               " when the program starts, and a port is loaded without it; "
               "make that call in the kernel or in your program, or port "
               "--in-place"});
  }

  void AddState(const VarDecl& variable, const NamedDecl& top_level) {
    const auto* function =
        dyn_cast_or_null<FunctionDecl>(variable.getParentFunctionOrMethod());
    // Such as the level that VLOG keeps at each place where it stands.
    const bool is_librarys = variable.isStaticLocal() &&
                             !unit_.IsWrittenByUser(variable.getBeginLoc());
    // A context ends with its call, so no pointer to one is read after that.
    if (is_librarys || HoldsNoValue(variable.getType()) ||
        IsContextPointer(variable.getType()) ||
        (function != nullptr && !index_.IsInstantiated(*function)))
      return;
    State state{unit_.ExpandedSpan(variable.getLocation()),
                variable.getNameAsString(), EntityOf(top_level)};
    state.changes = StartsDifferently(variable);
    if (!state.changes && !CanChangeThrough(variable.getType(), true)) return;
    if (CanChangeThrough(variable.getType(), true)) {
      llvm::DenseSet<SourceLocation> followed;
      FollowAccess(variable, &state, &followed);
    }
    const std::string key = state.entity.name + " " + state.name + " " +
                            std::to_string(state.where.range.begin);
    unit_.Annotate(variable.getLocation(), DeclaresState{key});
    unit_.facts().states[key] = std::move(state);
  }

  // Whether a second copy could get another first value.
  bool StartsDifferently(const VarDecl& variable) const {
    bool takes_local = false;
    for (const auto* name : AllIn<DeclRefExpr>(variable.getInit())) {
      const auto* used = dyn_cast<VarDecl>(name->getDecl());
      takes_local |= used != nullptr && used->hasLocalStorage() &&
                     used->getDeclContext() == variable.getDeclContext() &&
                     !used->isUsableInConstantExpressions(unit_.ast());
    }
    return takes_local || FindLibraryCall(variable.getInit(), GivesFreshValues,
                                          &unit_) != nullptr;
  }

  // Whether other files can name it.
  bool IsNameable(const NamedDecl& declaration) const {
    if (!declaration.isExternallyVisible() ||
        declaration.getAccess() == AS_private ||
        declaration.getParentFunctionOrMethod() != nullptr)
      return false;
    if (!unit_.IsInMainFile(FirstDeclaration(declaration).getLocation()))
      return true;
    const auto* variable = dyn_cast<VarDecl>(&declaration);
    const bool is_text = variable != nullptr && variable->hasInit() &&
                         isa<clang::StringLiteral>(Strip(variable->getInit()));
    return !declaration.isCXXClassMember() && IsCompiledOnce(declaration) &&
           !is_text && !(variable != nullptr && IsOnDevice(*variable));
  }

  // nvcc links each file's device code on its own. The parse has these words as
  // empty macros, so the text tells.
  bool IsOnDevice(const VarDecl& variable) const {
    const Chunk* chunk = unit_.ChunkAt(variable.getLocation());
    if (chunk == nullptr) return false;
    const SourceText& text = unit_.TextOf(chunk->span.file);
    const Range name = unit_.ExpandedSpan(variable.getLocation()).range;
    return llvm::any_of(text.Tokens({chunk->span.range.begin, name.begin}),
                        [&text](const Token& token) {
                          return llvm::is_contained(
                              {"__constant__", "__device__"}, text.Text(token));
                        });
  }

  // `handle` is the variable, or a function that returns a way to write it.
  void FollowAccess(const NamedDecl& handle, State* state,
                    llvm::DenseSet<SourceLocation>* followed) {
    if (!followed->insert(IdentityOf(handle)).second) return;
    if (IsNameable(handle) && state->exposed_as.empty())
      state->exposed_as = handle.getNameAsString();
    state->changes |= SkippedCodeWrites(handle);
    for (const Reference& reference : index_.To(handle)) {
      const Expr* access =
          isa<FunctionDecl>(handle) ? CallAt(reference) : reference.expression;
      const Access kind = access != nullptr
                              ? writes_.Classify(*access, *reference.root)
                              : Access::kWrite;
      if (kind == Access::kReturn && reference.function != nullptr) {
        FollowAccess(*reference.function, state, followed);
      } else if (kind != Access::kRead) {
        state->writers.insert(EntityOf(*reference.top_level));
        llvm::DenseSet<SourceLocation> callers;
        state->changes |= !RunsOnlyAtStart(reference, &callers);
      }
    }
    // Whoever holds such a function calls it without naming it.
    const auto* method = dyn_cast<CXXMethodDecl>(&handle);
    state->changes |= method != nullptr &&
                      (method->isVirtual() || method->getParent()->isLambda());
  }

  // Null if the function is named but not called.
  const Expr* CallAt(const Reference& reference) {
    if (isa<CXXConstructExpr>(reference.expression))
      return reference.expression;
    const auto* call = dyn_cast_or_null<CallExpr>(
        writes_.ParentsIn(*reference.root)
            .getParentIgnoreParenImpCasts(
                const_cast<Expr*>(reference.expression)));
    return call != nullptr && call->getCallee()->IgnoreParenImpCasts() ==
                                  reference.expression
               ? call
               : nullptr;
  }

  bool RunsOnlyAtStart(const Reference& reference,
                       llvm::DenseSet<SourceLocation>* callers) {
    if (reference.function == nullptr) {
      const auto* variable = dyn_cast<VarDecl>(reference.top_level);
      // One that keeps a pointer or a reference lets others write later.
      return variable != nullptr &&
             variable->getTLSKind() == VarDecl::TLS_None &&
             !variable->getType()->isPointerType() &&
             !variable->getType()->isReferenceType();
    }
    const FunctionDecl& function = *reference.function;
    if (!callers->insert(IdentityOf(function)).second) return true;
    const auto* method = dyn_cast<CXXMethodDecl>(&function);
    const std::vector<Reference> calls = index_.To(function);
    if (function.hasAttr<ConstructorAttr>() && calls.empty()) return true;
    return !calls.empty() && !IsNameable(function) &&
           (method == nullptr || !method->isVirtual()) &&
           llvm::all_of(calls, [&](const Reference& call) {
             return CallAt(call) != nullptr && RunsOnlyAtStart(call, callers);
           });
  }

  bool SkippedCodeWrites(const NamedDecl& handle) const {
    const std::string name = handle.getNameAsString();
    for (const auto& [path, file] : unit_.facts().files) {
      const SourceText& text = unit_.TextOf(path);
      for (const Range skipped : file.skipped) {
        const ArrayRef<Token> tokens = text.Tokens(skipped);
        for (size_t i = 1; i < tokens.size(); ++i) {
          if (text.Text(tokens[i]) == name && LooksWritten(text, tokens, i))
            return true;
        }
      }
    }
    return false;
  }

  static bool LooksWritten(const SourceText& text, ArrayRef<Token> tokens,
                           size_t name) {
    if (llvm::is_contained({"++", "--", "&"}, text.Text(tokens[name - 1])))
      return true;
    int depth = 0;
    for (const Token& token : tokens.drop_front(name + 1)) {
      const StringRef word = text.Text(token);
      depth += static_cast<int>(word == "(" || word == "[");
      if (depth == 0)
        return llvm::is_contained({"++", "--", ".", "->"}, word) ||
               (word.ends_with("=") &&
                !llvm::is_contained({"==", "!=", "<=", ">="}, word));
      depth -= static_cast<int>(word == ")" || word == "]");
    }
    return false;
  }

  Unit& unit_;
  ReferenceIndex index_;
  Writes writes_;
};

}  // namespace

void FindState(const std::vector<Decl*>& declarations, Unit* unit) {
  const StateFinder finder(declarations, unit);
}

}  // namespace fluid2phi
