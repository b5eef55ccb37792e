// A library's templates are not parsed, so what they do with fluid's types is
// known from safe_list.h alone.
#include "differences/safe_list.h"
#include "differences/use_judge.h"

namespace fluid2phi {

using namespace clang;

namespace {

bool IsStandard(const NamedDecl& declaration) {
  const std::string name = QualifiedName(declaration);
  return StringRef(name).starts_with("std::") ||
         StringRef(name).starts_with("__gnu_cxx::");
}

// Null unless it is a lambda or functor of the user's.
const CXXRecordDecl* CallableOf(const Expr& argument, UseJudge* judge) {
  const CXXRecordDecl* record = argument.getType()->getAsCXXRecordDecl();
  return record != nullptr && judge->unit.IsUsers(*record) &&
                 !CallOperatorsOf(*record).empty()
             ? record
             : nullptr;
}

// Whether writing through it may reach the Tensor inside a LoDTensor.
bool MayBeLodTensor(const Expr& operand, const NestedType& nested,
                    UseJudge* judge) {
  if (nested.kind != Differing::kBareTensor || nested.field != nullptr)
    return false;
  const QualType type = Pointee(operand.getType());
  if (judge->types.KindOf(type) == Differing::kNone)
    return nested.is_referred_to;
  return !type.isConstQualified() && !IsOwnedTensor(operand, judge);
}

// What a function does with the elements that it is given.
struct ElementUse {
  bool mixes;
  bool assigns;
  bool orders;
};

class LibraryCall {
 public:
  LibraryCall(const Invocation& call, UseJudge* judge)
      : call_(call),
        callee_(*call.callee),
        name_(callee_.getNameAsString()),
        judge_(*judge),
        operands_(call.arguments) {
    operands_.push_back(call.object != nullptr ? call.object : call.whole);
    for (const Expr* operand : operands_) {
      for (const NestedType& nested : NestedIn(*operand)) {
        if (DefaultDiffers(nested.kind) && nested.field == nullptr)
          values_.emplace_back(operand, nested);
      }
    }
  }

  void Judge() {
    if (values_.empty() ||
        llvm::is_contained(safe::kEqualityChecks, QualifiedName(callee_)))
      return;
    const ElementUse listed{llvm::is_contained(safe::kMix, name_),
                            llvm::is_contained(safe::kAssign, name_),
                            llvm::is_contained(safe::kOrder, name_)};
    // The std::move of a range leaves phi's tensors empty.
    const bool is_listed = (listed.mixes || listed.assigns || listed.orders ||
                            llvm::is_contained(safe::kPassOn, name_)) &&
                           !isa<CXXMethodDecl>(callee_) &&
                           IsStandard(callee_) &&
                           (name_ != "move" || call_.arguments.size() == 1);
    if (HolderOf(callee_) != nullptr) {
      const bool sorts = name_ == "sort" || name_ == "merge";
      const bool assigns = name_ == "operator=" || name_ == "swap";
      JudgeTreatment({/*mixes=*/false, assigns, sorts},
                     /*is_member=*/true);
    } else if (is_listed) {
      JudgeTreatment(listed, /*is_member=*/false);
    } else if (!judge_.IsInMessage()) {
      for (const auto& [operand, nested] : values_)
        judge_.Add(*operand, nested,
                   QualifiedName(callee_) +
                       " is not known to treat phi's type the same; write out "
                       "what it does");
    }
  }

 private:
  const std::vector<NestedType>& NestedIn(const Expr& operand) {
    // A reverse_iterator over an array stands for its pointer.
    const auto* adaptor = dyn_cast_or_null<ClassTemplateSpecializationDecl>(
        operand.getType()->getAsCXXRecordDecl());
    return judge_.types.NestedIn(
        Pointee(adaptor != nullptr && adaptor->getName() == "reverse_iterator"
                    ? adaptor->getTemplateArgs()[0].getAsType()
                    : operand.getType()));
  }

  bool Has(const Expr& operand, const NestedType& nested) {
    return llvm::any_of(NestedIn(operand), [&nested](const NestedType& each) {
      return each.type == nested.type && each.field == nullptr;
    });
  }

