// The declarations and the body of a function that returns DenseTensorMetas.
#include "rewrite/analysis/meta_functions.h"

namespace fluid2phi {

using namespace clang;

namespace {

class MetaFunctionEditor : public MetaEditor {
 public:
  MetaFunctionEditor(const FunctionDecl& function, UseFinder* finder)
      : MetaEditor(function, finder) {
    const size_t count = CountOfResults(function);
    for (size_t i = 0; i < count; ++i)
      outputs_.push_back(FreshName(count == 1 ? "out" : StrCat("out", i)));
    RewriteSignature();
    AddOverloadsForDefaults();
    if (function.doesThisDeclarationHaveABody()) RewriteBody();
    Record(function.getLocation(), function);
    // Its calls are edited with it, and count as uses of their own.
    for (const auto& [call, callee] : calls_) {
      AppendArgument(*call, StrJoin(outputs_, ", "));
      Record(call->getCallee()->getEndLoc(), *callee);
      finder->flow.Tie(MetaFunctionNode(*callee, finder),
                       MetaFunctionNode(function, finder));
    }
  }

 private:
  // Empty for a parameter that keeps its type.
  std::string NewTypeOf(const ParmVarDecl& parameter) const {
    const std::string meta = PhiName("MetaTensor");
    return IsTensorMeta(parameter.getType()) ? "const " + meta + "&"
           : IsTensorMetaList(parameter.getType())
               ? "const std::vector<" + meta + ">&"
               : "";
  }

  std::string OutputParameters() const {
    return StrJoin(outputs_, ", ", [this](std::string* text, const auto& name) {
      StrAppend(text, PhiName("MetaTensor"), "* ", name);
    });
  }

  void RewriteSignature() {
    if (function_.isTemplated() || function_.isConstexpr() ||
        function_.isVariadic() ||
        function_.getDeclaredReturnType().hasQualifiers() ||
        function_.getType()->castAs<FunctionProtoType>()->hasTrailingReturn())
      Refuse("it is a template, or has an unusual signature");
    edits_.push_back(Builder().Replace(
        function_.getReturnTypeSourceRange(), "void",
        function_.isFirstDecl() ? rule_.includes : std::vector<std::string>()));
    for (const ParmVarDecl* parameter : function_.parameters()) {
      const std::string type = NewTypeOf(*parameter);
      if (type.empty()) continue;
      if (!parameter->getType()->isLValueReferenceType() ||
          !parameter->getType()->getPointeeType().isConstQualified() ||
          parameter->hasDefaultArg())
        Refuse("it does not take each DenseTensorMeta by const reference");
      Replace({parameter->getBeginLoc(), parameter->getTypeSpecEndLoc()}, type);
      inputs_.insert(parameter);
    }
    Replace(
        function_.getFunctionTypeLoc().getRParenLoc(),
        StrCat(function_.param_empty() ? "" : ", ", OutputParameters(), ")"));
  }

  std::string TextOf(SourceRange tokens) const {
    const std::optional<Range> range = Builder().RangeOf(tokens);
    return range ? std::string(Builder().text().Text(*range)) : "";
  }

  // The outputs come last, so each default argument becomes an overload.
  void AddOverloadsForDefaults() {
    std::string declared;
    std::vector<std::string> passed;
    std::string overloads;
    for (const auto& [index, parameter] :
         llvm::enumerate(function_.parameters())) {
      const std::string name = parameter->getNameAsString();
      const SourceLocation last = name.empty() ? parameter->getTypeSpecEndLoc()
                                               : parameter->getLocation();
      if (parameter->hasDefaultArg() && !parameter->hasInheritedDefaultArg()) {
        std::vector<std::string> arguments = passed;
        for (const ParmVarDecl* rest : function_.parameters().drop_front(index))
          arguments.push_back(TextOf(rest->getDefaultArgRange()));
        llvm::append_range(arguments, outputs_);
        if (llvm::is_contained(arguments, ""))
          Refuse("it has default arguments beside unnamed parameters");
        StrAppend(&overloads, "\n\ninline void ", function_.getNameAsString(),
                  "(", declared, OutputParameters(), ") {\n  ",
                  function_.getNameAsString(), "(", StrJoin(arguments, ", "),
                  ");\n}");
        Replace({last, parameter->getEndLoc()}, "$0", {last});
      }
      const std::string type = NewTypeOf(*parameter);
      StrAppend(&declared,
                type.empty() ? TextOf({parameter->getBeginLoc(), last})
                             : StrCat(type, " ", name),
                ", ");
      passed.push_back(name);
    }
    if (overloads.empty()) return;
    std::optional<Range> end = Builder().RangeOf(function_.getEndLoc());
    if (end) end->begin = end->end = Builder().text().WithSemicolon(*end).end;
    edits_.push_back(Builder().Replace(end, overloads));
  }

