#include "port/in_place/legacy_edits.h"

#include "base/quoting.h"
#include "port/emit/registrations.h"
#include "port/in_place/fork_phi.h"
#include "port/in_place/macro_expansion.h"
#include "port/in_place/unused_code.h"
#include "syntax/edited_text.h"
#include "syntax/includes.h"

namespace fluid2phi {
namespace {

std::string KeepKernel(const OperatorPlan& plan, Backend backend) {
  return StrCat("PD_DECLARE_KERNEL(", plan.name,
                backend == Backend::kCpu ? ", CPU" : ", GPU", ", ALL_LAYOUT);");
}

bool HasMoved(const OperatorPlan& plan, Backend backend) {
  return plan.kernels.count(backend) > 0 && plan.kernels.at(backend).function;
}

// "soft_clip_op" for its .h, .cc, .cu and .cu.h.
std::string FamilyOf(const fs::path& file) {
  return file.parent_path() /
         StringRef(file.filename().c_str()).split('.').first.str();
}

// A registration, with the braces that PD_REGISTER_STRUCT_KERNEL has after it.
Range WithBody(const SourceText& text, Range registration) {
  if (text.WordAfter(registration.end) == "{") {
    int depth = 0;
    do {
      const Range token = text.TokenAfter(registration.end);
      depth += (text.Text(token) == "{") - (text.Text(token) == "}");
      registration.end = token.end;
    } while (depth > 0);
  }
  return text.WithSemicolon(registration);
}

// Whether it has only directives, empty namespaces and their aliases.
bool DefinesNothing(const SourceText& text) {
  uint32_t passed = 0;
  for (const Token& token : text.Tokens()) {
    const std::string_view word = text.Text(token);
    if (token.range.begin < passed || word == "}") continue;
    if (word == "#") {
      // It may include code.
      const Range directive = text.Directive(token.range.begin);
      if (text.WordAfter(token.range.end) == "include" &&
          !IsHeader(
              StringRef(text.WordBefore(directive.end)).trim("\">").str()) &&
          text.WordBefore(directive.end) != ">")
        return false;
      passed = directive.end;
    } else if (word == "namespace") {
      passed = text.bytes().find_first_of("{;", token.range.end) + 1;
    } else {
      return false;
    }
  }
  return true;
}

// The registrations that change when the plan moves, each with the call of the
// outermost macro that makes it.
std::vector<std::pair<Span, Registration>> EditedRegistrations(
    const OperatorPlan& plan, bool moves_infer_meta) {
  std::vector<std::pair<Span, Registration>> edited;
  if (moves_infer_meta) edited.push_back({plan.where, {plan.name}});
  for (const auto& [backend, kernel] : plan.kernels) {
    if (kernel.function)
      edited.push_back({kernel.facts->where, {plan.name, backend}});
  }
  return edited;
}

class OriginalsEditor {
 public:
  OriginalsEditor(const Program& program, const std::string& port_namespace,
                  const PhiFolder& folder, SourceTree* tree, Report* report)
      : program_(program),
        namespace_(port_namespace),
        folder_(folder),
        tree_(*tree),
        files_(tree->files()),
        report_(*report),
        mentions_(tree) {}

  // Before anything moves, since one call may register several operators.
  void ExpandMacros(const std::list<OperatorPlan>& plans) {
    std::map<Span, std::vector<Registration>> by_call;
    for (const OperatorPlan& plan : plans) {
      for (const auto& [call, registration] :
           EditedRegistrations(plan, plan.infer_meta.has_value())) {
        if (!IsFluidsRegistration(files_.Text(call.file), call.range))
          by_call[call].push_back(registration);
      }
    }
    for (const auto& [call, wanted] : by_call) {
      const MacroExpansion expansion =
          ExpandRegistrations(call, wanted, &files_).value();
      const Expanded& expanded =
          expanded_
              .try_emplace(ExpansionName(call),
                           Expanded{call, SourceText(expansion.text)})
              .first->second;
      mentions_.Ignore(call);
      mentions_.Insert(call.file, ExpansionName(call), &expanded.text);
      for (const auto& [name, directives] : expansion.macros) {
        if (llvm::all_of(directives, [&, &file = call.file](const Span& each) {
              return tree_.IsEditable(each.file) &&
                     FamilyOf(each.file) == FamilyOf(file);
            }))
          candidates_[{directives.begin()->file, Entity::Macro(name)}] =
              directives;
      }
    }
  }

