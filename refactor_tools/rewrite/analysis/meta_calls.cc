// The callers of a function that returns a DenseTensorMeta. Most make a tensor
// from the result, and now make the tensor first and have it filled.
#include "rewrite/analysis/meta_functions.h"

namespace fluid2phi {

using namespace clang;

namespace {

std::vector<const DeclRefExpr*> UsesOf(const VarDecl& variable,
                                       const Stmt* body) {
  std::vector<const DeclRefExpr*> uses = AllIn<DeclRefExpr>(body);
  llvm::erase_if(uses, [&variable](const DeclRefExpr* each) {
    return each->getDecl() != &variable;
  });
  return uses;
}

// Whether the value is the variable, or std::move of it.
bool Passes(const Expr* value, const VarDecl& variable) {
  const std::optional<Call> move = AsCall(Strip(value));
  return NamedVariable(move && move->name == "std::move" ? move->arguments[0]
                                                         : value) == &variable;
}

bool IsDenseTensor(QualType type) {
  const CXXRecordDecl* record = type->getAsCXXRecordDecl();
  return record != nullptr && record->getName() == "DenseTensor";
}

bool MakesStorage(const Expr& value) {
  const auto* call = dyn_cast<CallExpr>(value.IgnoreUnlessSpelledInSource());
  if (call == nullptr) return false;
  const auto* unresolved = dyn_cast<OverloadExpr>(call->getCallee());
  const FunctionDecl* callee = call->getDirectCallee();
  const DeclarationName name = unresolved != nullptr ? unresolved->getName()
                               : callee != nullptr   ? callee->getDeclName()
                                                     : DeclarationName();
  return name.getAsString() == "make_intrusive";
}

// A tensor that is made from a meta, and gets no memory for it.
struct EmptyTensor {
  const Expr* meta = nullptr;
  bool is_shared = false;
};
std::optional<EmptyTensor> AsEmptyTensor(const Expr* made, const VarDecl& meta);

// Whether all that the function does is to return such a tensor.
bool MakesEmptyTensor(const FunctionDecl& function, const VarDecl& meta) {
  const auto* body = dyn_cast_or_null<CompoundStmt>(function.getBody());
  if (body == nullptr || body->size() != 2) return false;
  const VarDecl* tensor = SoleVariableOf(body->body_front());
  const auto* result = dyn_cast<ReturnStmt>(body->body_back());
  return tensor != nullptr && result != nullptr &&
         IsDenseTensor(tensor->getType()) && tensor->hasInit() &&
         NamedVariable(result->getRetValue()) == tensor &&
         UsesOf(meta, body).size() == 1 &&
         AsEmptyTensor(tensor->getInit(), meta);
}

// In a template, the overloads that take a meta there.
std::vector<const FunctionDecl*> CalleesTakingMeta(const CallExpr& call,
                                                   size_t index) {
  std::vector<const FunctionDecl*> callees;
  if (const auto* overloads = dyn_cast<OverloadExpr>(call.getCallee())) {
    for (const NamedDecl* each : overloads->decls())
      callees.push_back(each->getUnderlyingDecl()->getAsFunction());
  } else if (call.getDirectCallee() != nullptr) {
    callees = {&AsWritten(*call.getDirectCallee())};
  }
  llvm::erase_if(callees, [index](const FunctionDecl* each) {
    return each == nullptr || each->getNumParams() <= index ||
           !IsTensorMeta(each->getParamDecl(index)->getType());
  });
  return callees;
}

std::optional<EmptyTensor> AsEmptyTensor(const Expr* made,
                                         const VarDecl& meta) {
  made = Strip(made);
  const std::optional<Call> call = AsCall(made);
  std::vector<const Expr*> arguments;
  if (call) {
    arguments = call->arguments;
  } else if (const auto* built = dyn_cast<CXXConstructExpr>(made)) {
    arguments.assign(built->arg_begin(), built->arg_end());
  } else if (const auto* list = dyn_cast<ParenListExpr>(made)) {
    for (const Stmt* each : list->children())
      arguments.push_back(cast<Expr>(each));
  }
  if (arguments.size() != 2 || !Passes(arguments[1], meta)) return std::nullopt;
  const bool is_shared = call && call->name == "std::make_shared" &&
                         !call->TypeArgument().isNull() &&
                         IsDenseTensor(call->TypeArgument());
  if (call && !is_shared) {
    const auto callees = CalleesTakingMeta(*call->expression, 1);
    if (callees.empty() || !llvm::all_of(callees, [](const FunctionDecl* each) {
          const FunctionDecl* defined = each->getDefinition();
          return defined != nullptr &&
                 MakesEmptyTensor(*defined, *defined->getParamDecl(1));
        }))
      return std::nullopt;
    return EmptyTensor{arguments[1]};
  }
  // The constructor that takes an Allocator* allocates for the meta, and the
  // one that takes a storage does not.
  return MakesStorage(*arguments[0])
             ? std::optional(EmptyTensor{arguments[1], is_shared})
             : std::nullopt;
}

class MetaCallEditor : public MetaEditor {
 public:
  using MetaEditor::MetaEditor;

