// How values pass through calls.
#include "differences/differing_types.h"
#include "llvm/ADT/DenseSet.h"
#include "rewrite/analysis/value_flow.h"

namespace fluid2phi {

using namespace clang;

namespace {

using ParameterIndices = std::set<unsigned>;

// The template parameters of `callee` itself that a type as written mentions.
void FindParameters(QualType type, const FunctionDecl& callee,
                    ParameterIndices* found) {
  const FunctionTemplateDecl* own =
      PatternOf(callee).getDescribedFunctionTemplate();
  if (own == nullptr || !type->isDependentType()) return;
  const Type* canonical = type.getCanonicalType().getTypePtr();
  if (const auto* parameter = dyn_cast<TemplateTypeParmType>(canonical)) {
    if (parameter->getDepth() == own->getTemplateParameters()->getDepth())
      found->insert(parameter->getIndex());
  } else if (const auto* pack = dyn_cast<PackExpansionType>(canonical)) {
    FindParameters(pack->getPattern(), callee, found);
  } else if (!canonical->getPointeeType().isNull()) {
    FindParameters(canonical->getPointeeType(), callee, found);
  } else if (const auto* special =
                 dyn_cast<TemplateSpecializationType>(canonical)) {
    for (const TemplateArgument& each : special->template_arguments()) {
      if (each.getKind() == TemplateArgument::Type)
        FindParameters(each.getAsType(), callee, found);
    }
  } else {
    for (unsigned i = 0; i < own->getTemplateParameters()->size(); ++i)
      found->insert(i);
  }
}

// Whether another overload could win if only the parameter changed its type.
bool HasRival(const FunctionDecl& callee, unsigned index) {
  return llvm::any_of(
      callee.getDeclContext()->getRedeclContext()->lookup(callee.getDeclName()),
      [&](const NamedDecl* other) {
        const FunctionDecl* rival = other->getUnderlyingDecl()->getAsFunction();
        if (rival == nullptr || index >= rival->getNumParams() ||
            rival->getMinRequiredArguments() > callee.getNumParams() ||
            rival->getNumParams() < callee.getMinRequiredArguments())
          return false;
        const QualType type =
            rival->getParamDecl(index)->getType().getNonReferenceType();
        const bool takes_anything =
            type->isTemplateTypeParmType() ||
            (type->isPointerType() &&
             type->getPointeeType()->isTemplateTypeParmType() &&
             callee.getParamDecl(index)->getType()->isPointerType());
        return takes_anything &&
               !WrittenParameterType(callee, index)->isDependentType();
      });
}

// Whether a temporary copy serves as well as the tensor itself: the function
// only asks for its shape and type, and can neither change nor keep it.
bool OnlyDescribes(const FunctionDecl& callee, unsigned index, int family,
                   UseFinder* finder) {
  const FunctionDecl* definition = callee.getDefinition();
  const auto* method = dyn_cast<CXXMethodDecl>(&callee);
  const auto is_tensor = [&](const ParmVarDecl* each) {
    return Has(finder->families.In(each->getType()), family);
  };
  if (family != finder->families.IndexOf(Known::kTensor) ||
      definition == nullptr || definition->getBody() == nullptr ||
      !callee.getReturnType()->isBuiltinType() ||
      isa<CXXConstructorDecl>(callee) ||
      (method != nullptr && method->isVirtual()) ||
      llvm::count_if(callee.parameters(), is_tensor) > 1)
    return false;
  const Stmt* body = definition->getBody();
  const ParmVarDecl* parameter = definition->getParamDecl(index);
  llvm::DenseSet<const Expr*> questions;
  for (const auto* call : AllIn<CXXMemberCallExpr>(body)) {
    if (NamedVariable(call->getImplicitObjectArgument()) == parameter &&
        call->getMethodDecl() != nullptr &&
        llvm::is_contained({"dims", "layout", "numel", "type"},
                           call->getMethodDecl()->getNameAsString()))
      questions.insert(call);
  }
  const auto is_kept = [&questions](const Expr* value) {
    return value != nullptr && value->isGLValue() &&
           questions.contains(value->IgnoreParenImpCasts());
  };
  const auto keeps = [&](const Expr* each) {
    if (const auto* unary = dyn_cast<UnaryOperator>(each))
      return is_kept(unary->getSubExpr());
    const std::optional<Invocation> call = AsInvocation(*each);
    return call && !IsRuntime(finder->unit.OriginOf(*call->callee)) &&
           llvm::any_of(call->arguments, is_kept);
  };
  const auto binds = [&](const DeclStmt* each) {
    return llvm::any_of(each->decls(), [&](const Decl* declaration) {
      const auto* variable = dyn_cast<VarDecl>(declaration);
      return variable != nullptr && is_kept(variable->getInit());
    });
  };
  const size_t uses = llvm::count_if(
      AllIn<DeclRefExpr>(body),
      [parameter](const auto* name) { return name->getDecl() == parameter; });
  return uses == questions.size() && llvm::none_of(AllIn<Expr>(body), keeps) &&
         llvm::none_of(AllIn<DeclStmt>(body), binds);
}

void FollowUsersCall(const Invocation& call, UseFinder* finder) {
  const FunctionDecl& callee = *call.callee;
  const bool is_copy =
      isa<CXXConstructorDecl>(callee) &&
      cast<CXXConstructorDecl>(callee).isCopyOrMoveConstructor();
  for (unsigned i = 0;
       i < std::min<size_t>(call.arguments.size(), callee.getNumParams());
       ++i) {
    const QualType type = callee.getParamDecl(i)->getType();
    const FamilySet families =
        finder->families.In(type) & finder->families.In(*call.arguments[i]);
    if (families == 0) continue;
    ParameterIndices deduced;
    FindParameters(WrittenParameterType(callee, i), callee, &deduced);
    const bool is_deduced =
        !deduced.empty() &&
        *deduced.rbegin() >= call.explicit_template_arguments;
    // A template that takes phi's type can go on taking fluid's, which converts
    // to it.
    const Rule* rule = finder->families.RuleFor(type);
    const bool must_match =
        (is_deduced &&
         (rule == nullptr || rule->converts < Rule::Converts::kToPhi)) ||
        HasRival(callee, i);
    for (const int family : Each(families)) {
      const Id parameter = is_copy ? finder->Of(*call.whole, family)
                                   : finder->ParameterOf(callee, i, family);
      if (must_match)
        finder->flow.Tie(finder->Of(*call.arguments[i], family), parameter);
      if (is_deduced)
        finder->flow.Imply(parameter, finder->Of(*call.arguments[i], family));
      FlowInto(*call.arguments[i], type, family, parameter, finder,
               /*is_brief=*/OnlyDescribes(callee, i, family, finder));
    }
  }
  for (const int family : Each(finder->families.In(callee.getReturnType())))
    finder->flow.Tie(finder->Of(*call.whole, family),
                     finder->Of(callee, family));
  const TemplateArgumentList* arguments =
      callee.getTemplateSpecializationArgs();
  if (arguments == nullptr || call.name == nullptr) return;
  for (const int family : Each(finder->families.In(arguments->asArray())))
    finder->flow.Tie(finder->Of(*call.name, family),
                     finder->ArgumentsOf(callee, family));
}

bool HasMember(const CXXRecordDecl& record, DeclarationName name,
               UseFinder* finder) {
  if (!record.hasDefinition()) return false;
  if (finder->unit.OriginOf(record) != Origin::kLegacy &&
      !record.getDefinition()->lookup(name).empty())
    return true;
  return llvm::any_of(record.bases(), [&](const CXXBaseSpecifier& base) {
    const CXXRecordDecl* parent = base.getType()->getAsCXXRecordDecl();
    return parent != nullptr && HasMember(*parent, name, finder);
  });
}

bool TwinHas(const Rule& rule, const CXXMethodDecl& method, UseFinder* finder) {
  if (method.getIdentifier() == nullptr ||
      llvm::is_contained(rule.names, method.getName()))
    return true;
  if (llvm::is_contained(rule.differs, method.getName())) return false;
  const auto found = LookUp(rule.to, finder->unit.ast());
  const auto* twin =
      found.empty()
          ? nullptr
          : dyn_cast<CXXRecordDecl>(found.front()->getUnderlyingDecl());
  return HasMember(
      twin != nullptr && twin->hasDefinition() ? *twin : *method.getParent(),
      method.getDeclName(), finder);
}

// A call into code that is not walked, known by its signature alone.
class ForeignCall {
 public:
  ForeignCall(const Invocation& call, std::optional<Id> use, UseFinder* finder)
      : call_(call),
        callee_(*call.callee),
        finder_(*finder),
        object_(call.object != nullptr ? *call.object
                : call.name != nullptr ? *call.name
                                       : *call.whole),
        concrete_(use) {}