  void Move(const OperatorPlan& plan) {
    for (const auto& [backend, kernel] : plan.kernels) {
      if (kernel.function) MoveKernel(plan, backend, kernel);
    }
    if (plan.HasPortedKernel()) EditUses(plan);
    if (plan.infer_meta) AttachInferMeta(plan);
    // In a static library, the operator's object file brings the mapping along.
    // A fork's build writes that itself, and the same for kernels.
    if (!tree_.fork() && !fs::exists(folder_.PathOf(MappingPath(plan)))) {
      const SourceText& text = files_.Text(plan.where.file);
      const uint32_t end = text.WithSemicolon(plan.where.range).end;
      const uint32_t at = std::max(end, text.CommentAfter(end).end);
      Change(
          plan.where.file,
          {{at, at}, StrCat("\nPD_DECLARE_ARG_MAPPING_FN(", plan.name, ");")},
          "paddle/phi/core/compat/op_utils.h");
    }
  }

  void RemoveInferShape(const OperatorPlan& plan) {
    const ContextFunction& original =
        *program_.FunctionAt(plan.facts->infer_shape);
    const Entity owner = original.owner;
    std::set<Span> own = ChunksOf(owner, *plan.unit);
    const auto versions = program_.FunctionsWithKey(original.key);
    const bool is_editable = llvm::all_of(versions, [this](const auto& each) {
      return tree_.IsEditable(each.first);
    });
    if (own.empty() || !is_editable || mentions_.Has(owner.word(), own)) {
      Note(plan, plan.facts->infer_shape,
           "its InferShape stays, as other code uses " + owner.word() +
               " or it is outside the given paths; the InferMeta runs in its "
               "place");
    } else if (plan.facts->shape_class.is_functor()) {
      candidates_[{plan.facts->infer_shape.file, owner}] = own;
    } else {
      for (const auto& [file, function] : versions)
        Remove({file, function->whole});
    }
    AddCandidates(plan, plan.infer_meta->function);
  }

  void RemoveUnused() {
    for (size_t left = SIZE_MAX;
         std::exchange(left, candidates_.size()) != candidates_.size();) {
      for (auto each = candidates_.begin(); each != candidates_.end();) {
        const bool is_unused =
            !mentions_.Has(each->first.second.word(), each->second);
        if (is_unused)
          llvm::for_each(each->second,
                         [this](const Span& span) { Remove(span); });
        each = is_unused ? candidates_.erase(each) : std::next(each);
      }
    }
  }

  void Finish(TreeTexts* texts) {
    for (const auto& [name, expanded] : expanded_) {
      const std::vector<Edit> edits = std::move(edits_.extract(name).mapped());
      const auto& [file, call] = expanded.call;
      Change(file, {files_.Text(file).WithSemicolon(call),
                    Applied(expanded.text, edits)});
    }
    for (auto& [path, edits] : edits_) {
      const SourceText& text = files_.Text(path);
      if (const auto wanted = includes_.find(path); wanted != includes_.end())
        llvm::append_range(edits, AddIncludes(text, wanted->second.first,
                                              wanted->second.second));
      (*texts)[path] = Applied(text, edits);
      // A fork's build takes an operator's CUDA file only if it is there.
      if (tree_.fork() && IsCuda(path) && IsSource(path) &&
          DefinesNothing(SourceText(*(*texts)[path])))
        (*texts)[path] = std::nullopt;
    }
  }

 private:
  // A call of a user's macro as it is written out. It is edited like a file.
  struct Expanded {
    Span call;
    SourceText text;
  };
  static std::string ExpansionName(const Span& call) {
    return StrCat(call.file, " at ", call.range.begin);
  }
  const SourceText& TextOf(const std::string& file) {
    return expanded_.count(file) > 0 ? expanded_.at(file).text
                                     : files_.Text(file);
  }
  // The call of fluid's own macro, which may be in the expansion of `call`.
  Span Locate(const Span& call, const Registration& registration) {
    const std::string name = ExpansionName(call);
    return expanded_.count(name) > 0
               ? Span{name, *FindRegistration(TextOf(name), registration)}
               : call;
  }

