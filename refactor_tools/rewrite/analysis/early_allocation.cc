#include "rewrite/analysis/early_allocation.h"

#include "llvm/ADT/StringExtras.h"

namespace fluid2phi {
namespace {

using namespace clang;

class EarlyAllocationFinder {
 public:
  EarlyAllocationFinder(const VarDecl& variable, const FunctionDecl& function,
                        const Span& body, Unit* unit)
      : variable_(variable),
        function_(function),
        parents_(function.getBody()),
        file_(body.file),
        text_(unit->TextOf(body.file)),
        unit_(*unit) {}

  std::optional<EarlyAllocation> Find(const CXXConstructExpr& made) {
    if (!CollectUses()) return std::nullopt;
    const Range shape = found_.reshape != nullptr
                            ? RangeOf(found_.reshape->getArg(0))
                        : made.getNumArgs() > 1 ? RangeOf(made.getArg(1))
                                                : Range();
    const Range place = PlaceOf(RangeOf(made.getArg(0)));
    const auto type = TypeOf(found_.allocations.front());
    const bool has_one_type =
        llvm::all_of(found_.allocations, [&](const Call& each) {
          const auto other = TypeOf(each);
          return other.first == type.first &&
                 text_.Text(other.second) == text_.Text(type.second);
        });
    if (shape.empty() || place.empty() || type.first.empty() || !has_one_type)
      return std::nullopt;
    found_.arguments = StrCat("$0, ", type.first, ", $1");
    found_.holes = {shape, place, type.second};
    return found_;
  }

 private:
  Range RangeOf(const Expr* expression) const {
    return unit_.PlainRangeIn(file_, expression->getSourceRange());
  }

  bool FollowsDeclaration(const CallExpr& call) const {
    const Stmt* statement = &call;
    while (isa_and_nonnull<FullExpr>(parents_.getParent(statement)))
      statement = parents_.getParent(statement);
    const auto* block =
        dyn_cast_or_null<CompoundStmt>(parents_.getParent(statement));
    if (block == nullptr || block->body_front() == statement) return false;
    return SoleVariableOf(*std::prev(llvm::find(block->body(), statement))) ==
           &variable_;
  }

  // False if other code may give the tensor another shape, type or memory.
  bool CollectUses() {
    const auto is_variable = [this](const Expr* each) {
      const auto* name = dyn_cast_or_null<DeclRefExpr>(each);
      return name != nullptr && name->getDecl() == &variable_;
    };
    for (const Call& call : CallsIn(function_.getBody())) {
      // An argument that is passed as const has a cast around it.
      if (llvm::any_of(call.expression->arguments(), is_variable)) return false;
      if (call.object == nullptr || NamedVariable(call.object) != &variable_)
        continue;
      if (call.name == "mutable_data") found_.allocations.push_back(call);
      if (call.name != "reshape") continue;
      if (found_.reshape != nullptr || !FollowsDeclaration(*call.expression) ||
          ContainsStatement(call.arguments[0], [&](const Stmt& part) {
            return is_variable(dyn_cast<Expr>(&part));
          }))
        return false;
      found_.reshape = call.expression;
    }
    return !found_.allocations.empty() &&
           !ContainsStatement(function_.getBody(), [&](const Stmt& each) {
             const auto* address = dyn_cast<UnaryOperator>(&each);
             const VarDecl* alias = SoleVariableOf(&each);
             return (address != nullptr &&
                     is_variable(address->getSubExpr())) ||
                    (alias != nullptr && is_variable(alias->getInit()));
           });
  }

  // Whether it is `x.method()` of a constant parameter, and so has the same
  // value all through the function.
  bool AsksParameter(Range range, ArrayRef<StringRef> methods) const {
    const ArrayRef<Token> tokens = text_.Tokens(range);
    return tokens.size() == 5 && text_.Text(tokens[1]) == "." &&
           llvm::is_contained(methods, StringRef(text_.Text(tokens[2]))) &&
           llvm::any_of(function_.parameters(), [&](const ParmVarDecl* each) {
             return each->getName() == StringRef(text_.Text(tokens[0])) &&
                    each->getType().getNonReferenceType().isConstQualified();
           });
  }