  void RewriteBody() {
    constants_.emplace(function_);
    const auto returns = AllIn<ReturnStmt>(function_.getBody());
    // A local variable that every return gives is the output itself.
    const VarDecl* returned =
        returns.empty() ? nullptr : NamedVariable(returns[0]->getRetValue());
    if (returned != nullptr && returned->isLocalVarDecl() &&
        returned->hasLocalStorage() &&
        !returned->getType()->isReferenceType() && outputs_.size() == 1 &&
        llvm::all_of(returns, [returned](const ReturnStmt* each) {
          return NamedVariable(each->getRetValue()) == returned;
        }))
      result_ = returned;
    Walk(function_.getBody());
  }

  bool IsInputList(const Expr* value) const {
    return value != nullptr && inputs_.contains(NamedVariable(value)) &&
           IsTensorMetaList(value->getType());
  }

  // Whether it is a parameter, or an entry of one, and so becomes a MetaTensor.
  // An entry's index is walked.
  bool TakeInput(const Expr* value) {
    if (inputs_.contains(NamedVariable(value)))
      return IsTensorMeta(value->getType());
    const std::optional<Call> entry = AsCall(Strip(value));
    if (!entry || !IsInputList(entry->object) ||
        !llvm::is_contained({"operator[]", "at", "front", "back"}, entry->name))
      return false;
    for (const Expr* index : entry->arguments) Walk(index);
    return true;
  }

  // The tensor in `x.lod`. Null if the value is anything else.
  const Expr* OwnerOfLod(const Expr* value) {
    const auto* field = dyn_cast<MemberExpr>(Strip(value));
    return field != nullptr && field->getMemberDecl()->getName() == "lod" &&
                   TakeInput(field->getBase())
               ? field->getBase()
               : nullptr;
  }

  std::string Setter(StringRef field, const Expr* value,
                     const std::string& output, EditBuilder* builder) {
    const Expr* owner = field == "lod" ? OwnerOfLod(value) : nullptr;
    if (owner != nullptr)
      return StrCat(output, "->share_lod(",
                    builder->Hole(owner->getSourceRange()), ")");
    if (!IsSettable(field))
      Refuse(
          "it sets what a MetaTensor cannot: an offset, or a LoD of its own");
    Walk(value);
    return StrCat(output, "->set_", field.str(), "(",
                  builder->ArgumentHole(value->getSourceRange()), ")");
  }

  static bool IsSettable(StringRef field) {
    return field == "dims" || field == "dtype" || field == "layout";
  }

  // The statements that give `output` that value.
  std::vector<std::string> Fill(const Expr* value, const std::string& output,
                                EditBuilder* builder) {
    value = Strip(value);
    if (const auto* cast = dyn_cast<CXXFunctionalCastExpr>(value))
      value = Strip(cast->getSubExpr());
    if (TakeInput(value))
      return {StrCat(output, "->share_meta(",
                     builder->Hole(value->getSourceRange()), ")")};
    const auto* made = dyn_cast<CXXConstructExpr>(value);
    if (made == nullptr || made->getNumArgs() < 2) {
      Refuse("it builds its result in a way that has no MetaTensor form");
      return {};
    }
    std::vector<std::string> statements;
    bool has_layout = false;
    for (const auto& [parameter, argument] :
         llvm::zip(made->getConstructor()->parameters(), made->arguments())) {
      if (isa<CXXDefaultArgExpr>(argument)) continue;
      has_layout |= parameter->getName() == "layout";
      statements.push_back(
          Setter(parameter->getName(), argument, output, builder));
    }
    if (!has_layout)
      statements.push_back(
          StrCat(output, "->set_layout(", PhiName("DataLayout::NCHW"), ")"));
    return statements;
  }

