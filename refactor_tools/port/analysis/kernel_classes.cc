// Spells registered classes for the port: a list of kernel classes, one per
// element type, in terms of T and Context.
#include "port/analysis/passes.h"
#include "syntax/ast_queries.h"

namespace fluid2phi {
namespace {

using namespace clang;

// Spells one template argument for all registered classes at once. It fails if
// they differ in anything but their element type.
class Speller {
 public:
  Speller(std::vector<QualType> elements, Unit* unit, Annotations* annotations)
      : elements_(std::move(elements)),
        unit_(*unit),
        annotations_(*annotations) {}

  std::string Spell(const std::vector<TemplateArgument>& arguments) {
    const TemplateArgument& first = arguments.front();
    if (llvm::any_of(arguments, [&](const TemplateArgument& each) {
          return each.getKind() != first.getKind();
        }))
      return Unspellable();
    if (first.getKind() == TemplateArgument::Type) return SpellType(arguments);
    if (llvm::any_of(arguments, [&](const TemplateArgument& each) {
          return !each.structurallyEquals(first);
        }))
      return Unspellable();
    if (first.getKind() == TemplateArgument::Template)
      return Name(*first.getAsTemplate().getAsTemplateDecl());
    if (first.getKind() != TemplateArgument::Integral) return Unspellable();
    std::string number = std::to_string(first.getAsIntegral().getExtValue());
    if (first.getIntegralType()->isBooleanType())
      return number == "0" ? "false" : "true";
    const auto* enumeration = first.getIntegralType()->getAs<EnumType>();
    if (enumeration == nullptr) return number;
    for (const EnumConstantDecl* enumerator :
         enumeration->getDecl()->enumerators()) {
      if (llvm::APSInt::isSameValue(enumerator->getInitVal(),
                                    first.getAsIntegral())) {
        return Name(*enumeration->getDecl()) +
               "::" + enumerator->getNameAsString();
      }
    }
    return Unspellable();
  }

  bool has_failed() const { return has_failed_; }

 private:
  std::string Unspellable() {
    has_failed_ = true;
    return "";
  }

  std::string SpellType(const std::vector<TemplateArgument>& arguments) {
    const auto same = [this](const TemplateArgument& argument, QualType type) {
      return unit_.ast().hasSameType(argument.getAsType(), type);
    };
    if (llvm::equal(arguments, elements_, same)) return "T";
    const QualType type = arguments.front().getAsType().getCanonicalType();
    if (IsEitherClass(type, "platform::CPUDeviceContext") &&
        unit_.facts().backend == Backend::kCpu)
      return "Context";
    if (IsEitherClass(type, "platform::CUDADeviceContext")) return "Context";

    const auto* special = dyn_cast_or_null<ClassTemplateSpecializationDecl>(
        type->getAsCXXRecordDecl());
    if (special != nullptr) return SpellSpecialization(*special, arguments);
    if (llvm::any_of(arguments, [&](const TemplateArgument& each) {
          return !same(each, type);
        }))
      return Unspellable();
    if (const TagDecl* tag = type->getAsTagDecl()) return Name(*tag);
    const std::string dtype = DataTypeName(type, unit_.ast());
    if (type->isIntegerType() && dtype != "bool" && dtype != "int32")
      return dtype + "_t";
    return type->isBuiltinType()
               ? type.getAsString(unit_.ast().getPrintingPolicy())
               : Unspellable();
  }

  std::string SpellSpecialization(
      const ClassTemplateSpecializationDecl& first,
      const std::vector<TemplateArgument>& arguments) {
    std::vector<std::vector<TemplateArgument>> columns(
        first.getTemplateArgs().size());
    for (const TemplateArgument& argument : arguments) {
      const auto* each = dyn_cast_or_null<ClassTemplateSpecializationDecl>(
          argument.getAsType()->getAsCXXRecordDecl());
      if (each == nullptr ||
          each->getSpecializedTemplate()->getCanonicalDecl() !=
              first.getSpecializedTemplate()->getCanonicalDecl())
        return Unspellable();
      for (size_t i = 0; i < columns.size(); ++i)
        columns[i].push_back(each->getTemplateArgs()[i]);
    }
    std::vector<std::string> inner;
    inner.reserve(columns.size());
    for (const auto& column : columns) inner.push_back(Spell(column));
    return StrCat(Name(first), "<", StrJoin(inner, ", "), ">");
  }

  std::string Name(const NamedDecl& declaration) {
    const Origin origin = unit_.OriginOf(declaration);
    if (origin == Origin::kLegacy) {
      const Rule* row =
          unit_.port_rules->FindRename(QualifiedName(declaration));
      return row != nullptr ? row->to : Unspellable();
    }
    if (origin != Origin::kUser) return QualifiedName(declaration);
    annotations_.push_back(UsesEntity{EntityOf(declaration)});
    return declaration.getDeclContext()->isRecord()
               ? Unspellable()
               : PortQualifier(*declaration.getDeclContext()) +
                     declaration.getNameAsString();
  }

