// What each use of the context becomes, given the function's new parameters.
#include "api/headers.h"
#include "base/quoting.h"
#include "port/plan/function_porter.h"

namespace fluid2phi {
namespace {

using Kind = Site::Kind;

// Turns "(*pointer)" into "*pointer" where it stands alone.
void DropParentheses(const SourceText& text, Edit* edit) {
  const std::string_view before = text.WordBefore(edit->range.begin);
  const std::string_view after = text.WordAfter(edit->range.end);
  if (StringRef(edit->text).starts_with("(*") &&
      llvm::is_contained({"(", ",", "=", "return"}, before) &&
      llvm::is_contained({")", ",", ";"}, after))
    edit->text = edit->text.substr(1, edit->text.size() - 2);
}

// Whether the block in which `range` starts goes on to its end.
bool StaysInBlock(const SourceText& text, Range range) {
  int depth = 0;
  return llvm::all_of(text.Tokens(range), [&](const Token& token) {
    depth += (text.Text(token) == "{") - (text.Text(token) == "}");
    return depth >= 0;
  });
}

}  // namespace

std::optional<Edit> FunctionPorter::EditFor(const Site& site) const {
  if (site.kind == Kind::kCandidate) return std::nullopt;
  if (!site.chooser.empty()) return ChoiceOfSlot(site);
  if (std::optional<Edit> edit = EditWithoutSlot(site)) return edit;
  Edit edit{site.range, "", site.holes};
  const Parameter* parameter = Find(site.argument);
  if (site.kind == Kind::kPresenceCheck || site.kind == Kind::kDenseCheck) {
    const bool always_passes =
        parameter != nullptr && !parameter->list &&
        (site.kind == Kind::kPresenceCheck
             ? !parameter->nullable
             : parameter->tensor_class == TensorClass::kDense);
    return always_passes ? std::optional(edit) : std::nullopt;
  }
  if (parameter == nullptr && site.kind == Kind::kAttribute &&
      !site.text.empty()) {
    edit.text =
        site.text.front() == '-' ? StrCat("(", site.text, ")") : site.text;
  } else if (parameter == nullptr) {
    Refuse(Diag::kUnknownSignature,
           StrCat("the operator has no ", site.argument.name),
           &edit.annotations);
  } else if (site.kind == Kind::kLodLevel) {
    edit.text =
        Using(header::kMetaSupport,
              StrCat("RequireEntry(", AsList(*parameter, &edit.annotations),
                     site.holes.empty() ? ", 0)" : ", $0)"),
              &edit.annotations);
  } else if (site.is_shape_statement()) {
    edit.text = ShapeStatement(site, *parameter, &edit.annotations);
    if (!site.in_expression) {
      edit.range = text_.WithSemicolon(site.range);
    } else if (absl::EndsWith(edit.text, ";")) {
      edit.text.pop_back();
    } else {
      edit.text = StrCat("[&] ", edit.text, "()");
    }
  } else {
    edit.text = ValueOf(site, *parameter, &edit.annotations);
    if (site.kind == Kind::kReference) DropParentheses(text_, &edit);
  }
  return edit;
}

std::optional<Edit> FunctionPorter::EditWithoutSlot(const Site& site) const {
  Edit edit{site.range, "", site.holes};
  switch (site.kind) {
    case Kind::kAliasDeclaration: {
      const auto kept = function_.kept_aliases.lower_bound(site.range.begin);
      if (kept != function_.kept_aliases.end() && *kept < site.range.end)
        Refuse(Diag::kConflictingEdits,
               StrCat(site.text,
                      " is used differently by different users of this code"),
               &edit.annotations);
      break;
    }
    case Kind::kLodLevel:
      if (!site.argument.name.empty()) return std::nullopt;
      break;
    case Kind::kDropped:
      edit.text = text_.CommentsIn(site.range);
      break;
    case Kind::kBranch:
      edit.text = !site.holes.empty() ? "$0" : site.in_block ? "" : "{}";
      break;
    case Kind::kConstant:
      edit.text = site.negated ? "false" : "true";
      break;
    case Kind::kDeviceContext: {
      const std::string type = site.holes.empty() ? site.text : "$0";
      const bool needs_cast = signature_ == nullptr && !type.empty() &&
                              type != function_.context_type.spelling;
      if (!needs_cast) {
        edit.text = "dev_ctx";
      } else if (function_.context_type.kind !=
                 ContextType::Kind::kTemplateParameter) {
        edit.text = StrCat("static_cast<const ", type, "&>(dev_ctx)");
      } else {
        edit.text = Using(header::kSupport, "ContextAs<", &edit.annotations) +
                    type + ">(dev_ctx)";
      }
      break;
    }
    case Kind::kStoredContext:
      edit.text =
          StrCat("const ", function_.context_type.spelling, "& dev_ctx");
      // Lists and strings are copied, since the constructor may be given
      // temporaries.
      for (const Parameter& each : parameters_)
        StrAppend(&edit.text, ";\n",
                  StrReplaceAll(Declare(each, flavour_), {{"&", ""}}));
      break;
    case Kind::kStoring:
      edit.text = "dev_ctx(dev_ctx)";
      for (const Parameter& each : parameters_)
        StrAppend(&edit.text, ", ", each.name, "(", each.name, ")");
      break;
    case Kind::kAddress:
      edit.text = "&dev_ctx";
      break;
    case Kind::kPlace:
      edit.text = "dev_ctx.GetPlace()";
      break;
    case Kind::kTemporary:
      edit.text =
          Using(header::kSupport, "NewTensor<$0>($1, $2)", &edit.annotations);
      break;
    case Kind::kScratch:
      edit.text = site.tested == TensorClass::kRows ? "temporaries.NewRows()"
                                                    : "temporaries.NewDense()";
      break;
    case Kind::kScratchOwner:
      edit.text = Using(header::kTensorKinds, "\nTemporaries temporaries;",
                        &edit.annotations);
      break;
    case Kind::kIsRuntime:
      edit.text = "config.is_runtime";
      break;
    case Kind::kHasAttribute:
      edit.text = "true";
      break;
    case Kind::kChosenAttribute:
      edit.text = ChoiceOfAttribute(site, &edit.annotations);
      break;
    case Kind::kString:
    case Kind::kOpType: {
      const Parameter* type =
          site.kind == Kind::kOpType ? Find(kOperatorType) : nullptr;
      edit.text =
          type != nullptr
              ? type->name
              : StrCat("std::string(",
                       CppString(site.kind == Kind::kString ? site.text : op_),
                       ")");
      break;
    }
    case Kind::kCall:
      edit = CallOf(site.text);
      edit.range = site.range;
      break;
    case Kind::kCapture: {
      std::vector<std::string> names = {"dev_ctx"};
      for (const Parameter& each : parameters_) names.push_back(each.name);
      edit.text = StrJoin(names, ", &");
      break;
    }
    case Kind::kCallInMacro:
      if (CallOf(site.text).text != "dev_ctx")
        Refuse(Diag::kInMacro,
               "a macro's definition passes the context to a helper that reads "
               "from it",
               &edit.annotations);
      break;
    default:
      return std::nullopt;
  }
  return edit;
}

Edit FunctionPorter::ChoiceOfSlot(const Site& site) const {
  Edit edit{site.range, "", site.holes};
  const std::string name = StrCat("$", edit.holes.size());
  edit.holes.push_back(site.chooser);
  const bool is_statement = site.is_shape_statement();
  std::vector<std::pair<std::string, std::string>> arms;
  bool lacks_a_slot = false;
  for (Site each : function_.sites) {
    if (each.range != site.range || each.chooser.empty()) continue;
    const Parameter* slot = Find(each.argument);
    if (slot == nullptr ||
        (!each.source.name.empty() && Find(each.source) == nullptr)) {
      lacks_a_slot = true;
      continue;
    }
    each.in_block = true;
    arms.emplace_back(CppString(each.text),
                      is_statement
                          ? ShapeStatement(each, *slot, &edit.annotations)
                          : ValueOf(each, *slot, &edit.annotations));
  }
  if (arms.empty() || (lacks_a_slot && site.kind == Kind::kPresent) ||
      site.in_expression) {
    Refuse(Diag::kComputedName,
           site.in_expression
               ? "a shape is set under a computed name, inside an expression"
               : "the code may name a slot that the operator does not have",
           &edit.annotations);
    return edit;
  }
  // Operators that share an InferShape may each have only some of the slots.
  for (const auto& [value, code] : arms) {
    const std::string test =
        Using(header::kMetaSupport,
              StrCat(&code == &arms.back().second ? "RequireName(" : "IsName(",
                     name, ", ", value, ")"),
              &edit.annotations);
    if (&code != &arms.back().second) {
      edit.text += is_statement
                       ? StrCat("if (", test, ") {\n", code, "\n} else ")
                       : StrCat(test, " ? ", code, " : ");
    } else if (is_statement) {
      edit.text += StrCat("{\n", lacks_a_slot ? test + ";\n" : "", code, "\n}");
    } else {
      edit.text += lacks_a_slot ? StrCat("(", test, ", ", code, ")") : code;
    }
  }
  if (is_statement) edit.range = text_.WithSemicolon(site.range);
  if (!is_statement || !site.in_block)
    edit.text = is_statement ? StrCat("{\n", edit.text, "\n}")
                             : StrCat("(", edit.text, ")");
  return edit;
}

std::string FunctionPorter::ChoiceOfAttribute(const Site& site,
                                              Annotations* annotations) const {
  std::string text = "ChooseAttribute<$0>($1";
  std::set<const Parameter*> listed;
  for (const Site& candidate : function_.sites) {
    if (candidate.kind != Kind::kCandidate || candidate.range != site.range)
      continue;
    const Parameter* attribute = Find(candidate.argument);
    if (attribute == nullptr && !candidate.type.is_known())
      return Refuse(Diag::kComputedName,
                    "the code may choose attribute " + candidate.argument.name +
                        ", whose type no OpMaker tells",
                    annotations);
    if (attribute != nullptr && listed.insert(attribute).second)
      StrAppend(&text, ", ", CppString(attribute->argument.name), ", ",
                attribute->name);
  }
  return Using(header::kSupport, text + ")", annotations);
}

std::string FunctionPorter::ValueOf(const Site& site,
                                    const Parameter& parameter,
                                    Annotations* annotations) const {
  const std::string& name = parameter.name;
  const std::string first =
      parameter.list ? name + ".at(0)" : PointerTo(parameter, annotations);
  switch (site.kind) {
    case Kind::kAttribute:
      return AttributeOf(site, parameter, annotations);
    case Kind::kValue:
      if (parameter.type.Is(AttributeType::Element::kScalar))
        return StrCat(name, ".to<", site.holes.empty() ? site.type.Cpp() : "$0",
                      ">()");
      return site.type.element == AttributeType::Element::kInt
                 ? Using(header::kSupport, StrCat("ToInt32(", name, ")"),
                         annotations)
                 : name + ".GetData()";
    case Kind::kFromTensor:
      return StrCat(site.negated ? "!" : "", name, ".FromTensor()");
    case Kind::kListedAttribute:
      return StrCat(name, ".at(", site.text, ")");
    case Kind::kList:
      if (parameter.tensor_class != TensorClass::kDense)
        return Refuse(Diag::kVariableType,
                      StrCat("list ", parameter.argument.name,
                             " is read both as dense tensors and as variables"),
                      annotations);
      [[fallthrough]];
    case Kind::kVariableList:
      return parameter.list ? name : RefuseListness(parameter, annotations);
    case Kind::kListSize:
      return AsList(parameter, annotations) + ".size()";
    case Kind::kListEmpty:
      return AsList(parameter, annotations) + ".empty()";
    case Kind::kElementType:
      return StrCat("SharedTypeOf(", AsList(parameter, annotations), ")");
    case Kind::kListDims:
      return Using(header::kMetaSupport,
                   StrCat("DimsOfEach(", AsList(parameter, annotations), ")"),
                   annotations);
    case Kind::kEntryPresent:
      return StrCat("(", AsList(parameter, annotations), ".at($0) ",
                    site.negated ? "==" : "!=", " nullptr)");
    case Kind::kKinds:
      return Using(header::kTensorKinds,
                   StrCat("KindOfEach(", AsList(parameter, annotations), ")"),
                   annotations);
    case Kind::kKind:
      return Using(header::kTensorKinds, StrCat("KindOf(", first, ")"),
                   annotations);
    case Kind::kIsVarType:
      return StrCat(
          site.negated ? "!" : "",
          parameter.list || IsPointer(parameter) ? first + "->" : name + ".",
          site.tested == TensorClass::kRows ? "is_selected_rows()"
                                            : "is_dense()");
    case Kind::kPresent:
    case Kind::kAbsent:
      return parameter.list && !site.whole_list
                 ? RefuseListness(parameter, annotations)
                 : PresenceOf(site, parameter, annotations);
    default:
      return parameter.list ? RefuseListness(parameter, annotations)
                            : TensorOf(site, parameter, annotations);
  }
}

std::string FunctionPorter::AttributeOf(const Site& site,
                                        const Parameter& parameter,
                                        Annotations* annotations) const {
  // Each instantiation has a site of its own there.
  std::set<bool> fits;
  for (const Site& each : function_.sites) {
    if (each.range == site.range && each.kind == site.kind)
      fits.insert(each.type == parameter.type);
  }
  if (fits == std::set{true}) return parameter.name;
  if (fits.size() > 1 && !site.holes.empty())
    return Using(
        header::kSupport,
        StrCat("ChooseAttribute<$0>(", CppString(site.argument.name), ", ",
               CppString(site.argument.name), ", ", parameter.name, ")"),
        annotations);
  return site.type == parameter.type
             ? parameter.name
             : Refuse(Diag::kUnknownSignature,
                      StrCat("attribute ", parameter.argument.name, " is ",
                             parameter.type.Cpp(), ", but is read as ",
                             site.type.is_known() ? site.type.Cpp()
                                                  : "another type"),
                      annotations);
}

std::string FunctionPorter::TensorOf(const Site& site,
                                     const Parameter& parameter,
                                     Annotations* annotations) const {
  const std::string& name = parameter.name;
  const TensorClass wanted =
      site.rows ? TensorClass::kRows : TensorClass::kDense;
  switch (site.kind) {
    case Kind::kDims:
      return name + ".dims()";
    case Kind::kVariable:
      return PointerTo(parameter, annotations);
    case Kind::kSameTensor: {
      const Parameter* input = Find(site.source);
      if (input == nullptr || input->list)
        return Refuse(Diag::kUnknownSignature,
                      StrCat("the operator has no single ", site.source.name),
                      annotations);
      return Using(header::kMetaSupport,
                   StrCat("IsSameTensor(", input->name, ", ", name, "), true"),
                   annotations);
    }
    case Kind::kHolds:
      if (parameter.tensor_class == TensorClass::kEither)
        return Using(header::kTensorKinds,
                     StrCat("Holds<", NameOf(site.tested), ">(", name, ")"),
                     annotations);
      return parameter.tensor_class == site.tested ? "true" : "false";
    default:
      break;
  }
  std::string pointer = PointerTo(parameter, annotations);
  if (parameter.tensor_class != wanted)
    pointer = Using(header::kTensorKinds,
                    StrCat(site.rows ? "As<phi::SelectedRows>(" : "ValuesIn(",
                           pointer, ")"),
                    annotations);
  if (site.kind == Kind::kPointer) return pointer;
  if (IsPointer(parameter) || parameter.tensor_class != wanted ||
      OutputSameAs(parameter) != nullptr)
    return site.kind == Kind::kArrow ? pointer + "->"
                                     : StrCat("(*", pointer, ")");
  if (site.kind == Kind::kArrow)
    return name + (parameter.nullable ? "->" : ".");
  if (!parameter.nullable) return name;
  return site.rows || IsTested(site.argument)
             ? name + ".get()"
             : Using(header::kSupport, StrCat("OrEmpty(", name, ")"),
                     annotations);
}

bool FunctionPorter::IsTested(const Argument& slot) const {
  return llvm::any_of(function_.sites, [&slot](const Site& site) {
    return site.argument == slot &&
           (site.kind == Kind::kPresent || site.kind == Kind::kAbsent ||
            site.kind == Kind::kPresenceCheck);
  });
}

std::string FunctionPorter::PresenceOf(const Site& site,
                                       const Parameter& parameter,
                                       Annotations* annotations) const {
  const std::string& name = parameter.name;
  const bool is_pointer = IsPointer(parameter);
  const bool present = site.kind == Kind::kPresent;
  if (parameter.list)
    return Using(header::kSupport, StrCat("AllPresent(", name, ")"),
                 annotations);
  if (!parameter.nullable) return present ? "true" : "false";
  if (!is_pointer)
    return StrCat(
        present ? "" : "!", name,
        function_.infers_shape ? ".initialized()" : ".is_initialized()");
  // Written as a bare pointer, it stays one; it stood where a bool is wanted.
  if (present && text_.Tokens(site.range).size() == 1) return name;
  const std::string_view before = text_.WordBefore(site.range.begin);
  const std::string_view after = text_.WordAfter(site.range.end);
  const bool stands_alone =
      (before == "(" || before == "," || before == "&&" || before == "||") &&
      (after == ")" || after == "," || after == "&&" || after == "||");
  const std::string test = name + (present ? " != nullptr" : " == nullptr");
  return stands_alone ? test : StrCat("(", test, ")");
}

std::string FunctionPorter::ShapeStatement(const Site& site,
                                           const Parameter& output,
                                           Annotations* annotations) const {
  // Without an index, fluid takes a list's first entry.
  const auto entry = [&site](const Parameter& parameter, size_t hole) {
    return parameter.list
               ? StrCat(parameter.name, ".at(",
                        hole < site.holes.size() ? StrCat("$", hole) : "0", ")")
               : parameter.name;
  };
  std::vector<std::string> statements;
  const bool shares =
      site.kind == Kind::kShareDims || site.kind == Kind::kShareLoD;
  if (site.kind == Kind::kSetListDims)
    return Using(
        header::kMetaSupport,
        StrCat("SetDimsOfEach(", AsList(output, annotations), ", $0);"),
        annotations);
  if (site.kind == Kind::kSetDims && output.list)
    return RefuseListness(output, annotations);
  const Parameter* input = Find(site.source);
  if (input == nullptr && site.kind != Kind::kSetDims)
    return Refuse(Diag::kUnknownSignature,
                  StrCat("the operator has no ", site.source.name),
                  annotations);
  if (site.kind == Kind::kShareAllLoD)
    return Using(header::kMetaSupport,
                 StrCat("ShareLodOfEach(", AsList(*input, annotations), ", ",
                        AsList(output, annotations), ");"),
                 annotations);

  // fluid threw on an absent output, where a MetaTensor* would crash.
  const bool was_checked =
      llvm::any_of(function_.sites, [&](const Site& other) {
        const bool checks =
            other.kind == Kind::kPresent || other.kind == Kind::kAbsent ||
            (other.in_block &&
             (other.kind == Kind::kSetDims || other.kind == Kind::kShareDims));
        return checks && other.argument == site.argument &&
               other.range.begin < site.range.begin &&
               StaysInBlock(text_, {other.range.end, site.range.begin});
      });
  const std::string target = shares ? entry(output, 1) : output.name;
  if ((output.nullable || output.list) && !was_checked) {
    statements.push_back(StrCat("PADDLE_ENFORCE_NOT_NULL(", target,
                                ", common::errors::NotFound(\"Output ",
                                output.name, " is missing.\"));"));
  }

  if (site.kind == Kind::kSetDims) {
    statements.push_back(target + "->set_dims($0);");
  } else {
    for (size_t hole = 0; hole < site.holes.size(); ++hole) {
      if (!(hole == 0 ? *input : output).list &&
          text_.Text(site.holes[hole]) != "0")
        return RefuseListness(hole == 0 ? *input : output, annotations);
    }
    const std::string source = entry(*input, 0);
    statements.push_back(
        StrCat(target,
               site.kind == Kind::kShareDims ? "->share_dims(" : "->share_lod(",
               input->list ? "*" : "", source, ");"));
    // ShareLoD also shared the layout, but nothing of SelectedRows.
    const std::string member = source + (input->list ? "->" : ".");
    if (site.kind == Kind::kShareLoD)
      statements.push_back(StrCat("if (", member, "is_dense()) ", target,
                                  "->set_layout(", member, "layout());"));
  }
  const std::string joined = StrJoin(statements, "\n");
  return site.in_block || statements.size() == 1 ? joined
                                                 : StrCat("{\n", joined, "\n}");
}

}  // namespace fluid2phi
