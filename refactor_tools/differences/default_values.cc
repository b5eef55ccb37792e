// Values that are made from nothing. Those of an enum, a DDim, a Place and a
// tensor are all other ones in phi.
#include "absl/strings/str_cat.h"
#include "api/headers.h"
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

// Replaces `tokens` by fluid's default in phi's words, between two texts. The
// tokens themselves are $0.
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
  if (llvm::StringRef(remedy.text).contains("$0")) remedy.holes = {tokens};
  return remedy;
}

std::optional<Replacement> WithInitializer(const DeclaratorDecl& declaration,
                                           UseJudge* judge) {
  if (!IsSpelledOut(declaration.getType())) return std::nullopt;
  return WithDefault(declaration.getType(), declaration.getLocation(),
                     declaration.getNameAsString() + " = ", "", judge);
}

// `rewrite` only writes a default out where that is short: for a shape or a
// place, without naming its type.
void GiveDefault(Doubt& doubt, std::optional<Replacement> remedy,
                 bool names_type = false) {
  doubt.remedy = std::move(remedy);
  doubt.remedy_suits_rewrite =
      !names_type && (doubt.part.kind == Differing::kShape ||
                      doubt.part.kind == Differing::kPlace);
}

// The compiler also gives a range to braces that nobody wrote.
bool HasBrackets(const CXXConstructExpr& made) {
  const SourceRange brackets = made.getParenOrBraceRange();
  return brackets.isValid() && brackets.getBegin() != brackets.getEnd();
}

// The parts that a construction leaves at their defaults. A member of one of
// the user's classes is judged where it is declared, unless it is an enum.
std::vector<Part> DefaultsOf(QualType type, bool is_zeroed, UseJudge* judge) {
  std::vector<Part> parts = judge->types.PartsOf(type);
  llvm::erase_if(parts, [is_zeroed](const Part& part) {
    return !DefaultDiffers(part.kind) || !part.is_defaulted ||
           (IsEnumKind(part.kind) ? !is_zeroed : part.field != nullptr);
  });
  return parts;
}

std::vector<Part> DefaultsOf(const CXXConstructExpr& made, UseJudge* judge) {
  const QualType type = judge->unit.ast().getBaseElementType(made.getType());
  const CXXConstructorDecl& constructor = *made.getConstructor();
  // As SelectedRows(rows, height), which has no shape either.
  const bool is_unshaped =
      HasShape(judge->types.KindOf(type)) &&
      llvm::none_of(constructor.parameters(), [](const ParmVarDecl* each) {
        return DerivesFrom(each->getType(), "phi::TensorBase");
      });
  if (!is_unshaped && !constructor.isDefaultConstructor()) return {};
  return DefaultsOf(type,
                    made.requiresZeroInitialization() ||
                        judge->unit.OriginOf(constructor) != Origin::kUser,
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
  std::vector<std::pair<const VarDecl*, Part>> unshaped;
  for (const Decl* each : declarations.decls()) {
    const auto* variable = dyn_cast<VarDecl>(each);
    const CXXConstructExpr* made =
        variable != nullptr ? ConstructionOf(variable->getInit()) : nullptr;
    if (made == nullptr || !variable->hasLocalStorage()) continue;
    const QualType type = variable->getType();
    const bool is_list = type->isArrayType();
    const Part part = judge->PartFor(
        is_list ? type->castAsArrayTypeUnsafe()->getElementType() : type);
    if (!HasShape(part.kind) || DefaultsOf(*made, judge).empty()) continue;
    if (!is_list && judge->new_tensors.EffectOf(*judge->function, *variable) !=
                        NewTensors::Effect::kMayReadShape) {
      judge->judged.insert(made);
    } else if (can_add && !type.isConstQualified() && IsSpelledOut(type)) {
      judge->judged.insert(made);
      unshaped.emplace_back(variable, part);
      const std::string name = variable->getNameAsString();
      absl::StrAppend(
          &remedy.text, "\n",
          is_list ? absl::StrCat("for (auto& one : ", name, ") one") : name,
          part.kind == Differing::kRows ? ".mutable_value()->" : ".",
          "Resize({0});");
    }
  }
  for (const auto& [variable, part] : unshaped)
    judge->Add(*variable, part, WhyDefaultDiffers(part.kind)).remedy = remedy;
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
  for (const Part& part : judge->types.PartsOf(variable.getType())) {
    if (variable.hasGlobalStorage() && IsEnumKind(part.kind) &&
        part.is_inline &&
        (part.field == nullptr ? part.is_defaulted
                               : !part.field->hasInClassInitializer()))
      judge->Add(variable, part, WhyDefaultDiffers(part.kind));
  }
  if (made == nullptr || !judge->judged.insert(made).second) return;
  for (const Part& part : DefaultsOf(*made, judge))
    GiveDefault(judge->Add(variable, part, WhyDefaultDiffers(part.kind)),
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
  const std::vector<Part> parts = DefaultsOf(field.getType(), false, judge);
  if (parts.empty() || IsAlwaysInitialized(field)) return;
  for (const Part& part : parts)
    GiveDefault(judge->Add(field, part, WhyDefaultDiffers(part.kind)),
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
           ? judge->unit.OriginOf(*aggregate) == Origin::kUser
           : judge->statements.size() == 1 &&
                 made.getConstructionKind() == CXXConstructionKind::Complete &&
                 isa_and_nonnull<CXXConstructorDecl>(judge->function));
  for (const Part& part : DefaultsOf(made, judge)) {
    if (is_member && !IsEnumKind(part.kind)) continue;
    GiveDefault(judge->Add(made, part, WhyDefaultDiffers(part.kind)),
                InBrackets(made, judge), /*names_type=*/!HasBrackets(made));
  }
}

// The type of the elements that a call makes from nothing. Null if it makes
// none.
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
  if (!llvm::StringRef(name).starts_with(holder != nullptr ? "emplace"
                                                           : "make_") ||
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
  for (const Part& part : DefaultsOf(value.getType(), true, judge))
    judge->Add(value, part, WhyDefaultDiffers(part.kind));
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
  for (const Part& part : DefaultsOf(element, true, judge))
    judge->Add(holder, part, WhyDefaultDiffers(part.kind)).remedy = remedy;
}

}  // namespace fluid2phi
