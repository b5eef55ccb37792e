#include "plan/frame.h"

#include <set>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "facts/api_table.h"
#include "facts/diagnostic_ids.h"
#include "llvm/ADT/STLExtras.h"
#include "text/quoting.h"

namespace fluid2phi {
namespace {

using Kind = Site::Kind;
using absl::StrCat;

Mark Include(const char* header) { return {0, Mark::Kind::kInclude, header}; }

std::string Refuse(const char* id, const std::string& message,
                   std::vector<Mark>* marks) {
  marks->push_back({0, Mark::Kind::kProblem, id, message});
  return "";
}

std::string RefuseListness(const Parameter& parameter,
                           std::vector<Mark>* marks) {
  return Refuse(id::kUnknownSignature,
                StrCat("slot ", parameter.argument.name,
                       " is used both as a list and as one tensor"),
                marks);
}

std::vector<Parameter> HelperParameters(const Needs& needs) {
  std::vector<Parameter> parameters;
  for (const auto& [argument, need] : needs.arguments) {
    Parameter parameter{argument,     SnakeCase(argument.name),
                        need.as_list, true,
                        false,        need.type};
    if (argument.name == "#0")
      parameter.name = parameter.is_input() ? "x" : "out";
    if (argument.name == "#1")
      parameter.name = parameter.is_input() ? "y" : "second_out";
    if (!parameter.is_attribute() || !need.type.empty())
      parameters.push_back(parameter);
  }
  return parameters;
}

// A helper with no other parameter takes the config, so that no comma dangles.
bool HelperTakesConfig(const Needs& needs) {
  return needs.meta_config || HelperParameters(needs).empty();
}

// Without its context, a helper could be taken for another of the same name.
bool HelperTakesTag(const Program& program, const std::string& key) {
  return llvm::any_of(program.FunctionsWithKey(key),
                      [](const auto& each) { return each.second->overloaded; });
}

}  // namespace

Frame::Frame(const Program& program, const std::string& file,
             const ContextFunction& function)
    : program_(program), text_(program.Text(file)), function_(function) {}

Frame Frame::ForHelper(const Program& program, const std::string& file,
                       const ContextFunction& function) {
  Frame frame(program, file, function);
  const Needs needs = NeedsOfHelper(program, function.key);
  frame.flavour_ =
      function.infers_shape ? Flavour::kInferMeta : Flavour::kKernelHelper;
  frame.parameters_ = HelperParameters(needs);
  frame.takes_config_ = function.infers_shape && HelperTakesConfig(needs);
  frame.takes_tag_ = HelperTakesTag(program, function.key);
  frame.ChooseNames();
  return frame;
}

Frame Frame::ForEntry(const Program& program, const std::string& file,
                      const ContextFunction& function, const std::string& op,
                      const Signature& signature,
                      std::vector<Parameter> parameters) {
  Frame frame(program, file, function);
  frame.flavour_ =
      function.infers_shape ? Flavour::kInferMeta : Flavour::kKernel;
  frame.parameters_ = std::move(parameters);
  frame.takes_config_ = NeedsOf(program, file, function).meta_config;
  frame.signature_ = &signature;
  frame.op_ = op;
  frame.ChooseNames();
  return frame;
}

std::vector<Range> Frame::SurvivingIdentifiers() const {
  std::vector<Range> identifiers = text_.FreeIdentifiers(
      signature_ != nullptr ? function_.body : function_.whole);
  llvm::erase_if(identifiers, [this](Range name) {
    return function_.parameter.Contains(name) ||
           llvm::any_of(function_.sites, [name](const Site& site) {
             return site.kind != Kind::kPresenceCheck &&
                    site.range.Contains(name) &&
                    llvm::none_of(site.holes, [name](Range hole) {
                      return hole.Contains(name);
                    });
           });
  });
  return identifiers;
}

void Frame::ChooseNames() {
  std::set<std::string> taken = function_.reserved_names;
  for (const Range name : SurvivingIdentifiers())
    taken.emplace(text_.Text(name));
  const auto is_free = [&taken](const std::string& name) {
    return !IsReservedName(name) && taken.insert(name).second;
  };
  std::vector<Parameter*> clashing;
  for (Parameter& parameter : parameters_) {
    if (!is_free(parameter.name)) clashing.push_back(&parameter);
  }
  for (Parameter* parameter : clashing) {
    // The author has often named it already, in a variable that the port drops.
    const auto alias = llvm::find_if(function_.sites, [&](const Site& site) {
      return site.kind == Kind::kAliasDeclaration &&
             site.argument == parameter->argument && is_free(site.text);
    });
    if (alias != function_.sites.end()) {
      parameter->name = alias->text;
      continue;
    }
    do {
      parameter->name += parameter->is_attribute() ? "_attr"
                         : parameter->list         ? "_list"
                                                   : "_tensor";
    } while (!is_free(parameter->name));
  }
}

const Parameter* Frame::Find(const Argument& argument) const {
  const Parameter* declared =
      signature_ != nullptr ? signature_->Find(argument) : nullptr;
  const Argument& wanted = declared != nullptr ? declared->argument : argument;
  const auto found = llvm::find_if(
      parameters_,
      [&wanted](const Parameter& each) { return each.argument == wanted; });
  return found == parameters_.end() ? nullptr : &*found;
}

std::string Frame::ParameterList(const std::string& context_type) const {
  std::vector<std::string> declared;
  if (!function_.infers_shape)
    declared.push_back(StrCat("const ", context_type, "& dev_ctx"));
  for (const Parameter& parameter : parameters_)
    declared.push_back(Declare(parameter, flavour_));
  if (takes_config_) declared.emplace_back("phi::MetaConfig config");
  if (takes_tag_) declared.emplace_back("FromOperator /*tag*/");
  return absl::StrJoin(declared, ", ");
}

std::string Frame::PointerTo(const Parameter& parameter) const {
  if (!parameter.is_input() || parameter.list || flavour_ != Flavour::kKernel)
    return parameter.name;
  return parameter.nullable ? parameter.name + ".get_ptr()"
                            : "&" + parameter.name;
}

Edit Frame::CallOf(const std::string& key) const {
  Edit edit;
  const Needs needs = NeedsOfHelper(program_, key);
  std::vector<std::string> arguments;
  if (!function_.infers_shape) arguments.emplace_back("dev_ctx");
  for (const Parameter& wanted : HelperParameters(needs)) {
    const Parameter* given = Find(wanted.argument);
    if (given == nullptr) {
      arguments.push_back(CppString(op_));
    } else if (given->list != wanted.list) {
      RefuseListness(*given, &edit.marks);
    } else if (given->type != wanted.type) {
      Refuse(id::kUnknownSignature,
             StrCat("attribute ", given->argument.name, " is ", given->type,
                    ", but a helper reads it as ", wanted.type),
             &edit.marks);
    } else {
      arguments.push_back(PointerTo(*given));
    }
  }
  if (function_.infers_shape && HelperTakesConfig(needs))
    arguments.emplace_back(takes_config_ ? "config" : "phi::MetaConfig()");
  if (HelperTakesTag(program_, key)) {
    arguments.emplace_back("FromOperator()");
    edit.marks.push_back(Include(header::kSupport));
  }
  edit.text = absl::StrJoin(arguments, ", ");
  return edit;
}

std::vector<Edit> Frame::BodyEdits() const {
  std::vector<Edit> edits;
  for (const Site& site : function_.sites) {
    if (std::optional<Edit> edit = EditFor(site))
      edits.push_back(std::move(*edit));
  }
  for (const Mark& problem : function_.problems)
    edits.push_back({{problem.offset, problem.offset}, "", {}, {problem}});
  // The new parameters need their names.
  const std::string_view own = function_.infers_shape ? "config" : "dev_ctx";
  for (const Range name : SurvivingIdentifiers()) {
    if (text_.Text(name) == own)
      edits.push_back({name, StrCat("local_", std::string(own))});
  }
  return edits;
}

std::optional<Edit> Frame::EditFor(const Site& site) const {
  Edit edit{site.range, "", site.holes};
  const Parameter* parameter = Find(site.argument);
  switch (site.kind) {
    case Kind::kAliasDeclaration: {
      const auto kept = function_.kept_aliases.lower_bound(site.range.begin);
      if (kept != function_.kept_aliases.end() && *kept < site.range.end) {
        Refuse(id::kConflictingEdits,
               StrCat(site.text,
                      " is used differently for the CPU and for the GPU"),
               &edit.marks);
      }
      return edit;
    }
    case Kind::kPresenceCheck:
      if (parameter == nullptr || parameter->nullable || parameter->list)
        return std::nullopt;
      return edit;
    case Kind::kDeviceContext: {
      const std::string type = site.holes.empty() ? site.text : "$0";
      const bool needs_cast = signature_ == nullptr && !type.empty() &&
                              type != function_.context_type;
      edit.text = needs_cast ? StrCat("static_cast<const ", type, "&>(dev_ctx)")
                             : "dev_ctx";
      return edit;
    }
    case Kind::kPlace:
      edit.text = "dev_ctx.GetPlace()";
      return edit;
    case Kind::kIsRuntime:
      edit.text = "config.is_runtime";
      return edit;
    case Kind::kHasAttribute:
      edit.text = "true";
      return edit;
    case Kind::kString:
    case Kind::kOpType:
      parameter = site.kind == Kind::kOpType
                      ? Find({Argument::Kind::kAttribute, kOpTypeAttribute})
                      : nullptr;
      edit.text =
          parameter != nullptr
              ? parameter->name
              : StrCat("std::string(",
                       CppString(site.kind == Kind::kString ? site.text : op_),
                       ")");
      return edit;
    case Kind::kCall:
      edit = CallOf(site.text);
      edit.range = site.range;
      return edit;
    default:
      break;
  }
  if (parameter == nullptr) {
    Refuse(id::kUnknownSignature,
           StrCat("the operator has no ", site.argument.name), &edit.marks);
  } else if (site.kind >= Kind::kSetDims && site.kind <= Kind::kShareLoD) {
    edit.range = text_.WithSemicolon(site.range);
    edit.text = ShapeStatement(site, *parameter, &edit.marks);
  } else {
    edit.text = ValueOf(site, *parameter, &edit.marks);
  }
  return edit;
}

std::string Frame::ValueOf(const Site& site, const Parameter& parameter,
                           std::vector<Mark>* marks) const {
  const std::string& name = parameter.name;
  const bool is_pointer =
      parameter.is_output() || flavour_ == Flavour::kKernelHelper;
  const bool wants_list =
      site.kind == Kind::kList || site.kind == Kind::kListDims;
  const bool takes_either = site.kind == Kind::kIsVarType ||
                            site.kind == Kind::kListSize || site.text == "all";
  if (!takes_either && wants_list != parameter.list)
    return RefuseListness(parameter, marks);
  switch (site.kind) {
    case Kind::kAttribute:
      if (site.text == parameter.type) return name;
      return Refuse(id::kUnknownSignature,
                    StrCat("attribute ", parameter.argument.name, " is ",
                           parameter.type, ", but is read as ", site.text),
                    marks);
    case Kind::kArrow:
      return name + (is_pointer || parameter.nullable ? "->" : ".");
    case Kind::kReference:
      return is_pointer           ? StrCat("(*", name, ")")
             : parameter.nullable ? name + ".get()"
                                  : name;
    case Kind::kListSize:
      return parameter.list ? name + ".size()"
                            : RefuseListness(parameter, marks);
    case Kind::kDims:
      return name + ".dims()";
    case Kind::kListDims:
      marks->push_back(Include(header::kSupport));
      return StrCat("DimsOfEach(", name, ")");
    case Kind::kIsVarType: {
      const bool negated = site.text.front() == '!';
      return StrCat(negated ? "!" : "", name, parameter.list ? ".at(0)->" : ".",
                    site.text.substr(negated ? 1 : 0), "()");
    }
    case Kind::kPresent:
    case Kind::kAbsent:
      break;
    default:
      return PointerTo(parameter);
  }
  const bool present = site.kind == Kind::kPresent;
  if (parameter.list) {
    marks->push_back(Include(header::kSupport));
    return StrCat("AllPresent(", name, ")");
  }
  if (!parameter.nullable) return present ? "true" : "false";
  if (!is_pointer)
    return StrCat(
        present ? "" : "!", name,
        function_.infers_shape ? ".initialized()" : ".is_initialized()");
  // Written as a bare pointer, it stays one; it stood where a bool is wanted.
  if (present && text_.Tokens(site.range).size() == 1) return name;
  const std::string_view before =
      text_.Text(text_.TokenBefore(site.range.begin));
  const std::string_view after = text_.Text(text_.TokenAfter(site.range.end));
  const bool stands_alone =
      (before == "(" || before == "," || before == "&&" || before == "||") &&
      (after == ")" || after == "," || after == "&&" || after == "||");
  const std::string test = name + (present ? " != nullptr" : " == nullptr");
  return stands_alone ? test : StrCat("(", test, ")");
}

std::string Frame::ShapeStatement(const Site& site, const Parameter& output,
                                  std::vector<Mark>* marks) const {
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
  if (!shares && output.list != (site.kind == Kind::kSetListDims))
    return RefuseListness(output, marks);

  // fluid threw on an absent output, where a MetaTensor* would crash.
  const bool was_checked =
      llvm::any_of(function_.sites, [&](const Site& other) {
        const bool checks =
            other.kind == Kind::kPresent || other.kind == Kind::kAbsent ||
            other.kind == Kind::kSetDims || other.kind == Kind::kShareDims;
        return checks && other.argument == site.argument &&
               other.range.begin < site.range.begin;
      });
  const std::string target = shares ? entry(output, 1) : output.name;
  if ((output.nullable || output.list) && !was_checked &&
      site.kind != Kind::kSetListDims) {
    statements.push_back(StrCat("PADDLE_ENFORCE_NOT_NULL(", target,
                                ", common::errors::NotFound(\"Output ",
                                output.name, " is missing.\"));"));
  }

  if (site.kind == Kind::kSetDims) {
    statements.push_back(target + "->set_dims($0);");
  } else if (site.kind == Kind::kSetListDims) {
    marks->push_back(Include(header::kSupport));
    statements.push_back(StrCat("SetDimsOfEach(", target, ", $0);"));
  } else {
    const Parameter* input = Find(site.source);
    if (input == nullptr)
      return Refuse(id::kUnknownSignature,
                    StrCat("the operator has no ", site.source.name), marks);
    for (size_t hole = 0; hole < site.holes.size(); ++hole) {
      if (!(hole == 0 ? *input : output).list &&
          text_.Text(site.holes[hole]) != "0")
        return RefuseListness(hole == 0 ? *input : output, marks);
    }
    const std::string source = entry(*input, 0);
    statements.push_back(
        StrCat(target,
               site.kind == Kind::kShareDims ? "->share_dims(" : "->share_lod(",
               input->list ? "*" : "", source, ");"));
    // ShareLoD also shared the layout.
    if (site.kind == Kind::kShareLoD)
      statements.push_back(StrCat(target, "->set_layout(", source,
                                  input->list ? "->" : ".", "layout());"));
  }
  const std::string joined = absl::StrJoin(statements, "\n");
  return site.in_block || statements.size() == 1 ? joined
                                                 : StrCat("{\n", joined, "\n}");
}

}  // namespace fluid2phi