  void Follow() {
    const auto* method = dyn_cast<CXXMethodDecl>(&callee_);
    const Rule* twin = method != nullptr
                           ? finder_.families.RuleFor(*method->getParent())
                           : nullptr;
    if (twin != nullptr) {
      // phi's member has phi's types wherever fluid's has fluid's.
      const Id object =
          finder_.Of(object_, finder_.families.IndexOf(twin->family));
      concrete_ = object;
      if (!TwinHas(*twin, *method, &finder_))
        finder_.MustStay(object, call_.whole->getExprLoc(),
                         Diag::kFluidInterface,
                         twin->to + " has no " + method->getNameAsString() +
                             " that does the same");
    }
    for (size_t i = 0;
         i < std::min<size_t>(call_.arguments.size(), callee_.getNumParams());
         ++i)
      FollowArgument(i);
    if (!isa<CXXConstructorDecl>(callee_)) FollowResult();
    if (finder_.unit.OriginOf(callee_) == Origin::kExternal) {
      for (const FunctionDecl* each : Callbacks()) FollowCallback(*each);
    }
  }

 private:
  // The user's functions that the library may call with what it is given.
  std::vector<const FunctionDecl*> Callbacks() const {
    std::vector<const FunctionDecl*> found;
    for (const Expr* argument : call_.arguments) {
      if (const CXXRecordDecl* functor =
              argument->getType()->getAsCXXRecordDecl())
        llvm::append_range(found, CallOperatorsOf(*functor));
    }
    const std::string name = callee_.getNameAsString();
    if (StringRef(name).contains("emplace") ||
        StringRef(name).starts_with("make_")) {
      const auto* holder = dyn_cast_or_null<ClassTemplateSpecializationDecl>(
          Pointee(
              (call_.object != nullptr ? call_.object : call_.whole)->getType())
              ->getAsCXXRecordDecl());
      for (const QualType type :
           holder != nullptr ? TypesAmong(holder->getTemplateArgs().asArray())
                             : std::vector<QualType>()) {
        const CXXRecordDecl* element = type->getAsCXXRecordDecl();
        if (element != nullptr && element->hasDefinition())
          llvm::append_range(found, element->getDefinition()->ctors());
      }
    }
    llvm::erase_if(found, [this](const FunctionDecl* each) {
      return !finder_.unit.IsUsers(*each);
    });
    return found;
  }

