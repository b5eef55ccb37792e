// x->mutable_data<T>(dims, place) becomes x->Resize(dims) and Alloc<T>(x), on a
// device context that is known to be on that place.
#include "api/headers.h"
#include "rewrite/analysis/call_rules.h"
#include "syntax/device_contexts.h"

namespace fluid2phi {

using namespace clang;

namespace {

class Allocation {
 public:
  Allocation(const RuledCall& ruled, UseFinder* finder)
      : at_(ruled.name.at),
        call_(ruled.call),
        finder_(*finder),
        builder_(at_, &finder->unit) {}

  // Index of the argument that is the data type; past the end if there is none.
  size_t DataTypeIndex() const {
    const bool has_one = call_.template_arguments.empty() &&
                         call_.arguments.size() > 1 &&
                         call_.arguments[1]->getType()->isEnumeralType();
    return has_one ? 1 : call_.arguments.size();
  }

  Edits Rewrite(bool converts_data_type) {
    const size_t place = HasDims() ? 1 : 0;
    std::optional<Range> replaced =
        builder_.RangeOf(call_.expression->getSourceRange());
    std::string text;
    std::string tensor;
    if (place == 0) {
      tensor = Address();
    } else {
      const std::string resize = StrCat(
          Object(), "Resize(",
          builder_.ArgumentHole(call_.arguments[0]->getSourceRange()), ")");
      const std::optional<Range> start =
          replaced ? StatementStart(*replaced) : std::nullopt;
      tensor = start ? Address() : "&" + resize;
      if (start) {
        text = StrCat(resize, ";\n", builder_.text().Indentation(start->begin),
                      builder_.Hole(start));
        replaced->begin = start->begin;
      }
    }
    text += Allocator(*call_.arguments[place]);
    if (!call_.template_arguments.empty())
      text += "<" +
              builder_.Hole(call_.template_arguments[0].getSourceRange()) + ">";
    text += "(" + tensor;
    if (call_.template_arguments.empty() &&
        DataTypeIndex() == call_.arguments.size())
      text += ", " + Object() + "dtype()";
    for (size_t i = place + 1; i < call_.arguments.size(); ++i) {
      const std::string hole =
          builder_.ArgumentHole(call_.arguments[i]->getSourceRange());
      text += ", " + (converts_data_type && i == DataTypeIndex()
                          ? FrameworkQualifier(at_, finder_) +
                                "TransToPhiDataType(" + hole + ")"
                          : hole);
    }
    edits_.push_back(builder_.Replace(replaced, text + ")", includes_));
    return edits_;
  }

  // Null if it can be rewritten.
  const char* Obstacle() const {
    if (call_.object == nullptr || call_.object->isImplicitCXXThis() ||
        call_.arguments.empty())
      return "the tensor is not named";
    if (!call_.arrow && !call_.object->IgnoreImplicit()->isLValue() &&
        !HasDims())
      return "the tensor is a temporary";
    if (finder_.unit.fork() &&
        call_.arguments.size() > (HasDims() || DataTypeIndex() == 1 ? 2 : 1))
      return "phi's Alloc takes no stream, and throws for a size that is too "
             "small";
    const bool keeps_its_type = call_.template_arguments.empty() &&
                                DataTypeIndex() == call_.arguments.size();
    return keeps_its_type && NamedVariable(call_.object) == nullptr
               ? "the tensor would have to be named twice"
               : nullptr;
  }

 private:
  bool HasDims() const {
    if (call_.template_arguments.empty() || call_.arguments.size() < 2)
      return false;
    if (const FunctionDecl* callee = call_.expression->getDirectCallee())
      return !DerivesFrom(callee->getParamDecl(0)->getType(), "phi::Place");
    const std::optional<Call> first = AsCall(Strip(call_.arguments[0]));
    return !DerivesFrom(call_.arguments[0]->getType(), "phi::Place") &&
           !(first && first->name == "GetPlace");
  }

  // What stands before the call in its statement, if Resize can go in front of
  // that.
  std::optional<Range> StatementStart(Range call) const {
    if (at_.isMacroID() || NamedVariable(call_.object) == nullptr)
      return std::nullopt;
    const Stmt* parent = finder_.Parent();
    if (isa_and_nonnull<CompoundStmt>(parent))
      return Range{call.begin, call.begin};

    const auto* assignment = dyn_cast_or_null<BinaryOperator>(parent);
    const auto* variable = parent != nullptr ? SoleVariableOf(parent) : nullptr;
    const bool is_first =
        (variable != nullptr && variable->hasLocalStorage() &&
         variable->getInitStyle() == VarDecl::CInit) ||
        (assignment != nullptr && assignment->getOpcode() == BO_Assign &&
         NamedVariable(assignment->getLHS()) != nullptr);
    if (!is_first || !isa_and_nonnull<CompoundStmt>(finder_.Parent(2)) ||
        parent->getBeginLoc().isMacroID())
      return std::nullopt;
    return Range{SpelledToken(parent->getBeginLoc(), &finder_.unit).range.begin,
                 call.begin};
  }