  // mutable_data(place) overruled the constructor's. Empty if it is not known.
  Range PlaceOf(Range constructed) const {
    std::optional<Range> chosen;
    for (const Call& call : found_.allocations) {
      const Range own =
          call.arguments.empty() ? constructed : RangeOf(call.arguments[0]);
      if ((text_.Text(own) != text_.Text(constructed) &&
           !AsksParameter(own, {"place"})) ||
          (chosen && text_.Text(*chosen) != text_.Text(own)))
        return {};
      chosen = own;
    }
    const bool is_overruled =
        chosen && text_.Text(*chosen) != text_.Text(constructed);
    return is_overruled ? *chosen : constructed;
  }

  // The data type as the declaration can spell it, with $2 for the range. No
  // text if it cannot.
  std::pair<std::string, Range> TypeOf(const Call& call) const {
    const QualType type = call.TypeArgument();
    if (type.isNull() || RangeOf(call.expression).empty()) return {};
    const auto* alias = type->getAs<TypedefType>();
    if (alias != nullptr &&
        alias->getDecl()->getParentFunctionOrMethod() != nullptr)
      return DispatchedType(*alias->getDecl());
    const Range written =
        unit_.PlainRangeIn(file_, call.template_arguments[0].getSourceRange());
    if (isa<BuiltinType>(type) ||
        (alias != nullptr && !type->isDependentType() &&
         !unit_.IsUsers(*alias->getDecl()))) {
      const std::string name = DataTypeName(type, unit_.ast());
      return {
          name.empty() ? "" : "paddle::DataType::" + StringRef(name).upper(),
          {}};
    }
    if (written.empty() ||
        !isa<TemplateTypeParmType, SubstTemplateTypeParmType>(type))
      return {};
    return {"phi::CppTypeToDataType<$2>::Type()", written};
  }

  // The data_t of PD_DISPATCH_FLOATING_TYPES(x.type(), ...) is that of x.
  std::pair<std::string, Range> DispatchedType(
      const TypedefNameDecl& alias) const {
    const Span call = unit_.ExpandedSpan(alias.getLocation());
    if (call.file != file_ || unit_.IsWrittenByUser(alias.getLocation()) ||
        !StringRef(text_.Text(call.range)).starts_with("PD_DISPATCH_"))
      return {};
    uint32_t end = 0;
    const std::vector<Range> arguments =
        text_.Arguments(text_.TokenAfter(call.range.begin).end, &end);
    if (arguments.empty() || !AsksParameter(arguments[0], {"type", "dtype"}))
      return {};
    return {"$2.dtype()", text_.TokenAfter(arguments[0].begin)};
  }

  const VarDecl& variable_;
  const FunctionDecl& function_;
  const ParentMap parents_;
  std::string file_;
  const SourceText& text_;
  Unit& unit_;
  EarlyAllocation found_;
};

}  // namespace

std::optional<EarlyAllocation> FindEarlyAllocation(const VarDecl& variable,
                                                   const CXXConstructExpr& made,
                                                   const FunctionDecl& function,
                                                   Unit* unit) {
  const std::optional<Span> body =
      unit->PlainSpan(function.getBody()->getSourceRange());
  // A branch of an #if that this parse skipped may use the tensor otherwise.
  if (!body || !variable.hasLocalStorage() ||
      llvm::any_of(unit->TextOf(body->file).Branches(),
                   [&](const Branch& each) {
                     return body->range.Contains(each.content);
                   }))
    return std::nullopt;
  return EarlyAllocationFinder(variable, function, *body, unit).Find(made);
}

}  // namespace fluid2phi