  // The library's bodies are not checked, so the types must simply agree.
  void FollowCallback(const FunctionDecl& callback) {
    std::vector<const Expr*> operands = call_.arguments;
    llvm::append_values(operands, &object_, call_.whole);
    const auto tie = [&](QualType type, auto node_of) {
      for (const int family : Each(finder_.families.In(type))) {
        for (const Expr* operand : operands) {
          if (Has(finder_.families.In(*operand), family))
            finder_.flow.Tie(node_of(family), finder_.Of(*operand, family));
        }
      }
    };
    for (unsigned i = 0; i < callback.getNumParams(); ++i)
      tie(callback.getParamDecl(i)->getType(),
          [&](int family) { return finder_.ParameterOf(callback, i, family); });
    tie(callback.getReturnType(),
        [&](int family) { return finder_.Of(callback, family); });
  }

  // Where the signature itself spells fluid's types.
  Id Concrete() {
    if (!concrete_) {
      concrete_ = finder_.flow.Fresh();
      finder_.MustStay(*concrete_, call_.whole->getExprLoc(),
                       Diag::kFluidInterface,
                       QualifiedName(callee_) + " works with fluid's type");
    }
    return *concrete_;
  }

  // For functions like std::abs, phi's element type has an overload too.
  bool IsMathOfElements(int family) const {
    return !Has(finder_.families.objects(), family) &&
           !isa<CXXMethodDecl>(callee_) &&
           llvm::none_of(callee_.parameters(), [](const ParmVarDecl* each) {
             return each->getType()->isPointerType();
           });
  }

  bool IsQualifiedFluid() const {
    return !call_.found_by_arguments &&
           StringRef(QualifiedName(callee_)).starts_with("paddle::");
  }

  Id TemplateArgumentNode(unsigned index, int family) {
    if (index < call_.explicit_template_arguments)
      return finder_.Of(*call_.name, family);
    return deduced_.try_emplace({index, family}, finder_.flow.Fresh())
        .first->second;
  }

