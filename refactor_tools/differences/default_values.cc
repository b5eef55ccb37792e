// Checks default-constructed values. The defaults of an enum, a DDim, a Place
// and a tensor all differ in phi.
#include "differences/use_judge.h"

namespace fluid2phi {

using namespace clang;

namespace {

std::string WhyDefaultDiffers(Differing kind) {
  if (IsEnumKind(kind))
    return "it starts as zero, which is another enumerator in phi; give it a "
           "value";
  if (kind == Differing::kPlace)
    return "a default Place is the CPU in fluid and undefined in phi; give it "
           "a value";
  return kind == Differing::kShape
             ? "a default DDim has one axis in fluid and no rank in phi; give "
               "it a value"
             : "a new tensor has one axis in fluid and no rank in phi, and its "
               "shape may be read; Resize it first";
}

// Replaces `tokens` by fluid's default value as phi spells it, with a text
// before and after. $0 stands for the tokens.
std::optional<Replacement> WithDefault(QualType type, SourceRange tokens,
                                       const std::string& before,
                                       const std::string& after,
                                       UseJudge* judge,
                                       bool needs_type = false) {
  Replacement remedy{tokens};
  const Differing kind = judge->types.KindOf(type);
  if (kind == Differing::kShape) {
    remedy.text = needs_type ? "common::DDim{0}" : "{0}";
  } else if (kind == Differing::kPlace) {
    remedy.text = "phi::CPUPlace()";
    remedy.includes = {"\"paddle/phi/common/place.h\""};
  } else if (IsTensorKind(kind)) {
    remedy.text = "phi::DenseTensor().Resize({0})";
  } else if (kind == Differing::kRows) {
    remedy.text =
        "[] { phi::SelectedRows rows; rows.mutable_value()->Resize({0}); "
        "return rows; }()";
  } else {
    return std::nullopt;
  }
  remedy.text = before + remedy.text + after;
  if (StringRef(remedy.text).contains("$0")) remedy.holes = {tokens};
  return remedy;
}

std::optional<Replacement> WithInitializer(const DeclaratorDecl& declaration,
                                           UseJudge* judge) {
  if (!IsSpelledOut(declaration.getType())) return std::nullopt;
  return WithDefault(declaration.getType(), declaration.getLocation(),
                     declaration.getNameAsString() + " = ", "", judge);
}

// `rewrite` only gives a declaration or brackets a default where that is short:
// for a shape or a place, without naming its type.
void GiveDefault(UnsafeUse& use, std::optional<Replacement> remedy,
                 bool names_type = false) {
  use.remedy = std::move(remedy);
  use.remedy_suits_rewrite =
      !names_type && (use.nested.kind == Differing::kShape ||
                      use.nested.kind == Differing::kPlace);
}

// The compiler also gives a range to braces that nobody wrote.
bool HasBrackets(const CXXConstructExpr& made) {
  const SourceRange brackets = made.getParenOrBraceRange();
  return brackets.isValid() && brackets.getBegin() != brackets.getEnd();
}

// The nested types that a construction leaves at their defaults. A member of a
// user's class is checked at its declaration, unless it is an enum.
std::vector<NestedType> DefaultsOf(QualType type, bool is_zeroed,
                                   UseJudge* judge) {
  std::vector<NestedType> nested_types = judge->types.NestedIn(type);
  llvm::erase_if(nested_types, [is_zeroed](const NestedType& nested) {
    return !DefaultDiffers(nested.kind) || !nested.is_defaulted ||
           (IsEnumKind(nested.kind) ? !is_zeroed : nested.field != nullptr);
  });
  return nested_types;
}

std::vector<NestedType> DefaultsOf(const CXXConstructExpr& made,
                                   UseJudge* judge) {
  const QualType type = judge->unit.ast().getBaseElementType(made.getType());
  const CXXConstructorDecl& constructor = *made.getConstructor();
  // As SelectedRows(rows, height), which has no shape either.
  const bool is_unshaped =
      HasShape(judge->types.KindOf(type)) &&
      llvm::none_of(constructor.parameters(), [](const ParmVarDecl* each) {
        return DerivesFrom(each->getType(), "phi::TensorBase");
      });
  if (!is_unshaped && !constructor.isDefaultConstructor()) return {};
  return DefaultsOf(
      type,
      made.requiresZeroInitialization() || !judge->unit.IsUsers(constructor),
      judge);
}

std::optional<Replacement> InBrackets(const CXXConstructExpr& made,
                                      UseJudge* judge) {
  if (made.getNumArgs() > 0 || !IsSpelledOut(made.getType()))
    return std::nullopt;
  const auto* allocation = dyn_cast_or_null<CXXNewExpr>(judge->Consumer());
  if (!HasBrackets(made))
    return allocation != nullptr
               ? WithDefault(made.getType(), allocation->getSourceRange(),
                             "$0(", ")", judge, /*needs_type=*/true)
               : std::nullopt;
  const SourceLocation close = made.getParenOrBraceRange().getEnd();
  std::optional<Replacement> remedy =
      WithDefault(made.getType(), close, "",
                  made.isListInitialization() ? "}" : ")", judge);
  if (remedy && remedy->text == "{0}}") remedy->text = "0}";
  return remedy;
}

const CXXConstructExpr* ConstructionOf(const Expr* value) {
  return value != nullptr ? dyn_cast<CXXConstructExpr>(value->IgnoreImplicit())
                          : nullptr;
}

// Local tensors get their shape in statements after their declaration.
void JudgeLocalTensors(const DeclStmt& declarations, UseJudge* judge) {
  if (judge->function == nullptr) return;
  const bool can_add = isa_and_nonnull<CompoundStmt>(judge->Consumer());
  Replacement remedy{declarations.getEndLoc(), ";"};
  std::vector<std::pair<const VarDecl*, NestedType>> unshaped;
  for (const Decl* each : declarations.decls()) {
    const auto* variable = dyn_cast<VarDecl>(each);
    const CXXConstructExpr* made =
        variable != nullptr ? ConstructionOf(variable->getInit()) : nullptr;
    if (made == nullptr || !variable->hasLocalStorage()) continue;
    const QualType type = variable->getType();
    const bool is_list = type->isArrayType();
    const NestedType nested = judge->AsNested(
        is_list ? type->castAsArrayTypeUnsafe()->getElementType() : type);
    if (!HasShape(nested.kind) || DefaultsOf(*made, judge).empty()) continue;
    if (!is_list && judge->new_tensors.EffectOf(*judge->function, *variable) !=
                        NewTensors::Effect::kMayReadShape) {
      judge->judged.insert(made);
    } else if (can_add && !type.isConstQualified() && IsSpelledOut(type)) {
      judge->judged.insert(made);
      unshaped.emplace_back(variable, nested);
      const std::string name = variable->getNameAsString();
      StrAppend(&remedy.text, "\n",
                is_list ? StrCat("for (auto& one : ", name, ") one") : name,
                nested.kind == Differing::kRows ? ".mutable_value()->" : ".",
                "Resize({0});");
    }
  }
  for (const auto& [variable, nested] : unshaped) {
    UnsafeUse& use =
        judge->Add(*variable, nested, WhyDefaultDiffers(nested.kind));
    use.remedy = remedy;
    // Only an instantiation shows whether the shape is read.
    use.remedy_suits_rewrite = !judge->function->isTemplated();
  }
}

void JudgeVariable(const VarDecl& variable, UseJudge* judge) {
  if (isa<ParmVarDecl>(variable) || variable.getType()->isReferenceType() ||
      variable.isThisDeclarationADefinition() == VarDecl::DeclarationOnly)
    return;
  const CXXConstructExpr* made = ConstructionOf(variable.getInit());
  const bool is_unwritten = made != nullptr
                                ? made->getNumArgs() == 0 && !HasBrackets(*made)
                                : variable.getAnyInitializer() == nullptr;
  if (!is_unwritten) return;
  // Static storage starts as zeros, whatever a constructor then does.
  for (const NestedType& nested : judge->types.NestedIn(variable.getType())) {
    if (variable.hasGlobalStorage() && IsEnumKind(nested.kind) &&
        nested.is_inline &&
        (nested.field == nullptr ? nested.is_defaulted
                                 : !nested.field->hasInClassInitializer()))
      judge->Add(variable, nested, WhyDefaultDiffers(nested.kind));
  }
  if (made == nullptr || !judge->judged.insert(made).second) return;
  for (const NestedType& nested : DefaultsOf(*made, judge))
    GiveDefault(judge->Add(variable, nested, WhyDefaultDiffers(nested.kind)),
                WithInitializer(variable, judge));
}

// Whether each constructor that can be called is known to give it a value.
bool IsAlwaysInitialized(const FieldDecl& field) {
  const auto& record = *cast<CXXRecordDecl>(field.getParent());
  const CXXRecordDecl* pattern = record.getTemplateInstantiationPattern();
  const auto sets_it = [&field](const CXXConstructorDecl* constructor) {
    const auto* definition =
        cast_or_null<CXXConstructorDecl>(constructor->getDefinition());
    if (constructor->isDeleted() ||
        (constructor->isCopyOrMoveConstructor() && constructor->isDefaulted()))
      return true;
    return definition != nullptr &&
           llvm::any_of(
               definition->inits(), [&](const CXXCtorInitializer* each) {
                 return each->isDelegatingInitializer() ||
                        (each->isWritten() && each->isMemberInitializer() &&
                         each->getMember()->getName() == field.getName());
               });
  };
  const auto is_template_constructor = [](const Decl* member) {
    return isa<FunctionTemplateDecl>(member) &&
           isa<CXXConstructorDecl>(member->getAsFunction());
  };
  const CXXRecordDecl& written = pattern != nullptr ? *pattern : record;
  return written.hasUserDeclaredConstructor() &&
         !written.hasInheritedConstructor() &&
         llvm::none_of(written.decls(), is_template_constructor) &&
         llvm::all_of(written.ctors(), sets_it);
}

void JudgeField(const FieldDecl& field, UseJudge* judge) {
  if (field.isImplicit() || field.hasInClassInitializer() ||
      field.getType()->isReferenceType())
    return;
  const std::vector<NestedType> nested_types =
      DefaultsOf(field.getType(), false, judge);
  if (nested_types.empty() || IsAlwaysInitialized(field)) return;
  for (const NestedType& nested : nested_types)
    GiveDefault(judge->Add(field, nested, WhyDefaultDiffers(nested.kind)),
                WithInitializer(field, judge));
}

void JudgeConstruction(const CXXConstructExpr& made, UseJudge* judge) {
  if (judge->judged.contains(&made)) return;
  // A member that a constructor or a list leaves out was judged as a member.
  const auto* list = dyn_cast_or_null<InitListExpr>(judge->Consumer());
  const RecordDecl* aggregate =
      list != nullptr ? list->getType()->getAsRecordDecl() : nullptr;
  const bool is_member =
      !HasBrackets(made) &&
      (aggregate != nullptr
           ? judge->unit.IsUsers(*aggregate)
           : judge->statements.size() == 1 &&
                 made.getConstructionKind() == CXXConstructionKind::Complete &&
                 isa_and_nonnull<CXXConstructorDecl>(judge->function));
  for (const NestedType& nested : DefaultsOf(made, judge)) {
    if (is_member && !IsEnumKind(nested.kind)) continue;
    GiveDefault(judge->Add(made, nested, WhyDefaultDiffers(nested.kind)),
                InBrackets(made, judge), /*names_type=*/!HasBrackets(made));
  }
}

// The type of the elements that a call default-constructs, or null.
QualType DefaultElementOf(const Invocation& call, UseJudge* judge) {
  const std::string name = call.callee->getNameAsString();
  const size_t count = call.arguments.size();
  const auto* holder =
      dyn_cast_or_null<ClassTemplateSpecializationDecl>(HolderOf(*call.callee));
  const TemplateArgumentList* arguments =
      holder != nullptr ? &holder->getTemplateArgs()
                        : call.callee->getTemplateSpecializationArgs();
  const std::vector<QualType> types = arguments != nullptr
                                          ? TypesAmong(arguments->asArray())
                                          : std::vector<QualType>();
  if (types.empty()) return {};
  if (holder != nullptr && holder->getName().ends_with("map")) {
    const auto* outer = dyn_cast_or_null<Expr>(judge->Consumer());
    const auto* plain = dyn_cast_or_null<BinaryOperator>(outer);
    const auto* overloaded = dyn_cast_or_null<CXXOperatorCallExpr>(outer);
    const Expr* target =
        plain != nullptr && plain->getOpcode() == BO_Assign ? plain->getLHS()
        : overloaded != nullptr && overloaded->getOperator() == OO_Equal
            ? overloaded->getArg(0)
            : nullptr;
    return (name == "operator[]" && Strip(target) != call.whole) ||
                   (name == "try_emplace" && count == 1)
               ? types[1]
               : QualType();
  }
  const bool takes_count = count == 1 &&
                           call.arguments[0]->getType()->isIntegerType() &&
                           !call.arguments[0]->getType()->isEnumeralType();
  if (holder != nullptr &&
      (name == "resize" || isa<CXXConstructorDecl>(call.callee)))
    return takes_count && llvm::is_contained(
                              {"vector", "deque", "list", "forward_list"},
                              holder->getName())
               ? types[0]
               : QualType();
  if (!StringRef(name).starts_with(holder != nullptr ? "emplace" : "make_") ||
      (holder == nullptr && call.explicit_template_arguments == 0))
    return {};
  const bool copies_tensor = llvm::any_of(call.arguments, [](const Expr* each) {
    return DerivesFrom(each->getType(), "phi::TensorBase");
  });
  return count == 0 || types[0]->isArrayType() ||
                 (HasShape(judge->types.KindOf(types[0])) && !copies_tensor)
             ? types[0]
             : QualType();
}

}  // namespace

void JudgeDefaultIn(const Decl& declaration, UseJudge* judge) {
  if (const auto* variable = dyn_cast<VarDecl>(&declaration))
    JudgeVariable(*variable, judge);
  if (const auto* field = dyn_cast<FieldDecl>(&declaration))
    JudgeField(*field, judge);
}

void JudgeDefaultIn(const Stmt& statement, UseJudge* judge) {
  if (const auto* declarations = dyn_cast<DeclStmt>(&statement))
    return JudgeLocalTensors(*declarations, judge);
  if (const auto* made = dyn_cast<CXXConstructExpr>(&statement))
    return JudgeConstruction(*made, judge);
  const auto* list = dyn_cast<InitListExpr>(&statement);
  const bool is_zeroed =
      isa<ImplicitValueInitExpr, CXXScalarValueInitExpr>(statement) ||
      (list != nullptr &&
       (list->hasArrayFiller() ||
        (list->getNumInits() == 0 && list->getType()->isEnumeralType())));
  if (!is_zeroed) return;
  const auto& value = *cast<Expr>(&statement);
  for (const NestedType& nested : DefaultsOf(value.getType(), true, judge))
    judge->Add(value, nested, WhyDefaultDiffers(nested.kind));
}

void JudgeDefaultElements(const Invocation& call, UseJudge* judge) {
  const QualType element = DefaultElementOf(call, judge);
  if (element.isNull()) return;
  const Expr& holder = call.object != nullptr ? *call.object : *call.whole;
  const auto* made = dyn_cast<CXXConstructExpr>(call.whole);
  const bool is_counted =
      call.arguments.size() == 1 &&
      (made != nullptr ? HasBrackets(*made)
                       : call.callee->getNameAsString() == "resize");
  std::optional<Replacement> remedy;
  if ((is_counted || call.arguments.empty()) &&
      (made != nullptr ? IsSpelledOut(made->getType())
                       : HasFixedType(holder, judge->function))) {
    remedy =
        WithDefault(element,
                    made != nullptr ? made->getParenOrBraceRange().getEnd()
                                    : call.whole->getEndLoc(),
                    is_counted ? ", " : "",
                    made != nullptr && made->isListInitialization() ? "}" : ")",
                    judge, /*needs_type=*/true);
  }
  for (const NestedType& nested : DefaultsOf(element, true, judge)) {
    UnsafeUse& use = judge->Add(holder, nested, WhyDefaultDiffers(nested.kind));
    use.remedy = remedy;
    use.remedy_suits_rewrite = nested.kind != Differing::kRows;
  }
}

}  // namespace fluid2phi
