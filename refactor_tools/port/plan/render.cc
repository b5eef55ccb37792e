#include "port/plan/render.h"

#include "api/headers.h"
#include "llvm/ADT/StringExtras.h"
#include "port/plan/function_porter.h"
#include "syntax/edited_text.h"

namespace fluid2phi {
namespace {

class Renderer {
 public:
  Renderer(const Program& program, const Span& span, const Backends& backends,
           std::vector<Edit> edits)
      : program_(program),
        file_(span.file),
        text_(program.Text(file_)),
        facts_(program.Facts(file_)),
        edits_(std::move(edits)) {
    std::set<Range> planned;
    for (const Edit& edit : edits_) planned.insert(edit.range);
    for (auto edit = facts_.edits.lower_bound({{span.range.begin, 0}});
         edit != facts_.edits.end() && edit->range.begin < span.range.end;
         ++edit) {
      if (planned.count(edit->range) == 0 && !IsOverruled(*edit))
        edits_.push_back(*edit);
    }
    AddUnparsedBranches(span.range, backends);
    const auto pointers = llvm::make_pointer_range(edits_);
    const EditedText edited(text_, {pointers.begin(), pointers.end()},
                            span.range);
    result.text = StrReplaceAll(edited.bytes(), {{"\r\n", "\n"}});
    for (const EditedText::Piece& piece : edited.pieces()) NoteNeedsOf(piece);
  }

  Rendering result;

 private:
  bool IsOverruled(const Edit& edit) const {
    for (auto other = facts_.edits.lower_bound({edit.range});
         other != facts_.edits.end() && other->range == edit.range; ++other) {
      if (edit.is_guess && !other->is_guess) return true;
    }
    return false;
  }

  void AddUnparsedBranches(Range range, const Backends& backends) {
    std::set<std::string_view> legacy;
    for (const auto& [offset, function] : facts_.functions) {
      if (!range.Contains(function.body) && !function.body.Contains(range))
        continue;
      legacy.insert(text_.WordBefore(function.parameter.end));
      for (const Site& site : function.sites) {
        if (site.kind == Site::Kind::kAliasDeclaration)
          legacy.insert(site.text);
      }
    }
    for (const Branch& branch : text_.Branches()) {
      if (!range.Contains(branch.content) ||
          program_.WasParsed(file_, branch.content, backends))
        continue;
      unparsed_.push_back(branch.content);
      if (llvm::none_of(text_.Tokens(branch.content), [&](const Token& token) {
            return SpellsFluid(text_.Text(token)) ||
                   legacy.count(text_.Text(token)) > 0;
          }))
        continue;
      edits_.push_back(
          {branch.content,
           StrCat("\n", kNotPortedError, "\n"),
           {},
           {Refusal{Diag::kBranchNotPorted,
                    "no parse took this branch, so the port has an "
                    "#error in its place"}}});
    }
  }

  void NoteNeedsOf(const EditedText::Piece& piece) {
    using Kind = EditedText::Piece::Kind;
    const Span origin{file_, piece.origin};
    for (const Annotation& annotation : piece.annotations)
      result.Note(origin, annotation);
    if (piece.kind == Kind::kClash)
      result.problems.push_back(
          {origin, Diag::kConflictingEdits,
           "this code would have to change in two different ways"});
    if (piece.kind != Kind::kCopied) return;
    for (const auto& [offset, annotation] :
         facts_.AnnotationsIn(piece.origin)) {
      // What another backend's branch includes may not exist for this one.
      const Range at{offset, offset};
      const auto* need = std::get_if<NeedsInclude>(&annotation);
      const bool is_include =
          need != nullptr ? !IsStandardHeader(need->include)
                          : std::holds_alternative<NeedsUserHeader>(annotation);
      if (!is_include || llvm::none_of(unparsed_, [at](Range branch) {
            return branch.Contains(at);
          }))
        result.Note({file_, at}, annotation);
    }
  }