  // `next` is null at the end of a block.
  void Rewrite(const Stmt& statement, const Stmt* next) {
    const VarDecl& result = *SoleVariableOf(&statement);
    const auto& call = cast<CallExpr>(*Strip(result.getInit()));
    const FunctionDecl& callee =
        *NamedMetaFunction(*call.getCallee()->IgnoreImpCasts(), &finder_.unit);
    if (CountOfResults(callee) != 1) Refuse("it takes several results");
    const Call written = *AsCall(&call);
    for (const Expr* argument : written.arguments) {
      if (IsTensorMeta(argument->getType())) PassTensor(*argument);
      if (IsTensorMetaList(argument->getType())) PassTensors(*argument);
    }
    const std::string output = FreshName("meta_out");
    AppendArgument(call, "&" + output);

    const VarDecl* tensor = next != nullptr ? SoleVariableOf(next) : nullptr;
    const std::optional<EmptyTensor> empty =
        tensor != nullptr && tensor->hasInit() &&
                !tensor->getType().isConstQualified() &&
                UsesOf(result, function_.getBody()).size() == 1
            ? AsEmptyTensor(tensor->getInit(), result)
            : std::nullopt;
    if (empty) {
      Replace(empty->meta->getSourceRange(), PhiName("DenseTensorMeta") + "()");
      const std::string name = tensor->getNameAsString();
      FillNextTensor(
          statement, *next, call,
          StrCat(output, "(", empty->is_shared ? name + ".get()" : "&" + name,
                 ")"));
    } else {
      FillSpareTensor(statement, call, output);
    }
    Record(call.getCallee()->getEndLoc(), callee);
  }

 private:
  void FillNextTensor(const Stmt& statement, const Stmt& next,
                      const CallExpr& call, const std::string& declarator) {
    EditBuilder builder = Builder();
    const std::string line = NewLineAt(statement.getBeginLoc());
    const std::string made = builder.ArgumentHole(next.getSourceRange());
    const std::string filled = builder.Hole(call.getSourceRange());
    edits_.push_back(
        builder.Replace(SourceRange(statement.getBeginLoc(), next.getEndLoc()),
                        StrCat(made, line, PhiName("MetaTensor"), " ",
                               declarator, ";", line, filled, ";")));
  }

  // The rest of the function goes on with a DenseTensorMeta.
  void FillSpareTensor(const Stmt& statement, const CallExpr& call,
                       const std::string& output) {
    const VarDecl& result = *SoleVariableOf(&statement);
    const std::string tensor = FreshName(result.getNameAsString() + "_holder");
    const std::string line = NewLineAt(statement.getBeginLoc());
    Replace(
        statement.getSourceRange(),
        StrCat(PhiName("DenseTensor"), " ", tensor, ";", line,
               PhiName("MetaTensor"), " ", output, "(&", tensor, ");", line,
               "$0;", line, "$1 = ", tensor, ".meta();"),
        {call.getSourceRange(), {result.getBeginLoc(), result.getLocation()}});
  }