  std::vector<std::string> FillAll(const Expr* value, EditBuilder* builder) {
    const auto* call = dyn_cast<CallExpr>(Strip(value));
    if (const FunctionDecl* callee =
            call != nullptr
                ? NamedMetaFunction(*call->getCallee()->IgnoreImpCasts(),
                                    &finder_.unit)
                : nullptr) {
      calls_.emplace_back(call, callee);
      const Call written = *AsCall(call);
      for (const Expr* argument : written.arguments) {
        if (IsInputList(argument) || TakeInput(argument)) continue;
        if (IsTensorMeta(argument->getType()) ||
            IsTensorMetaList(argument->getType()))
          Refuse("it passes on a DenseTensorMeta that is no parameter");
        Walk(argument);
      }
      return {builder->Hole(call->getSourceRange())};
    }
    if (outputs_.size() == 1) return Fill(value, outputs_[0], builder);

    std::vector<const Expr*> parts;
    const std::optional<Call> maker = AsCall(Strip(value));
    if (maker && StringRef(maker->name).starts_with("std::make_"))
      parts = maker->arguments;
    if (const auto* made = dyn_cast<CXXConstructExpr>(Strip(value)))
      parts.assign(made->arg_begin(), made->arg_end());
    if (parts.size() != outputs_.size())
      Refuse("it builds its results in a way that has no MetaTensor form");
    std::vector<std::string> statements;
    for (const auto& [part, output] : llvm::zip(parts, outputs_))
      llvm::append_range(statements, Fill(part, output, builder));
    return statements;
  }

  void ReplaceStatement(const Stmt& old,
                        const std::vector<std::string>& statements,
                        const EditBuilder& builder) {
    std::optional<Range> range = builder.RangeOf(old.getSourceRange());
    if (range && builder.text().WordBefore(range->end) != ";")
      range = builder.text().WithSemicolon(*range);
    const bool is_in_block =
        isa<CompoundStmt>(constants_->parents().getParent(&old));
    std::string text = StrJoin(
        statements, ";" + (is_in_block ? NewLineAt(old.getBeginLoc()) : " "));
    if (!text.empty()) text += ";";
    if (!is_in_block && statements.size() != 1) text = "{ " + text + " }";
    edits_.push_back(builder.Replace(range, text));
  }

  void RewriteReturn(const ReturnStmt& statement) {
    EditBuilder builder = Builder();
    std::vector<std::string> statements;
    if (result_ == nullptr)
      statements = FillAll(statement.getRetValue(), &builder);
    if (cast<CompoundStmt>(function_.getBody())->body_back() != &statement)
      statements.emplace_back("return");
    ReplaceStatement(statement, statements, builder);
  }

  // Null unless it is a field of the variable that becomes the output.
  const MemberExpr* FieldOfResult(const Expr* value) const {
    const auto* field = dyn_cast<MemberExpr>(value->IgnoreParens());
    return field != nullptr && result_ != nullptr &&
                   NamedVariable(field->getBase()) == result_
               ? field
               : nullptr;
  }

  bool RewriteAssignment(const Stmt& statement) {
    std::vector<const Expr*> sides;
    if (const auto* plain = dyn_cast<BinaryOperator>(&statement);
        plain != nullptr && plain->getOpcode() == BO_Assign)
      sides = {plain->getLHS(), plain->getRHS()};
    if (const auto* call = dyn_cast<CXXOperatorCallExpr>(&statement);
        call != nullptr && call->getOperator() == OO_Equal)
      sides = {call->getArg(0), call->getArg(1)};
    const MemberExpr* field = sides.empty() ? nullptr : FieldOfResult(sides[0]);
    if (field == nullptr) return false;
    EditBuilder builder = Builder();
    const std::string text = Setter(field->getMemberDecl()->getName(), sides[1],
                                    outputs_[0], &builder);
    edits_.push_back(builder.Replace(statement.getSourceRange(), text));
    return true;
  }

