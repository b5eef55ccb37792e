// A library's templates are not parsed, so what they do with fluid's types is
// known from safe_list.h alone.
#include "differences/safe_list.h"
#include "differences/use_judge.h"

namespace fluid2phi {

using namespace clang;

namespace {

bool IsStandard(const NamedDecl& declaration) {
  const std::string name = QualifiedName(declaration);
  return llvm::StringRef(name).starts_with("std::") ||
         llvm::StringRef(name).starts_with("__gnu_cxx::");
}

// Null unless it is a lambda or functor of the user's.
const CXXRecordDecl* CallableOf(const Expr& argument, UseJudge* judge) {
  const CXXRecordDecl* record = argument.getType()->getAsCXXRecordDecl();
  return record != nullptr && judge->unit.OriginOf(*record) == Origin::kUser &&
                 !CallOperatorsOf(*record).empty()
             ? record
             : nullptr;
}

// Whether writing through it may reach the Tensor inside a LoDTensor.
bool MayBeLodTensor(const Expr& operand, const Part& part, UseJudge* judge) {
  if (part.kind != Differing::kBareTensor || part.field != nullptr)
    return false;
  const QualType type = Pointee(operand.getType());
  if (judge->types.KindOf(type) == Differing::kNone) return part.is_referred_to;
  return !type.isConstQualified() && !IsOwnedTensor(operand, judge);
}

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
      for (const Part& part : PartsOf(*operand)) {
        if (DefaultDiffers(part.kind) && part.field == nullptr)
          values_.emplace_back(operand, part);
      }
    }
  }

  void Judge() {
    if (values_.empty() ||
        llvm::is_contained(safe::kEqualityChecks, QualifiedName(callee_)))
      return;
    const auto* listed =
        llvm::find_if(safe::kLibraryFunctions,
                      [this](const auto& each) { return each.first == name_; });
    // The std::move of a range leaves phi's tensors empty.
    const bool is_listed = listed != std::end(safe::kLibraryFunctions) &&
                           !isa<CXXMethodDecl>(callee_) &&
                           IsStandard(callee_) &&
                           (name_ != "move" || call_.arguments.size() == 1);
    if (HolderOf(callee_) != nullptr) {
      const bool sorts = name_ == "sort" || name_ == "merge";
      const bool assigns = name_ == "operator=" || name_ == "swap";
      JudgeTreatment(
          (sorts ? safe::kOrders : 0) | (assigns ? safe::kAssigns : 0),
          /*is_member=*/true);
    } else if (is_listed) {
      JudgeTreatment(listed->second, /*is_member=*/false);
    } else if (!judge_.IsInMessage()) {
      for (const auto& [operand, part] : values_)
        judge_.Add(*operand, part,
                   QualifiedName(callee_) +
                       " is not known to treat phi's type the same; write out "
                       "what it does");
    }
  }

 private:
  const std::vector<Part>& PartsOf(const Expr& operand) {
    // A reverse_iterator over an array stands for its pointer.
    const auto* adaptor = dyn_cast_or_null<ClassTemplateSpecializationDecl>(
        operand.getType()->getAsCXXRecordDecl());
    return judge_.types.PartsOf(
        Pointee(adaptor != nullptr && adaptor->getName() == "reverse_iterator"
                    ? adaptor->getTemplateArgs()[0].getAsType()
                    : operand.getType()));
  }

  bool Has(const Expr& operand, const Part& part) {
    return llvm::any_of(PartsOf(operand), [&part](const Part& each) {
      return each.type == part.type && each.field == nullptr;
    });
  }

  // Whether the library may convert the enum to another operand's type.
  bool IsMixed(const Part& part, int treatment, bool is_member) {
    if (is_member)
      return callee_.getPrimaryTemplate() != nullptr &&
             !Has(*operands_.back(), part);
    return (treatment & safe::kMixes) != 0 &&
           llvm::any_of(call_.arguments, [&](const Expr* each) {
             return !Has(*each, part) && CallableOf(*each, &judge_) == nullptr;
           });
  }

  void JudgeTreatment(int treatment, bool is_member) {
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
    for (const auto& [operand, part] : values_) {
      const bool is_enum = IsEnumKind(part.kind);
      const bool shows_keys = part.is_key && operand != call_.whole &&
                              !isa<CXXConstructorDecl>(callee_) &&
                              !llvm::is_contained(safe::kLookUps, name_);
      // swap(p, q) of two pointers leaves the tensors alone.
      const bool swaps_pointers =
          operand->getType()->isPointerType() && operand->isGLValue() &&
          llvm::is_contained({"swap", "exchange", "tie"}, name_);
      if (has_generic_callable) {
        judge_.Add(
            *operand, part,
            "a generic lambda or functor gets it inside the library, "
            "which is not parsed; name the parameter's type",
            is_enum ? Doubt::Concerns::kBoth : Doubt::Concerns::kRewrite);
      } else if (is_enum && (shows_keys || ((treatment & safe::kOrders) != 0 &&
                                            !has_comparison))) {
        judge_.Add(*operand, part,
                   "its order or hash shows, and phi numbers it differently; "
                   "use its number as an int");
      } else if (is_enum && IsMixed(part, treatment, is_member)) {
        judge_.Add(*operand, part,
                   "the library may convert it to a number, and phi numbers it "
                   "differently",
                   Doubt::Concerns::kRewrite);
      } else if ((treatment & safe::kAssigns) != 0 && operand != call_.whole &&
                 !swaps_pointers && (!is_member || part.is_referred_to) &&
                 MayBeAssignedWithLod(*operand, part)) {
        judge_.Add(*operand, part,
                   "the library would assign its LoD too; write the assignment "
                   "out");
      }
    }
  }

  bool MayBeAssignedWithLod(const Expr& operand, const Part& part) {
    const CXXRecordDecl* adaptor = operand.getType()->getAsCXXRecordDecl();
    // A container's own iterator is a class, which has the container in it.
    const bool wraps_pointer = adaptor != nullptr &&
                               adaptor->getName() == "reverse_iterator" &&
                               part.is_inline;
    // What tie() gives is safe if what it took was.
    const auto* tied = dyn_cast<CallExpr>(operand.IgnoreImplicit());
    const bool is_tie = tied != nullptr && tied->getDirectCallee() != nullptr &&
                        tied->getDirectCallee()->getNameAsString() == "tie";
    return wraps_pointer ? part.kind == Differing::kBareTensor
                         : !is_tie && MayBeLodTensor(operand, part, &judge_);
  }

  const Invocation& call_;
  const FunctionDecl& callee_;
  const std::string name_;
  UseJudge& judge_;
  // The arguments, and then the object or else the result.
  std::vector<const Expr*> operands_;
  std::vector<std::pair<const Expr*, Part>> values_;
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