  void Change(const std::string& file, Edit edit,
              const std::string& include = "") {
    if (!include.empty()) {
      const Span user = expanded_.count(file) > 0 ? expanded_.at(file).call
                                                  : Span{file, edit.range};
      auto& [headers, users] =
          includes_.try_emplace(user.file, std::set<std::string>(), user.range)
              .first->second;
      const std::string own =
          tree_.fork() ? tree_.fork().HeaderFor(include) : "";
      headers.insert('"' + (own.empty() ? include : own) + '"');
      users = {std::min(users.begin, user.range.begin),
               std::max(users.end, user.range.end)};
    }
    if (tree_.fork()) edit.text = ForkPhi(&tree_).Spelled(edit.text);
    edits_[file].push_back(std::move(edit));
  }

  void Note(const OperatorPlan& plan, const Span& where,
            const std::string& message) {
    report_.Add(files_.Locate(Severity::kNote,
                              {where, Diag::kStillNeeded, message}, plan.name));
  }

  // With the comment right above it, which has moved along.
  void Remove(const Span& span) {
    const SourceText& text = files_.Text(span.file);
    Range range = text.WithSemicolon(span.range);
    const Range comments = text.CommentsBefore(range.begin);
    const std::string gap = StrCat(text.LineEnding(), text.LineEnding());
    const size_t blank = text.Text(comments).rfind(gap);
    const bool splits_a_block =
        blank != std::string_view::npos &&
        StringRef(text.Text(comments).substr(blank)).count("*/") >
            StringRef(text.Text(comments).substr(blank)).count("/*");
    if (!splits_a_block)
      range.begin = blank == std::string_view::npos
                        ? comments.begin
                        : text.bytes().find_first_not_of(
                              " \t", comments.begin + blank + gap.size());
    mentions_.Ignore({span.file, range});
    Change(span.file, {range, ""});
  }

  static std::set<Span> ChunksOf(const Entity& entity, const UnitFacts& unit) {
    std::set<Span> spans;
    for (const Chunk& chunk : unit.chunks) {
      if (chunk.defines.count(entity) > 0) spans.insert(chunk.span);
    }
    return spans;
  }

  // Only the operator's own files lose code: a shared header may have users
  // elsewhere.
  void AddCandidate(const OperatorPlan& plan, const Chunk& chunk,
                    const UnitFacts& unit) {
    const Entity& entity = *chunk.defines.begin();
    const bool is_named =
        chunk.defines.size() == 1 &&
        llvm::all_of(entity.word(),
                     [](char c) { return llvm::isAlnum(c) || c == '_'; }) &&
        entity.is_declaration() && !StringRef(entity.name).contains(' ');
    const std::set<Span> pieces = ChunksOf(entity, unit);
    const bool is_own = llvm::all_of(pieces, [&](const Span& piece) {
      return tree_.IsEditable(piece.file) &&
             (FamilyOf(piece.file) == FamilyOf(plan.where.file) ||
              FamilyOf(piece.file) == FamilyOf(unit.source));
    });
    // A specialisation of a library's template is used without being named.
    const bool extends_library =
        llvm::any_of(std::array{"std::", "Eigen::", "phi::",
                                "paddle::framework::", "paddle::platform::"},
                     [&entity](const char* space) {
                       return StringRef(entity.name).starts_with(space);
                     });
    // Code that stays may use these without naming them too.
    const bool is_only_named =
        llvm::all_of(program_.ChunksFor(unit, entity), [&](const Chunk* each) {
          return each->defines.count(entity) == 0 ||
                 (each->serves.empty() &&
                  each->start == Chunk::Start::kNothing);
        });
    if (is_named && is_own && !extends_library && is_only_named)
      candidates_[{pieces.begin()->file, entity}].insert(pieces.begin(),
                                                         pieces.end());
  }