  // Whether the library may convert the enum to another operand's type.
  bool IsMixed(const NestedType& nested, ElementUse treatment, bool is_member) {
    if (is_member)
      return callee_.getPrimaryTemplate() != nullptr &&
             !Has(*operands_.back(), nested);
    return treatment.mixes &&
           llvm::any_of(call_.arguments, [&](const Expr* each) {
             return !Has(*each, nested) &&
                    CallableOf(*each, &judge_) == nullptr;
           });
  }

  void JudgeTreatment(ElementUse treatment, bool is_member) {
    bool has_comparison = false;
    bool has_generic_callable = false;
    for (const Expr* argument : call_.arguments) {
      const CXXRecordDecl* callable = CallableOf(*argument, &judge_);
      if (callable == nullptr) continue;
      has_comparison = true;
      has_generic_callable |= llvm::any_of(
          CallOperatorsOf(*callable), [](const FunctionDecl* each) {
            return each->getDescribedFunctionTemplate() != nullptr;
          });
    }
    for (const auto& [operand, nested] : values_) {
      const bool is_enum = IsEnumKind(nested.kind);
      const bool shows_keys = nested.is_key && operand != call_.whole &&
                              !isa<CXXConstructorDecl>(callee_) &&
                              !llvm::is_contained(safe::kLookUps, name_);
      // swap(p, q) of two pointers leaves the tensors alone.
      const bool swaps_pointers =
          operand->getType()->isPointerType() && operand->isGLValue() &&
          llvm::is_contained({"swap", "exchange", "tie"}, name_);
      if (has_generic_callable) {
        judge_.Add(*operand, nested,
                   "a generic lambda or functor gets it inside the library, "
                   "which is not parsed; name the parameter's type",
                   is_enum ? UnsafeUse::Concerns::kBoth
                           : UnsafeUse::Concerns::kRewrite);
      } else if (is_enum &&
                 (shows_keys || (treatment.orders && !has_comparison))) {
        judge_.Add(*operand, nested,
                   "its order or hash shows, and phi numbers it differently; "
                   "use its number as an int");
      } else if (is_enum && IsMixed(nested, treatment, is_member)) {
        judge_.Add(*operand, nested,
                   "the library may convert it to a number, and phi numbers it "
                   "differently",
                   UnsafeUse::Concerns::kRewrite);
      } else if (treatment.assigns && operand != call_.whole &&
                 !swaps_pointers && (!is_member || nested.is_referred_to) &&
                 MayBeAssignedWithLod(*operand, nested)) {
        judge_.Add(*operand, nested,
                   "the library would assign its LoD too; write the assignment "
                   "out");
      }
    }
  }

  bool MayBeAssignedWithLod(const Expr& operand, const NestedType& nested) {
    const CXXRecordDecl* adaptor = operand.getType()->getAsCXXRecordDecl();
    // A container's own iterator is a class, which has the container in it.
    const bool wraps_pointer = adaptor != nullptr &&
                               adaptor->getName() == "reverse_iterator" &&
                               nested.is_inline;
    // The result of std::tie is safe if its arguments were.
    const auto* tied = dyn_cast<CallExpr>(operand.IgnoreImplicit());
    const bool is_tie = tied != nullptr && tied->getDirectCallee() != nullptr &&
                        tied->getDirectCallee()->getNameAsString() == "tie";
    return wraps_pointer ? nested.kind == Differing::kBareTensor
                         : !is_tie && MayBeLodTensor(operand, nested, &judge_);
  }

  const Invocation& call_;
  const FunctionDecl& callee_;
  const std::string name_;
  UseJudge& judge_;
  // The arguments, and then the object or else the result.
  std::vector<const Expr*> operands_;
  std::vector<std::pair<const Expr*, NestedType>> values_;
};

}  // namespace

const CXXRecordDecl* HolderOf(const FunctionDecl& callee) {
  const auto* owner = dyn_cast<CXXRecordDecl>(callee.getDeclContext());
  if (owner == nullptr) return nullptr;
  // The library's own names are its iterators, and the bases of its classes.
  const bool is_holder =
      owner->getName().starts_with("_") ||
      llvm::is_contained(safe::kHolders, std::string_view(owner->getName()));
  return is_holder && IsStandard(*owner) ? owner : nullptr;
}

void JudgeLibraryCall(const Invocation& call, UseJudge* judge) {
  LibraryCall(call, judge).Judge();
  if (IsStandard(*call.callee)) JudgeDefaultElements(call, judge);
}

}  // namespace fluid2phi