  const Program& program_;
  const std::string& file_;
  const SourceText& text_;
  const FileFacts& facts_;
  std::vector<Edit> edits_;
  std::vector<Range> unparsed_;
};

}  // namespace

bool IsStandardHeader(std::string_view include) {
  return include.find_first_of("./\"") == std::string_view::npos;
}

void Rendering::Append(Rendering more) {
  text += more.text;
  uses.merge(more.uses);
  user_headers.merge(more.user_headers);
  includes.merge(more.includes);
  llvm::append_range(problems, more.problems);
  llvm::append_range(notes, more.notes);
  possible_uses.merge(more.possible_uses);
  states.merge(more.states);
  flags.merge(more.flags);
}

void Rendering::Note(const Span& where, const Annotation& annotation) {
  std::visit(
      llvm::makeVisitor(
          [&](const UsesEntity& use) { uses.insert(use.entity); },
          [&](const NeedsUserHeader& need) { user_headers.insert(need.path); },
          [&](const NeedsInclude& need) {
            if (!need.include.empty()) includes.insert(need.include);
          },
          [&](const Refusal& refusal) {
            (refusal.id == Diag::kBranchNotPorted ? notes : problems)
                .push_back({where, refusal.id, refusal.message});
          },
          [&](const MayUseEntity& use) {
            possible_uses.emplace(use.entity, where);
          },
          [&](const DeclaresState& state) { states.insert(state.key); },
          [&](const ReadsFlag& read) { flags.emplace(read.flag, where); }),
      annotation);
}

Rendering RenderHelpers(const Program& program, const Span& span,
                        const Backends& backends,
                        const std::vector<Range>& without) {
  std::vector<Edit> edits;
  edits.reserve(without.size());
  for (const Range range : without)
    edits.push_back({{program.Text(span.file).CommentsBefore(range.begin).begin,
                      range.end}});
  for (const ContextFunction& function :
       llvm::make_second_range(program.Facts(span.file).functions)) {
    const auto is_inside = [&span](const auto& part) {
      return span.range.Contains(part.range);
    };
    const bool is_whole = span.range.Contains(function.parameter);
    if (!is_whole && llvm::none_of(function.sites, is_inside)) continue;
    const FunctionPorter porter =
        FunctionPorter::ForHelper(program, span.file, function);
    // Some of its sites may be in a macro's definition.
    llvm::copy_if(porter.BodyEdits(), std::back_inserter(edits), is_inside);
    if (!is_whole) continue;
    std::set<std::string> includes = {
        function.infers_shape ? header::kMetaTensor
        : function.context_type.kind == ContextType::Kind::kGpu
            ? header::kGpuContext
            : header::kCpuContext};
    if (function.parameter.empty()) continue;
    Edit& list = edits.emplace_back(
        Edit{function.parameter,
             porter.ParameterList(function.context_type.spelling, &includes)});
    if (porter.takes_tag()) includes.insert(header::kSupport);
    if (llvm::any_of(porter.parameters(), [&](const Parameter& each) {
          return !each.is_attribute() &&
                 (each.tensor_class != TensorClass::kRows ||
                  (function.infers_shape && !each.is_data()));
        }))
      includes.insert(header::kDenseTensor);
    list.annotations = Including({includes.begin(), includes.end()});
  }
  return RenderBody(program, span, backends, std::move(edits));
}

Rendering CallOfEntry(const EntryClass& entry, const Edit& arguments,
                      const Span& where) {
  Rendering code{
      StrCat(entry.spelling, "()", entry.method, "(", arguments.text, ");\n")};
  for (const Annotation& annotation :
       llvm::concat<const Annotation>(arguments.annotations, entry.annotations))
    code.Note(where, annotation);
  if (entry.spelling.empty())
    code.problems.push_back({where, Diag::kKernelClass,
                             "a template argument of the registered class has "
                             "no spelling in a port"});
  return code;
}

Rendering RenderBody(const Program& program, const Span& span,
                     const Backends& backends, std::vector<Edit> edits) {
  Rendering rendering =
      std::move(Renderer(program, span, backends, std::move(edits)).result);
  // The using-directives of its file may be what its names rely on.
  rendering.uses.insert(Entity{Entity::Kind::kUsingDirectives, span.file});
  return rendering;
}

}  // namespace fluid2phi