  // Dropping the last use of a variable would leave a warning behind.
  bool IsUsedElsewhere(const VarDecl& variable) const {
    int other_uses = 0;
    ForEachStatement(
        finder_.OutermostFunction()->getBody(), [&](const Stmt& statement) {
          const auto* reference = dyn_cast<DeclRefExpr>(&statement);
          other_uses += static_cast<int>(reference != nullptr &&
                                         reference->getDecl() == &variable);
          const std::optional<Call> call = AsCall(&statement);
          if (!call || call->name != "mutable_data") return;
          other_uses -= llvm::count_if(call->arguments, [&](const Expr* each) {
            return NamedVariable(each->IgnoreUnlessSpelledInSource()) ==
                   &variable;
          });
        });
    return other_uses > 0;
  }

  // The tensor with its dot or arrow, and a pointer to it.
  std::string Object() {
    return builder_.Hole(call_.ObjectRange()) + call_.access();
  }
  std::string Address() {
    return (call_.SmartPointer() != nullptr ? "&*"
            : call_.arrow                   ? ""
                                            : "&") +
           builder_.Hole(call_.ObjectRange());
  }

  std::string MemberOf(const ContextAtHand& context, const char* name) {
    if (context.introduction) edits_.push_back(context.introduction);
    return context.Member(name, !call_.template_arguments.empty());
  }

  // The call that allocates on `place`, up to its template argument.
  std::string Allocator(const Expr& place) {
    const Expr* written = place.IgnoreUnlessSpelledInSource();
    const Expr* value = written;
    const VarDecl* variable = NamedVariable(written);
    const FunctionDecl* function = finder_.OutermostFunction();
    if (variable != nullptr && function != nullptr && function->hasBody() &&
        IsUsedElsewhere(*variable))
      value =
          finder_.constants().Resolve(written)->IgnoreUnlessSpelledInSource();
    const bool in_template =
        function != nullptr && PatternOf(*function).isTemplated();

    const auto hole = [this](SourceRange kept) { return builder_.Hole(kept); };
    if (const auto context =
            value == written
                ? FindContextOnPlace(value, at_, &finder_, hole)
                : FindContextOnPlace(value, at_, &finder_, nullptr))
      return MemberOf(*context, "Alloc");
    if (isa<CXXConstructExpr>(value) &&
        IsEitherClass(value->getType(), "platform::CPUPlace")) {
      if (const auto context = FindAnyContext(at_, &finder_))
        return MemberOf(*context, "HostAlloc");
    }
    includes_ = {header::kContextPool};
    return MemberOf({"phi::DeviceContextPool::Instance().Get(" +
                         builder_.ArgumentHole(place.getSourceRange()) + ")",
                     in_template, std::nullopt, /*is_pointer=*/true},
                    "Alloc");
  }

  SourceLocation at_;
  const Call& call_;
  UseFinder& finder_;
  EditBuilder builder_;
  Edits edits_;
  std::vector<std::string> includes_;
};

Id AnyLayoutInFileOf(SourceLocation at, UseFinder* finder) {
  return finder->Named("kAnyLayout in " + finder->unit.ExpandedSpan(at).file);
}

Id RecordAllocation(const RuledCall& ruled, UseFinder* finder) {
  Allocation allocation(ruled, finder);
  const std::string& rule = ruled.rule->from;
  if (const char* obstacle = allocation.Obstacle())
    return finder->Refuse(ruled.name.at, rule, Diag::kChangesMeaning, obstacle);
  const size_t index = allocation.DataTypeIndex();
  if (index == ruled.call.arguments.size())
    return finder->AddUse(ruled.name.at, rule, allocation.Rewrite(false));
  const Id type = finder->Of(*ruled.call.arguments[index], Known::kDataType);
  return finder->AddUse(ruled.name.at, rule, allocation.Rewrite(false), type,
                        Allocation(ruled, finder).Rewrite(true));
}

}  // namespace

Id RewriteAllocation(const RuledCall& ruled, UseFinder* finder) {
  const Id use = RecordAllocation(ruled, finder);
  finder->flow.Imply(AnyLayoutInFileOf(ruled.name.at, finder), use);
  for (const Expr* argument : ruled.call.arguments) {
    if (!IsEmptyBraces(*argument)) continue;
    for (const int family : Each(finder->families.In(*argument)))
      finder->flow.Tie(use, finder->Of(*argument, family));
  }
  return use;
}

void GuardAllocationsAfter(const Invocation& set_layout, UseFinder* finder) {
  const Expr* layout = Strip(set_layout.arguments[0]);
  const EnumConstantDecl* name = NamedEnumerator(layout);
  const std::optional<Call> source = AsCall(layout);
  const bool is_known =
      name != nullptr ? !llvm::is_contained(
                            {"kAnyLayout", "ANY", "UNDEFINED", "ALL_LAYOUT"},
                            name->getName())
                      : source && source->name == "layout";
  const SourceLocation at = set_layout.whole->getExprLoc();
  if (!is_known)
    finder->MustStay(
        AnyLayoutInFileOf(at, finder), at, Diag::kChangesMeaning,
        "the layout may be kAnyLayout, for which phi's Alloc throws");
}

}  // namespace fluid2phi
