// Turns a list of registered kernel classes, one per element type, into one
// spelling in terms of T and Context.
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "facts/api_table.h"
#include "facts/diagnostic_ids.h"
#include "parse/ast_queries.h"
#include "parse/passes.h"

namespace fluid2phi {
namespace {

using namespace clang;

// Spells the same template argument of every registered class at once. Where
// they differ, other than by being each class's element type, it gives "?".
class Speller {
 public:
  Speller(std::vector<QualType> elements, Unit* unit, std::vector<Mark>* marks)
      : elements_(std::move(elements)), unit_(*unit), marks_(*marks) {}

  std::string Spell(const std::vector<TemplateArgument>& arguments) {
    const TemplateArgument& first = arguments.front();
    if (llvm::any_of(arguments, [&](const TemplateArgument& each) {
          return each.getKind() != first.getKind();
        }))
      return "?";
    if (first.getKind() == TemplateArgument::Type) return SpellType(arguments);
    if (llvm::any_of(arguments, [&](const TemplateArgument& each) {
          return !each.structurallyEquals(first);
        }))
      return "?";
    if (first.getKind() == TemplateArgument::Template)
      return Name(*first.getAsTemplate().getAsTemplateDecl());
    if (first.getKind() != TemplateArgument::Integral) return "?";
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
    return "?";
  }

 private:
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
      return "?";
    if (const TagDecl* tag = type->getAsTagDecl()) return Name(*tag);
    const std::string dtype = DataTypeName(type, unit_.ast());
    if (type->isIntegerType() && dtype != "bool" && dtype != "int32")
      return dtype + "_t";
    return type->isBuiltinType()
               ? type.getAsString(unit_.ast().getPrintingPolicy())
               : "?";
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
        return "?";
      for (size_t i = 0; i < columns.size(); ++i)
        columns[i].push_back(each->getTemplateArgs()[i]);
    }
    std::vector<std::string> inner;
    inner.reserve(columns.size());
    for (const auto& column : columns) inner.push_back(Spell(column));
    return absl::StrCat(Name(first), "<", absl::StrJoin(inner, ", "), ">");
  }

  std::string Name(const NamedDecl& declaration) {
    const Origin origin = unit_.OriginOf(declaration);
    if (origin == Origin::kLegacy) {
      const ApiRow* row = FindApi(QualifiedName(declaration));
      return row != nullptr ? std::string(row->phi) : "?";
    }
    if (origin != Origin::kUser) return QualifiedName(declaration);
    marks_.push_back({0, Mark::Kind::kUses, EntityName(declaration)});
    return declaration.getDeclContext()->isRecord()
               ? "?"
               : PortQualifier(*declaration.getDeclContext()) +
                     declaration.getNameAsString();
  }

  std::vector<QualType> elements_;
  Unit& unit_;
  std::vector<Mark>& marks_;
};

bool HasOnlyCompute(const CXXRecordDecl& record, const CXXMethodDecl& compute) {
  if (compute.getParent() != &record || record.getNumBases() != 1 ||
      !IsClass(record.bases_begin()->getType(), "framework::OpKernel")) {
    return false;
  }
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
      kernel->bound_parameters[name] = absl::StrCat(
          isa<TemplateTypeParmDecl>(parameter) ? "using " : "constexpr auto ",
          name, " = ", value, ";");
    }
  }
}

}  // namespace

void ReadKernelClasses(const std::vector<RegisteredKernel>& classes, Unit* unit,
                       KernelFacts* kernel) {
  const RegisteredKernel& first = classes.front();
  std::vector<QualType> elements;
  std::vector<TemplateArgument> records;
  bool one_body = true;
  for (const RegisteredKernel& each : classes) {
    elements.push_back(each.element);
    records.emplace_back(unit->ast().getRecordType(each.record));
    kernel->element_types.push_back(
        Speller({}, unit, &kernel->class_marks)
            .Spell({TemplateArgument(each.element)}));
    one_body &= each.compute->getBody()->getBeginLoc() ==
                first.compute->getBody()->getBeginLoc();
  }
  kernel->class_spelling =
      Speller(elements, unit, &kernel->class_marks).Spell(records);
  const FunctionDecl* written =
      first.compute->getTemplateInstantiationPattern();
  const std::optional<Span> parameter =
      unit->PlainSpan((written != nullptr ? written : first.compute)
                          ->getParamDecl(0)
                          ->getSourceRange());
  if (!parameter) {
    kernel->problems.push_back(
        {kernel->where, id::kInMacro, "a macro defines the kernel class"});
    return;
  }
  if (llvm::StringRef(kernel->class_spelling).contains('?')) {
    kernel->problems.push_back(
        {kernel->where, id::kKernelClass,
         "the registered classes differ by more than their element type"});
    return;
  }
  kernel->compute = *parameter;
  const CXXRecordDecl* pattern =
      first.record->getTemplateInstantiationPattern();
  const Decl* declaration = pattern != nullptr ? pattern : first.record;
  if (declaration->getDescribedTemplate() != nullptr)
    declaration = declaration->getDescribedTemplate();
  kernel->declaration = unit->ExpandedSpan(declaration->getSourceRange());
  // Out of line, the template parameters may have other names.
  const FunctionDecl& body = written != nullptr ? *written : *first.compute;
  kernel->only_compute = one_body &&
                         HasOnlyCompute(*first.record, *first.compute) &&
                         !body.isOutOfLine();
  Speller speller(elements, unit, &kernel->binding_marks);
  if (kernel->only_compute) BindParameters(classes, &speller, kernel);
}

}  // namespace fluid2phi
