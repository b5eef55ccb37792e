#include "rewrite/analysis/differences.h"

#include "rewrite/analysis/call_rules.h"

namespace fluid2phi {

using namespace clang;

namespace {

// fluid gives the sizes of a grid as a dim3, and phi as an array.
void GuardGridSizes(const Invocation& call, UseFinder* finder) {
  const Id context = finder->Of(*call.object, Known::kContext);
  const auto* axis = dyn_cast_or_null<MemberExpr>(finder->Parent());
  const SourceLocation at =
      axis != nullptr ? axis->getMemberLoc() : call.whole->getExprLoc();
  if (axis == nullptr)
    return finder->MustStay(context, at, Diag::kChangesMeaning,
                            "phi gives the sizes of a grid as an array");
  EditBuilder builder(at, &finder->unit);
  const std::string sizes = builder.Hole(call.whole->getSourceRange());
  const std::string index =
      std::to_string(cast<FieldDecl>(axis->getMemberDecl())->getFieldIndex());
  finder->flow.Tie(
      context, finder->AddUse(at, "",
                              {builder.Replace(axis->getSourceRange(),
                                               sizes + "[" + index + "]")}));
}

// Variables and variants look a value up by the type that they are asked for.
void GuardLookupByType(const Invocation& call, const std::string& name,
                       UseFinder* finder) {
  const StringRef callee = name;
  const bool is_variant = callee == "boost::get";
  if (call.explicit_template_arguments == 0 ||
      (!is_variant && !callee.starts_with("paddle::framework::Variable::") &&
       !callee.starts_with("paddle::framework::ExecutionContext::")))
    return;
  const TemplateArgument& first =
      call.callee->getTemplateSpecializationArgs()->get(0);
  if (first.getKind() != TemplateArgument::Type) return;
  const QualType type = first.getAsType();
  const bool tells_tensors_apart =
      callee.ends_with("::IsType") && IsClass(type, "framework::Tensor");
  if (!is_variant && !tells_tensors_apart &&
      finder->families.RuleFor(type) != nullptr)
    return;
  for (const int family : Each(finder->families.In(type)))
    finder->MustStay(finder->Of(*call.name, family), call.whole->getExprLoc(),
                     Diag::kFluidInterface,
                     name + " looks for fluid's own type");
  // Only a variable that was made as a Tensor answers to that.
  if (tells_tensors_apart)
    finder->MustStay(finder->Named("made as Tensor"), call.whole->getExprLoc(),
                     Diag::kChangesMeaning,
                     "IsType<Tensor> tells a Tensor from a LoDTensor");
}

// A place hands its visitor fluid's kinds of place.
void GuardVisitor(const Invocation& call, UseFinder* finder) {
  const CXXRecordDecl* visitor =
      call.arguments.empty()
          ? nullptr
          : call.arguments[0]->getType()->getAsCXXRecordDecl();
  if (visitor == nullptr) return;
  const int place = finder->families.IndexOf(Known::kPlace);
  for (const FunctionDecl* overload : CallOperatorsOf(*visitor)) {
    finder->MustStay(finder->ParameterOf(*overload, 0, place),
                     call.whole->getExprLoc(), Diag::kFluidInterface,
                     "apply_visitor passes fluid's kinds of place");
  }
}

// Tensor and LoDTensor become one type, so two overloads may become one.
void GuardOverloads(const FunctionDecl& function, UseFinder* finder) {
  const auto after = [finder](const ParmVarDecl* parameter) {
    const Rule* rule = finder->families.RuleFor(parameter->getType());
    const TagDecl* tag = parameter->getType()
                             .getNonReferenceType()
                             ->getPointeeOrArrayElementType()
                             ->getAsTagDecl();
    return std::pair(rule, rule != nullptr  ? rule->to
                           : tag != nullptr ? QualifiedName(*tag)
                                            : "");
  };
  for (const NamedDecl* other :
       function.getDeclContext()->getRedeclContext()->lookup(
           function.getDeclName())) {
    const FunctionDecl* rival = other->getUnderlyingDecl()->getAsFunction();
    if (rival == nullptr || rival->getNumParams() != function.getNumParams())
      continue;
    for (unsigned i = 0; i < function.getNumParams(); ++i) {
      const auto [rule, type] = after(function.getParamDecl(i));
      if (rule == nullptr) continue;
      const auto [rival_rule, rival_type] = after(rival->getParamDecl(i));
      if (rule == rival_rule || type != rival_type) continue;
      finder->MustStay(
          finder->ParameterOf(function, i,
                              finder->families.IndexOf(rule->family)),
          function.getLocation(), Diag::kChangesMeaning,
          "the overloads of " + function.getNameAsString() + " would collide");
    }
  }
}

}  // namespace

void GuardCall(const Invocation& call, UseFinder* finder) {
  const Origin origin = finder->unit.OriginOf(*call.callee);
  // A fork's tensor is phi's.
  if (origin != Origin::kLegacy &&
      !(origin == Origin::kPhi && finder->unit.fork()))
    return;
  const std::string name = QualifiedName(*call.callee);
  if (StringRef(name).ends_with("Tensor::set_layout"))
    GuardAllocationsAfter(call, finder);
  if (finder->unit.fork()) return;
  if (name == "paddle::framework::Variable::GetMutable" &&
      IsClass(call.callee->getReturnType(), "framework::Tensor")) {
    finder->flow.Imply(finder->Named("made as Tensor"),
                       finder->Of(*call.name, Known::kTensor));
  }
  if (StringRef(name).ends_with("::apply_visitor")) GuardVisitor(call, finder);
  if (StringRef(name).ends_with("::GetCUDAMaxGridDimSize") &&
      call.object != nullptr)
    GuardGridSizes(call, finder);
  GuardLookupByType(call, name, finder);
}

void GuardLookup(const Invocation& call, std::optional<Id> use,
                 UseFinder* finder) {
  const auto* name = dyn_cast<DeclRefExpr>(call.name);
  if (name == nullptr || call.callee->getIdentifier() == nullptr) return;
  std::string qualified = QualifiedName(*name->getFoundDecl());
  // One of phi's is found through fluid's using-declaration, unless it is
  // beside phi's types.
  const StringRef space = StringRef(qualified).rsplit("::").first;
  const bool is_fluids = space.starts_with("paddle::");
  if (!IsRuntime(finder->unit.OriginOf(*name->getFoundDecl())) ||
      !(is_fluids || space.starts_with("phi::")))
    return;
  if (is_fluids &&
      FrameworkQualifier(name->getLocation(), *finder) == "framework::")
    qualified.erase(0, sizeof("paddle:"));
  // phi's element types bring their own overloads along.
  const FamilySet objects = finder->families.objects();
  for (const Expr* argument : call.arguments) {
    const Expr& written = *argument->IgnoreUnlessSpelledInSource();
    for (const int family : Each(finder->families.In(written) & objects)) {
      if (!use)
        use = finder->AddUse(name->getLocation(), "",
                             {EditBuilder(name->getLocation(), &finder->unit)
                                  .Replace(name->getLocation(), qualified)});
      finder->flow.Imply(*use, finder->Of(written, family));
    }
  }
}

void GuardDeclaration(const Decl& declaration, UseFinder* finder) {
  if (const auto* function = dyn_cast<FunctionDecl>(&declaration)) {
    if (finder->families.In(function->getType()) != 0)
      GuardOverloads(*function, finder);
  } else if (const auto* record = dyn_cast<CXXRecordDecl>(&declaration);
             record != nullptr && record->isThisDeclarationADefinition()) {
    for (const CXXBaseSpecifier& base : record->bases()) {
      if (const Rule* rule = finder->families.RuleFor(base.getType())) {
        finder->MustStay(
            finder->Of(declaration, finder->families.IndexOf(rule->family)),
            base.getBeginLoc(), Diag::kChangesMeaning,
            "a class derives from it");
      }
    }
  }
}

}  // namespace fluid2phi