  void AddCandidates(const OperatorPlan& plan, const PortedFunction& function) {
    for (const Chunk* chunk : function.carried.visible)
      AddCandidate(plan, *chunk, *function.unit);
  }

  void MoveKernel(const OperatorPlan& plan, Backend backend,
                  const KernelPlan& kernel) {
    const Span where = Locate(kernel.facts->where, {plan.name, backend});
    const Range statement = WithBody(TextOf(where.file), where.range);
    mentions_.Ignore({where.file, statement});
    // In a .cc file, a CUDA registration is void unless nvcc compiles that.
    const bool is_declared =
        !tree_.fork() &&
        (backend == Backend::kCpu || IsCuda(kernel.facts->where.file));
    Change(where.file,
           {statement, is_declared ? KeepKernel(plan, backend) : ""},
           is_declared ? "paddle/phi/core/kernel_registry.h" : "");
    AddCandidates(plan, *kernel.function);
    for (const Chunk& chunk : kernel.unit->chunks) {
      if (chunk.span.file == kernel.facts->declaration.file &&
          chunk.span.range.Contains(kernel.facts->declaration.range))
        AddCandidate(plan, chunk, *kernel.unit);
    }
  }

  // USE_OP and its kin refer to the registrations that go.
  void EditUses(const OperatorPlan& plan) {
    const auto keep = [&plan](Backend backend) {
      return HasMoved(plan, backend)
                 ? KeepKernel(plan, backend)
                 : StrCat("USE_OP_DEVICE_KERNEL(", plan.name,
                          backend == Backend::kCpu ? ", CPU);" : ", CUDA);");
    };
    const std::string itself = StrCat("USE_OP_ITSELF(", plan.name, ");\n");
    const std::map<std::string, std::string> replacements = {
        {"USE_OP",
         StrCat(itself, keep(Backend::kCpu), "\n#ifdef PADDLE_WITH_CUDA\n",
                keep(Backend::kGpu), "\n#endif")},
        {"USE_CPU_ONLY_OP", itself + keep(Backend::kCpu)},
        {"USE_CUDA_ONLY_OP", itself + keep(Backend::kGpu)},
        {"USE_OP_DEVICE_KERNEL", ""}};
    for (const std::string& path : tree_.ProjectFiles()) {
      for (const auto& [macro, replacement] : replacements) {
        if (!files_.HasWord(path, macro)) continue;
        const SourceText& text = files_.Text(path);
        for (const MacroCall& call : text.CallsOf({macro})) {
          const std::string_view library = text.Text(call.arguments.back());
          if (text.Text(call.arguments[0]) != plan.name ||
              (replacement.empty() && library != "CPU" && library != "CUDA"))
            continue;
          std::string now =
              replacement.empty()
                  ? keep(library == "CPU" ? Backend::kCpu : Backend::kGpu)
                  : replacement;
          const Range statement = text.WithSemicolon(call.whole);
          if (!tree_.IsEditable(path) && !tree_.fork()) {
            report_.Add(files_.Locate(
                Severity::kWarning,
                {{path, statement},
                 Diag::kBuildChange,
                 StrCat("this is outside the given paths, and must become: ",
                        llvm::join(llvm::split(now, '\n'), " "))}));
            continue;
          }
          if (text.Lines(statement).end >
                  text.TokenAfter(statement.end).begin &&
              !text.TokenAfter(statement.end).empty())
            now += '\n';
          Change(path, {statement, now}, "paddle/phi/core/kernel_registry.h");
        }
      }
    }
  }