  // The call in `x.meta()`.
  static std::optional<Call> AsMetaOfTensor(const Expr& value) {
    std::optional<Call> call = AsCall(Strip(&value));
    return call && call->name == "meta" && call->object != nullptr &&
                   !call->object->isImplicitCXXThis()
               ? call
               : std::nullopt;
  }

  // A tensor converts to a MetaTensor, and a meta alone does not.
  void PassTensor(const Expr& meta) {
    if (const std::optional<Call> call = AsMetaOfTensor(meta))
      return Replace(meta.getSourceRange(), call->arrow ? "*$0" : "$0",
                     {call->ObjectRange()});
    Replace(meta.getSourceRange(),
            StrCat(PhiName("DenseTensor"), "(std::shared_ptr<",
                   PhiName("Allocation"), ">(), $0)"),
            {meta.getSourceRange()});
  }

  // A MetaTensor points to its tensor, which must outlive the list and not
  // change meanwhile.
  bool MakeLasting(const Expr& tensor) {
    const auto is_lasting = [](const VarDecl* variable) {
      return isa_and_nonnull<ParmVarDecl>(variable) &&
             variable->getType().getNonReferenceType().isConstQualified();
    };
    const VarDecl* variable = NamedVariable(&tensor);
    for (const auto* loop : AllIn<CXXForRangeStmt>(function_.getBody())) {
      if (loop->getLoopVariable() != variable) continue;
      Replace({variable->getBeginLoc(), variable->getTypeSpecEndLoc()},
              "const auto&");
      return is_lasting(NamedVariable(loop->getRangeInit()));
    }
    return is_lasting(variable);
  }

  void PassTensors(const Expr& metas) {
    const VarDecl* list = NamedVariable(&metas);
    const auto* made = list != nullptr && list->isLocalVarDecl()
                           ? dyn_cast_or_null<CXXConstructExpr>(list->getInit())
                           : nullptr;
    size_t understood = 1;
    for (const Call& call : CallsIn(function_.getBody())) {
      if (call.object == nullptr || NamedVariable(call.object) != list)
        continue;
      const std::optional<Call> getter =
          (call.name == "push_back" || call.name == "emplace_back") &&
                  call.arguments.size() == 1
              ? AsMetaOfTensor(*call.arguments[0])
              : std::nullopt;
      if (getter && MakeLasting(*getter->object)) {
        PassTensor(*call.arguments[0]);
        ++understood;
      }
      if (call.name == "reserve") ++understood;
    }
    if (made == nullptr || made->getNumArgs() != 0 ||
        understood != UsesOf(*list, function_.getBody()).size())
      return Refuse("its list is not simply filled with its tensors' metas");
    Replace({list->getBeginLoc(), list->getTypeSpecEndLoc()},
            "std::vector<" + PhiName("MetaTensor") + ">");
  }
};

bool DeclaresMetaFromCall(const Stmt* statement, Unit* unit) {
  const VarDecl* variable = SoleVariableOf(statement);
  const auto* call = variable != nullptr && variable->hasLocalStorage() &&
                             variable->hasInit() &&
                             variable->getInitStyle() == VarDecl::CInit
                         ? dyn_cast<CallExpr>(Strip(variable->getInit()))
                         : nullptr;
  return call != nullptr &&
         NamedMetaFunction(*call->getCallee()->IgnoreImpCasts(), unit) !=
             nullptr;
}

}  // namespace

void RewriteMetaCalls(const FunctionDecl& caller, UseFinder* finder) {
  std::optional<MetaCallEditor> editor;
  for (const auto* block : AllIn<CompoundStmt>(caller.getBody())) {
    const std::vector<const Stmt*> statements(block->body_begin(),
                                              block->body_end());
    for (const auto& [index, statement] : llvm::enumerate(statements)) {
      if (!DeclaresMetaFromCall(statement, &finder->unit)) continue;
      if (!editor) editor.emplace(caller, finder);
      editor->Rewrite(*statement, index + 1 < statements.size()
                                      ? statements[index + 1]
                                      : nullptr);
    }
  }
}

}  // namespace fluid2phi
