#include "clang/AST/TypeOrdering.h"
#include "llvm/ADT/SetVector.h"
#include "port/analysis/computed_names.h"
#include "port/analysis/memory_flow.h"
#include "port/analysis/passes.h"
#include "port/analysis/throwing.h"
#include "syntax/ast_queries.h"

namespace fluid2phi {
namespace {

using namespace clang;

// Written or deduced.
std::vector<QualType> TypeArguments(const Call& call) {
  return TypesAmong(call.expression->getDirectCallee()
                        ->getTemplateSpecializationArgs()
                        ->asArray());
}

std::string LiteralArgument(const Call& call, size_t index) {
  return cast<clang::StringLiteral>(Strip(call.arguments[index]))
      ->getString()
      .str();
}

void ReadInplacePairs(const CXXRecordDecl& inferer, OperatorFacts* op) {
  const CXXMethodDecl* method = FindMethod(inferer, "operator()");
  if (method == nullptr) return;
  // phi's pairs hold on every device.
  const SourceManager& sources = inferer.getASTContext().getSourceManager();
  if (StringRef(sources.getCharacterData(
                    sources.getExpansionLoc(inferer.getBeginLoc())))
          .starts_with("DECLARE_CUDA_ONLY_"))
    return;
  const Constants constants(*method);
  for (const auto* pair : AllIn<CXXConstructExpr>(method->getBody())) {
    if (pair->getNumArgs() != 2 ||
        pair->getConstructor()->getParent()->getName() != "pair")
      continue;
    const auto input = constants.String(pair->getArg(0));
    const auto output = constants.String(pair->getArg(1));
    if (input && output) op->inplace[*input] = *output;
  }
}

void ReadInferShape(const CXXRecordDecl& record, const CXXMethodDecl& method,
                    Unit* unit, OperatorFacts* op) {
  ReadShapeClass(record, method, unit, op);
  op->memory = FollowMemory(record, method, unit);
}

bool ServesEagerMode(const CXXRecordDecl& maker) {
  const bool is_empty_template =
      isa<ClassTemplateSpecializationDecl>(maker) &&
      DerivesFrom(maker, "framework::EmptyGradOpMaker");
  return IsClass(FirstTemplateArgument(
                     maker, is_empty_template ? "framework::EmptyGradOpMaker"
                                              : "framework::SingleGradOpMaker"),
                 "imperative::OpBase");
}

OperatorFacts ReadOperator(const Call& call, Span where, Unit* unit) {
  OperatorFacts op{LiteralArgument(call, 0), std::move(where)};
  const CXXRecordDecl* grad_maker = nullptr;
  for (const QualType type : TypeArguments(call)) {
    if (type->isVoidType()) continue;
    const CXXRecordDecl& part = *type->getAsCXXRecordDecl();
    if (DerivesFrom(part, "framework::OperatorWithKernel")) {
      ReadKernelSelection(part, unit, &op);
      const CXXMethodDecl* method = FindMethod(part, "InferShape");
      if (method != nullptr && op.infer_shape.file.empty())
        ReadInferShape(part, *method, unit, &op);
    } else if (DerivesFrom(part, "framework::OperatorBase")) {
      op.runs_itself = true;
    } else if (DerivesFrom(part, "framework::InferShapeBase")) {
      const CXXMethodDecl* method = FindMethod(part, "operator()");
      if (method != nullptr) ReadInferShape(part, *method, unit, &op);
    } else if (DerivesFrom(part, "framework::OpProtoAndCheckerMaker")) {
      ReadOpMaker(part, unit, &op);
    } else if (DerivesFrom(part, "framework::InplaceOpInference")) {
      ReadInplacePairs(part, &op);
    } else if (DerivesFrom(part, "framework::GradOpDescMakerBase") &&
               !ServesEagerMode(part)) {
      grad_maker = &part;
    }
  }
  if (grad_maker != nullptr) ReadGradMaker(*grad_maker, unit, &op);
  return op;
}

const CXXMethodDecl* CallOperatorOf(const CXXRecordDecl& functor) {
  for (const CXXMethodDecl* method : functor.methods()) {
    if (method->getOverloadedOperator() == OO_Call &&
        method->getNumParams() == 1 && ContextParameter(*method) != nullptr)
      return cast_or_null<CXXMethodDecl>(method->getDefinition());
  }
  return nullptr;
}

// Its member ELEMENT_TYPE, by which fluid registers it. Null if it has none.
QualType ElementTypeOf(const CXXRecordDecl& kernel) {
  const auto* own =
      kernel.lookup(&kernel.getASTContext().Idents.get("ELEMENT_TYPE"))
          .find_first<TypedefNameDecl>();
  if (own != nullptr) return own->getUnderlyingType().getCanonicalType();
  for (const CXXBaseSpecifier& base : kernel.bases()) {
    const QualType inherited =
        ElementTypeOf(*base.getType()->getAsCXXRecordDecl());
    if (!inherited.isNull()) return inherited;
  }
  return {};
}

// Empty unless all are defined here. Functors alternate with their element
// types.
std::vector<RegisteredKernel> KernelClasses(ArrayRef<QualType> types,
                                            bool are_functors) {
  std::vector<RegisteredKernel> classes;
  // fluid lets a list name a kernel twice, and phi does not.
  llvm::SetVector<std::pair<QualType, const CXXRecordDecl*>> distinct;
  for (size_t i = are_functors ? 1 : 0; i < types.size();
       i += are_functors ? 2 : 1) {
    const CXXRecordDecl* record = types[i]->getAsCXXRecordDecl();
    if (record == nullptr || !record->hasDefinition()) return {};
    const CXXMethodDecl* compute =
        are_functors ? CallOperatorOf(*record) : FindMethod(*record, "Compute");
    if (compute == nullptr) return {};
    const QualType element =
        are_functors ? types[i - 1].getCanonicalType() : ElementTypeOf(*record);
    if (element.isNull()) return {};
    if (distinct.insert({element, record}))
      classes.push_back({record, compute, element});
  }
  return classes;
}

// The element types and functors that PD_REGISTER_STRUCT_KERNEL has wrapped.
std::vector<QualType> WrappedFunctors(ArrayRef<QualType> types) {
  std::vector<QualType> unwrapped;
  for (const QualType type : types) {
    const auto* wrapper = dyn_cast_or_null<ClassTemplateSpecializationDecl>(
        type->getAsCXXRecordDecl());
    if (wrapper == nullptr ||
        QualifiedName(*wrapper) != "fluid2phi::internal::FunctorKernel")
      return {};
    for (const TemplateArgument& each : wrapper->getTemplateArgs().asArray())
      unwrapped.push_back(each.getAsType());
  }
  return unwrapped;
}

void ReadKernels(const Call& call, const Span& where, Unit* unit) {
  const std::vector<QualType> types = TypeArguments(call);
  const bool on_gpu = IsEitherClass(types[0], "platform::CUDAPlace");
  KernelFacts kernel{LiteralArgument(call, 0),
                     on_gpu ? Backend::kGpu : Backend::kCpu, where};
  const std::string library = LiteralArgument(call, 1);
  if (library != (on_gpu ? "CUDA" : "CPU")) {
    unit->facts().notes.push_back(
        {where, Diag::kStaysInOperator,
         "the " + library + " kernel of " + kernel.op + " is not ported"});
    return;
  }
  // A .cc file with both kinds of kernel is parsed twice.
  if (on_gpu != (unit->facts().backend == Backend::kGpu) &&
      !StringRef(unit->facts().source).ends_with(".cu"))
    return;

  const std::vector<QualType> functors =
      WrappedFunctors(ArrayRef(types).drop_front());
  const std::vector<RegisteredKernel> classes =
      functors.empty()
          ? KernelClasses(ArrayRef(types).drop_front(),
                          StringRef(call.name).ends_with("Functors"))
          : KernelClasses(functors, /*are_functors=*/true);
  kernel.only_throws = !on_gpu && !classes.empty() &&
                       llvm::all_of(classes, [](const RegisteredKernel& each) {
                         return AlwaysThrowsOnCpu(*each.compute);
                       });
  if (classes.empty()) {
    kernel.problems.push_back({where, Diag::kKernelClass,
                               "the kernel is not an OpKernel whose Compute is "
                               "defined in this file or its headers"});
  } else if (kernel.backend != unit->facts().backend) {
    kernel.problems.push_back(
        {where, Diag::kKernelClass,
         "a CPU kernel that is registered in a .cu file is not ported; move it "
         "and its registration to a .cc file"});
  } else {
    ReadKernelClasses(classes, unit, &kernel);
    FindSlotTypes(classes, unit, &kernel);
    ReadListedAttributes(classes, unit, &kernel);
    // Elements of a built-in type are read and stored without calls.
    const auto plain = llvm::find_if(classes, [](const RegisteredKernel& each) {
      return each.element->isBuiltinType();
    });
    const RegisteredKernel& followed =
        plain != classes.end() ? *plain : classes.front();
    kernel.memory = FollowMemory(*followed.record, *followed.compute, unit);
  }
  unit->facts().kernels.push_back(std::move(kernel));
}

}  // namespace

void CollectRegistrations(const std::vector<Decl*>& declarations, Unit* unit) {
  for (const Decl* declaration : declarations) {
    const auto* flag = dyn_cast<VarDecl>(declaration);
    const std::optional<Call> call =
        flag != nullptr ? AsCall(Strip(flag->getInit())) : std::nullopt;
    if (!call) continue;
    const Span where = unit->ExpandedSpan(flag->getLocation());
    if (call->name == "fluid2phi::internal::RegisterOperator") {
      unit->facts().operators.push_back(ReadOperator(*call, where, unit));
    } else if (StringRef(call->name)
                   .starts_with("fluid2phi::internal::RegisterOpKernel")) {
      ReadKernels(*call, where, unit);
    }
  }
}

}  // namespace fluid2phi