  std::vector<QualType> elements_;
  Unit& unit_;
  Annotations& annotations_;
  bool has_failed_ = false;
};

bool HasOnlyCompute(const CXXRecordDecl& record, const CXXMethodDecl& compute) {
  if (compute.getParent() != &record ||
      llvm::any_of(record.bases(), [](const CXXBaseSpecifier& base) {
        return !IsClass(base.getType(), "framework::OpKernel");
      }))
    return false;
  return llvm::all_of(record.decls(), [&compute](const Decl* member) {
    return member->isImplicit() || isa<AccessSpecDecl>(member) ||
           member->getCanonicalDecl() == compute.getCanonicalDecl();
  });
}

void BindParameters(const std::vector<RegisteredKernel>& classes,
                    Speller* speller, KernelFacts* kernel) {
  const CXXRecordDecl* pattern =
      classes.front().record->getTemplateInstantiationPattern();
  if (pattern == nullptr) return;
  const TemplateParameterList& parameters =
      *pattern->getDescribedTemplateParams();
  for (unsigned i = 0; i < parameters.size(); ++i) {
    std::vector<TemplateArgument> column;
    column.reserve(classes.size());
    for (const RegisteredKernel& each : classes) {
      column.push_back(cast<ClassTemplateSpecializationDecl>(each.record)
                           ->getTemplateInstantiationArgs()[i]);
    }
    const NamedDecl& parameter = *parameters.getParam(i);
    const std::string name = parameter.getNameAsString();
    const std::string value = speller->Spell(column);
    const bool taken = llvm::is_contained(
        llvm::make_second_range(kernel->renamed_parameters), value);
    const bool is_kernels_own =
        (value == "T" || value == "Context") && (!taken || name == value);
    if (is_kernels_own || isa<TemplateTemplateParmDecl>(parameter)) {
      kernel->renamed_parameters[name] = value;
    } else {
      kernel->bound_parameters[name] = StrCat(
          isa<TemplateTypeParmDecl>(parameter) ? "using " : "constexpr auto ",
          name, " = ", value, ";");
    }
  }
}

// Of classes that all have `method`, one for each of `elements`.
EntryClass EntryOf(const std::vector<TemplateArgument>& records,
                   std::vector<QualType> elements, const CXXMethodDecl& method,
                   Unit* unit) {
  EntryClass entry;
  Speller speller(std::move(elements), unit, &entry.annotations);
  entry.spelling = speller.Spell(records);
  if (speller.has_failed()) entry.spelling.clear();
  if (!method.isOverloadedOperator())
    entry.method = "." + method.getNameAsString();

  entry.context =
      unit->PlainSpan(AsWritten(method).getParamDecl(0)->getSourceRange())
          .value_or(Span());
  return entry;
}

bool IsSpelled(const EntryClass& entry) { return !entry.spelling.empty(); }

void AddClassNames(const CXXRecordDecl& record, Unit* unit,
                   std::set<std::string>* names) {
  if (!unit->IsUsers(record)) return;
  for (const Decl* member : record.decls()) {
    if (const auto* named = dyn_cast<NamedDecl>(member))
      names->insert(named->getNameAsString());
  }
  if (const CXXRecordDecl* pattern = record.getTemplateInstantiationPattern()) {
    for (const NamedDecl* parameter : *pattern->getDescribedTemplateParams())
      names->insert(parameter->getNameAsString());
  }
  for (const CXXBaseSpecifier& base : record.bases())
    AddClassNames(*base.getType()->getAsCXXRecordDecl(), unit, names);
}

}  // namespace

void ReadShapeClass(const CXXRecordDecl& record, const CXXMethodDecl& method,
                    Unit* unit, OperatorFacts* op) {
  op->infer_shape =
      unit->ExpandedSpan(method.getParamDecl(0)->getSourceRange());
  op->shape_class = EntryOf(
      {TemplateArgument(unit->ast().getRecordType(&record))}, {}, method, unit);
  op->class_names = {"this"};
  AddClassNames(record, unit, &op->class_names);
}

void ReadKernelClasses(const std::vector<RegisteredKernel>& classes, Unit* unit,
                       KernelFacts* kernel) {
  const RegisteredKernel& first = classes.front();
  std::vector<QualType> elements;
  std::vector<TemplateArgument> records;
  Annotations element_annotations;
  bool one_body = true;
  for (const RegisteredKernel& each : classes) {
    elements.push_back(each.element);
    records.emplace_back(unit->ast().getRecordType(each.record));
    kernel->element_types.push_back(
        Speller({}, unit, &element_annotations)
            .Spell({TemplateArgument(each.element)}));
    one_body &= each.compute->getBody()->getBeginLoc() ==
                first.compute->getBody()->getBeginLoc();
  }
  kernel->classes = {EntryOf(records, elements, *first.compute, unit)};
  const bool is_one_class = one_body && IsSpelled(kernel->classes.front());
  if (!is_one_class) {
    kernel->classes.clear();
    for (const auto& [each, record] : llvm::zip(classes, records))
      kernel->classes.push_back(
          EntryOf({record}, {each.element}, *each.compute, unit));
  }
  llvm::append_range(kernel->classes.front().annotations, element_annotations);
  if (llvm::any_of(kernel->classes, [](const EntryClass& each) {
        return each.context.file.empty();
      })) {
    kernel->problems.push_back(
        {kernel->where, Diag::kInMacro, "a macro defines the kernel class"});
    return;
  }
  if (!llvm::all_of(kernel->classes, IsSpelled)) {
    kernel->problems.push_back({kernel->where, Diag::kKernelClass,
                                "a template argument of the registered class "
                                "has no spelling in a port"});
    return;
  }
  kernel->compute = kernel->classes.front().context;
  const CXXRecordDecl* pattern =
      first.record->getTemplateInstantiationPattern();
  const Decl* declaration = pattern != nullptr ? pattern : first.record;
  if (declaration->getDescribedTemplate() != nullptr)
    declaration = declaration->getDescribedTemplate();
  kernel->declaration = unit->ExpandedSpan(declaration->getSourceRange());
  // Out of line, the template parameters may have other names.
  kernel->only_compute = is_one_class &&
                         HasOnlyCompute(*first.record, *first.compute) &&
                         !AsWritten(*first.compute).isOutOfLine();
  Speller speller(elements, unit, &kernel->binding_annotations);
  if (kernel->only_compute) BindParameters(classes, &speller, kernel);
}

}  // namespace fluid2phi
