#include "port/plan/render.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "api/api_table.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "port/plan/frame.h"
#include "report/diagnostic_ids.h"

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
    const std::set<Range> planned = RangesOf(edits_);
    for (auto edit = facts_.edits.lower_bound({{span.range.begin, 0}});
         edit != facts_.edits.end() && edit->range.begin < span.range.end;
         ++edit) {
      if (planned.count(edit->range) == 0 && !IsOverruled(*edit))
        edits_.push_back(*edit);
    }
    AddUnparsedBranches(span.range, backends);
    // An insertion goes before the edit that starts there; an outer edit before
    // an inner.
    llvm::stable_sort(edits_, [](const Edit& a, const Edit& b) {
      return std::tuple(a.range.begin, !a.range.empty(), b.range.end) <
             std::tuple(b.range.begin, !b.range.empty(), a.range.end);
    });
    Render(span.range);
    result.text = absl::StrReplaceAll(result.text, {{"\r\n", "\n"}});
  }

  Rendering result;

 private:
  static std::set<Range> RangesOf(const std::vector<Edit>& edits) {
    std::set<Range> ranges;
    for (const Edit& edit : edits) ranges.insert(edit.range);
    return ranges;
  }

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
      legacy.insert(text_.Text(text_.TokenBefore(function.parameter.end)));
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
      edits_.push_back({branch.content,
                        absl::StrCat("\n", kNotPortedError, "\n"),
                        {},
                        {{0, Mark::Kind::kProblem, id::kBranchNotPorted,
                          "no parse took this branch, so the port has an "
                          "#error in its place"}}});
    }
  }

  void Render(Range range) {
    uint32_t position = range.begin;
    const Edit* applied = nullptr;
    auto edit = llvm::partition_point(edits_, [range](const Edit& each) {
      return each.range.begin < range.begin;
    });
    for (; edit != edits_.end() && edit->range.begin < range.end; ++edit) {
      if (!range.Contains(edit->range) || llvm::is_contained(open_, &*edit))
        continue;
      const bool is_rival = applied != nullptr &&
                            edit->range == applied->range &&
                            edit->text != applied->text;
      if (is_rival ||
          (edit->range.begin < position && edit->range.end > position)) {
        result.problems.push_back(
            {{file_, edit->range},
             id::kConflictingEdits,
             "this code would have to change in two different ways"});
      }
      if (edit->range.begin < position ||
          (applied != nullptr && edit->range == applied->range))
        continue;
      // What is removed takes its line along.
      Range replaced =
          edit->text.empty() ? text_.WithLine(edit->range) : edit->range;
      if (replaced.begin < position || replaced.end > range.end)
        replaced = edit->range;
      Copy({position, replaced.begin});
      Apply(*edit);
      position = replaced.end;
      applied = &*edit;
    }
    Copy({position, range.end});
  }

  void Apply(const Edit& edit) {
    for (const Mark& mark : edit.marks) result.Note({file_, edit.range}, mark);
    open_.push_back(&edit);
    for (size_t i = 0; i < edit.text.size(); ++i) {
      const size_t hole = edit.text[i] == '$' && llvm::isDigit(edit.text[i + 1])
                              ? edit.text[i + 1] - '0'
                              : SIZE_MAX;
      if (hole < edit.holes.size()) {
        Render(edit.holes[hole]);
        ++i;
      } else {
        result.text += edit.text[i];
      }
    }
    open_.pop_back();
  }

  void Copy(Range range) {
    result.text += text_.Text(range);
    for (auto mark = facts_.marks.lower_bound({range.begin});
         mark != facts_.marks.end() && mark->offset < range.end; ++mark) {
      // What another backend's branch includes may not exist for this one.
      const Range at{mark->offset, mark->offset};
      const bool is_include = (mark->kind == Mark::Kind::kInclude &&
                               !IsStandardHeader(mark->value)) ||
                              mark->kind == Mark::Kind::kUserHeader;
      if (!is_include || llvm::none_of(unparsed_, [at](Range branch) {
            return branch.Contains(at);
          }))
        result.Note({file_, at}, *mark);
    }
  }

  const Program& program_;
  const std::string& file_;
  const SourceText& text_;
  const FileFacts& facts_;
  std::vector<Edit> edits_;
  std::vector<Range> unparsed_;
  // The edits whose holes are being filled.
  std::vector<const Edit*> open_;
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

void Rendering::Note(const Span& where, const Mark& mark) {
  switch (mark.kind) {
    case Mark::Kind::kUses:
      uses.insert(mark.value);
      break;
    case Mark::Kind::kUserHeader:
      user_headers.insert(mark.value);
      break;
    case Mark::Kind::kInclude:
      if (!mark.value.empty()) includes.insert(mark.value);
      break;
    case Mark::Kind::kProblem:
      (mark.value == id::kBranchNotPorted ? notes : problems)
          .push_back({where, mark.value, mark.detail});
      break;
    case Mark::Kind::kMayUse:
      possible_uses.emplace(mark.value, where);
      break;
    case Mark::Kind::kState:
      states.insert(mark.value);
      break;
    case Mark::Kind::kFlag:
      flags.emplace(mark.value, where);
      break;
  }
}

Rendering RenderHelpers(const Program& program, const Span& span,
                        const Backends& backends,
                        const std::vector<Range>& without) {
  std::vector<Edit> edits;
  edits.reserve(without.size());
  for (const Range range : without)
    edits.push_back({{program.Text(span.file).CommentsBefore(range.begin).begin,
                      range.end}});
  for (const auto& [offset, function] : program.Facts(span.file).functions) {
    if (!span.range.Contains(function.parameter)) continue;
    const Frame frame = Frame::ForHelper(program, span.file, function);
    const char* include = function.infers_shape ? header::kMetaTensor
                          : function.context_type == "phi::GPUContext"
                              ? header::kGpuContext
                              : header::kCpuContext;
    llvm::append_range(edits, frame.BodyEdits());
    if (function.parameter.empty()) continue;
    Edit& list =
        edits.emplace_back(Edit{function.parameter,
                                frame.ParameterList(function.context_type),
                                {},
                                {{0, Mark::Kind::kInclude, include}}});
    for (const std::string& each : IncludesOf(list.text))
      list.marks.push_back({0, Mark::Kind::kInclude, each});
    if (frame.takes_tag())
      list.marks.push_back({0, Mark::Kind::kInclude, header::kSupport});
    if (llvm::StringRef(list.text).contains("Tensor"))
      list.marks.push_back({0, Mark::Kind::kInclude, header::kDenseTensor});
  }
  return RenderBody(program, span, backends, std::move(edits));
}

Rendering CallOfEntry(const EntryClass& entry, const Edit& arguments,
                      const Span& where) {
  Rendering code{absl::StrCat(entry.spelling, "()", entry.method, "(",
                              arguments.text, ");\n")};
  for (const Mark& mark :
       llvm::concat<const Mark>(arguments.marks, entry.marks))
    code.Note(where, mark);
  if (llvm::StringRef(entry.spelling).contains('?'))
    code.problems.push_back({where, id::kKernelClass,
                             "a template argument of the registered class has "
                             "no spelling in a port"});
  return code;
}

Rendering RenderBody(const Program& program, const Span& span,
                     const Backends& backends, std::vector<Edit> edits) {
  Rendering rendering =
      std::move(Renderer(program, span, backends, std::move(edits)).result);
  // The using-directives of its file may be what its names rely on.
  rendering.uses.insert(kUsingEntity + span.file);
  return rendering;
}

}  // namespace fluid2phi