  // A getter returns a copy, so a write through it would be lost, and a pointer
  // into it would dangle.
  bool IsOnlyRead(const Expr& value) const {
    const Stmt* user = constants_->parents().getParentIgnoreParens(&value);
    if (const auto* cast = dyn_cast<ImplicitCastExpr>(user))
      return cast->isPRValue() || IsOnlyRead(*cast);
    if (const auto* method = dyn_cast<MemberExpr>(user))
      user = constants_->parents().getParentIgnoreParens(method);
    const std::optional<Call> call = AsCall(user);
    if (!call || call->object == nullptr ||
        Strip(call->object) != Strip(&value))
      return value.getType().isConstQualified();
    if (call->expression->getType()->isPointerType()) return false;
    if (call->name == "operator[]" || call->name == "at")
      return call->expression->isPRValue() || IsOnlyRead(*call->expression);
    return value.getType().isConstQualified();
  }

  bool RewriteField(const MemberExpr& field) {
    const std::string name = field.getMemberDecl()->getNameAsString();
    if (IsInputList(field.getBase())) return name == "size" || name == "empty";
    const bool is_result = FieldOfResult(&field) != nullptr;
    if (!is_result && !TakeInput(field.getBase())) return false;
    if (!IsSettable(name))
      Refuse("it reads a field that a MetaTensor does not give");
    if (!IsOnlyRead(field))
      Refuse(
          "it writes or points into a field, of which a MetaTensor gives a "
          "copy");
    Replace(is_result ? field.getSourceRange() : field.getMemberLoc(),
            StrCat(is_result ? outputs_[0] + "->" : "", name, "()"));
    const VarDecl* variable =
        SoleVariableOf(constants_->parents().getParentIgnoreParens(&field));
    if (variable == nullptr || !variable->getType()->isReferenceType())
      return true;
    if (is_result) Refuse("it keeps a reference to a field of its result");
    Replace({variable->getBeginLoc(), variable->getTypeSpecEndLoc()},
            "const auto&");
    return true;
  }

  void Walk(const Stmt* statement) {
    if (statement == nullptr || RewriteAssignment(*statement)) return;
    if (const auto* result = dyn_cast<ReturnStmt>(statement);
        result != nullptr && !constants_->IsInside<LambdaExpr>(result))
      return RewriteReturn(*result);
    if (result_ != nullptr && SoleVariableOf(statement) == result_) {
      EditBuilder builder = Builder();
      const auto statements = FillAll(result_->getInit(), &builder);
      return ReplaceStatement(*statement, statements, builder);
    }
    if (const auto* loop = dyn_cast<CXXForRangeStmt>(statement);
        loop != nullptr && IsInputList(loop->getRangeInit()) &&
        loop->getLoopVariable()->getType()->getContainedAutoType() != nullptr) {
      inputs_.insert(loop->getLoopVariable());
      return Walk(loop->getBody());
    }
    if (const auto* field = dyn_cast<MemberExpr>(statement);
        field != nullptr && RewriteField(*field))
      return;
    if (const auto* name = dyn_cast<DeclRefExpr>(statement);
        name != nullptr &&
        (name->getDecl() == result_ || inputs_.contains(name->getDecl())))
      Refuse("it uses a DenseTensorMeta as a whole");
    for (const Stmt* child : statement->children()) Walk(child);
  }

  std::vector<std::string> outputs_;
  // The variables that become MetaTensors, or lists of them.
  llvm::DenseSet<const Decl*> inputs_;
  const VarDecl* result_ = nullptr;
  std::optional<Constants> constants_;
  // Of other such functions, whose results are this one's.
  std::vector<std::pair<const CallExpr*, const FunctionDecl*>> calls_;
};

}  // namespace

void RewriteMetaFunction(const FunctionDecl& function, UseFinder* finder) {
  const MetaFunctionEditor editor(function, finder);
}

}  // namespace fluid2phi