  void AttachInferMeta(const OperatorPlan& plan) {
    const Span where = Locate(plan.where, {plan.name});
    const auto& [file, call] = where;
    const SourceText& text = TextOf(file);
    mentions_.Ignore(where);
    std::string functor = CamelCase(plan.name) + "InferShapeFunctor";
    while (mentions_.Has(functor, {{plan.where.file, {}}}))
      functor.insert(0, "Phi");
    const uint32_t line = text.Lines(call).begin;
    const uint32_t start =
        text.TokenBefore(call.begin).end <= line ? line : call.begin;
    const std::string indent(sizeof("DECLARE_INFER_SHAPE_FUNCTOR"), ' ');
    Change(file,
           {{start, start},
            StrCat("DECLARE_INFER_SHAPE_FUNCTOR(", plan.name, ", ", functor,
                   ",\n", indent, "PD_INFER_META(", namespace_,
                   "::", InferMetaName(plan), "));\n")},
           "paddle/fluid/framework/infershape_utils.h");

    uint32_t end = 0;
    const std::vector<Range> parts =
        text.Arguments(text.TokenAfter(call.begin).end, &end);
    const ContextFunction& original =
        *program_.FunctionAt(plan.facts->infer_shape);
    const auto old_functor = llvm::find_if(parts, [&](Range part) {
      return plan.facts->shape_class.is_functor() &&
             text.WordBefore(part.end) == original.owner.word();
    });
    const std::string header =
        folder_.IncludeOf(InferMetaStem(plan) + ".h", plan.where.file);
    const std::string separator =
        ",\n" +
        std::string(text.LineAndColumn(parts.front().begin).second - 1, ' ');
    Change(
        file,
        old_functor != parts.end()
            ? Edit{*old_functor, functor}
            : Edit{{parts.back().end, parts.back().end}, separator + functor},
        header);
  }

  const Program& program_;
  const std::string& namespace_;
  const PhiFolder& folder_;
  SourceTree& tree_;
  SourceFiles& files_;
  Report& report_;
  Mentions mentions_;
  std::map<std::string, Expanded> expanded_;
  std::map<std::string, std::vector<Edit>> edits_;
  // By file, the headers to add and the range that needs them.
  std::map<std::string, std::pair<std::set<std::string>, Range>> includes_;
  // The pieces of each declaration that may have lost its last user.
  std::map<std::pair<std::string, Entity>, std::set<Span>> candidates_;
};

}  // namespace

std::optional<Problem> WhyNotInPlace(const OperatorPlan& plan,
                                     bool moves_infer_meta, SourceTree* tree) {
  for (const Problem& note : plan.notes) {
    if (note.id == Diag::kTensorArray)
      return Problem{
          note.where, Diag::kNotInPlace,
          "it also runs on tensor arrays, for which it needs its fluid kernel"};
  }
  std::vector<Span> registrations = {plan.where};
  for (const auto& [backend, kernel] : plan.kernels) {
    if (kernel.function) registrations.push_back(kernel.facts->where);
  }
  for (const Span& where : registrations) {
    if (!tree->IsEditable(where.file))
      return Problem{where, Diag::kNotInPlace,
                     "it is registered outside the given paths"};
    if (IsOptedOut(tree->files().Text(where.file), where.range))
      return Problem{where, Diag::kOptedOut,
                     "a comment keeps its registration"};
  }
  for (const auto& [call, registration] :
       EditedRegistrations(plan, moves_infer_meta)) {
    const SourceText& text = tree->files().Text(call.file);
    if (!IsFluidsRegistration(text, call.range) &&
        !ExpandRegistrations(call, {registration}, &tree->files()))
      return Problem{
          call, Diag::kNotInPlace,
          StrCat(
              "the macro ", std::string(text.WordAfter(call.range.begin)),
              " registers it, and cannot be written out: it is not yours, has "
              "several definitions, or is given another macro's value")};
  }
  return std::nullopt;
}

void EditOriginals(const Program& program, const std::list<OperatorPlan>& plans,
                   const std::string& port_namespace, const PhiFolder& folder,
                   SourceTree* tree, TreeTexts* texts, Report* report) {
  OriginalsEditor editor(program, port_namespace, folder, tree, report);
  editor.ExpandMacros(plans);
  for (const OperatorPlan& plan : plans) {
    if (plan.HasPortedKernel() || plan.infer_meta) editor.Move(plan);
  }
  for (const OperatorPlan& plan : plans) {
    if (plan.infer_meta) editor.RemoveInferShape(plan);
  }
  editor.RemoveUnused();
  editor.Finish(texts);
}

}  // namespace fluid2phi