  void FollowArgument(size_t index) {
    const Expr& argument = *call_.arguments[index];
    const QualType type = callee_.getParamDecl(index)->getType();
    const FamilySet families =
        finder_.families.In(type) & finder_.families.In(argument);
    if (families == 0) return;
    const QualType written = WrittenParameterType(callee_, index);
    ParameterIndices parameters;
    FindParameters(written, callee_, &parameters);
    for (const int family : Each(families)) {
      const Id value = finder_.Of(argument, family);
      // As in exchange(a, {}), where the braces take their type from `a`.
      for (const Expr* other : call_.arguments) {
        if (IsEmptyBraces(argument) && !parameters.empty() &&
            Has(finder_.families.In(*other), family))
          finder_.flow.Tie(value, finder_.Of(*other, family));
      }
      const bool is_spelled = Has(finder_.families.In(written), family);
      if (is_spelled &&
          !isa<ClassTemplateSpecializationDecl>(callee_.getDeclContext())) {
        if (!IsMathOfElements(family))
          FlowInto(argument, type, family, Concrete(), &finder_,
                   /*is_brief=*/true);
        if (IsMathOfElements(family) && !IsQualifiedFluid())
          finder_.flow.Tie(value, finder_.Of(object_, family));
      } else if (parameters.empty()) {
        FlowInto(argument, type, family, finder_.Of(object_, family), &finder_);
      } else if (isa<PackExpansionType>(written) &&
                 IsRuntime(finder_.unit.OriginOf(callee_))) {
        // Only printed, which safe_list.h judges.
      } else {
        for (const unsigned each : parameters)
          finder_.flow.Tie(value, TemplateArgumentNode(each, family));
        // As in emplace_back, what a member deduces ends up in its object.
        if (Has(finder_.families.In(object_), family) && &object_ != call_.name)
          finder_.flow.Tie(value, finder_.Of(object_, family));
      }
    }
  }

  void FollowResult() {
    const QualType written = PatternOf(callee_).getDeclaredReturnType();
    const bool is_deduced = written->getContainedAutoType() != nullptr;
    ParameterIndices parameters;
    if (!is_deduced) FindParameters(written, callee_, &parameters);
    for (const int family :
         Each(finder_.families.In(callee_.getReturnType()))) {
      const Id result = finder_.Of(*call_.whole, family);
      bool is_explained = false;
      for (const auto& [key, id] : deduced_) {
        if (key.second != family ||
            !(is_deduced || parameters.count(key.first) > 0))
          continue;
        finder_.flow.Tie(result, id);
        is_explained = true;
      }
      const bool is_given =
          !parameters.empty() &&
          *parameters.begin() < call_.explicit_template_arguments;
      if (is_given || (is_deduced && !is_explained &&
                       call_.explicit_template_arguments > 0)) {
        finder_.flow.Tie(result, finder_.Of(*call_.name, family));
      } else if (!is_explained) {
        const bool is_generic =
            isa<ClassTemplateSpecializationDecl>(callee_.getDeclContext()) ||
            !Has(finder_.families.In(written), family);
        const bool has_twin = IsMathOfElements(family) && !IsQualifiedFluid();
        finder_.flow.Tie(result, is_generic || has_twin
                                     ? finder_.Of(object_, family)
                                     : Concrete());
      }
    }
  }

  const Invocation& call_;
  const FunctionDecl& callee_;
  UseFinder& finder_;
  // What carries the arguments of the callee's class.
  const Expr& object_;
  std::optional<Id> concrete_;
  std::map<std::pair<unsigned, int>, Id> deduced_;
};

}  // namespace

void FollowCall(const Invocation& call, std::optional<Id> use,
                UseFinder* finder) {
  const auto* constructor = dyn_cast<CXXConstructorDecl>(call.callee);
  if (constructor != nullptr && constructor->isCopyOrMoveConstructor() &&
      !call.arguments.empty()) {
    // The copy has the type of its source; what takes the copy says the rest.
    for (const int family : Each(finder->families.In(*call.whole)))
      finder->flow.Tie(finder->Of(*call.whole, family),
                       finder->Of(*call.arguments[0], family));
  } else if (finder->unit.IsUsers(*call.callee)) {
    FollowUsersCall(call, finder);
  } else {
    ForeignCall(call, use, finder).Follow();
  }
}

}  // namespace fluid2phi
