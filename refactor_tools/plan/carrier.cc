#include "plan/carrier.h"

#include "absl/strings/str_cat.h"
#include "facts/diagnostic_ids.h"
#include "llvm/ADT/STLExtras.h"

namespace fluid2phi {
namespace {

// A class that lost members may be left with `protected:` before nothing.
std::string WithoutEmptySections(std::string code) {
  const SourceText text(code);
  const auto is_access = [&text](Range token) {
    return llvm::is_contained({"public", "protected", "private"},
                              text.Text(token));
  };
  for (const Token& token : llvm::reverse(text.Tokens())) {
    if (!is_access(token.range)) continue;
    const Range colon = text.TokenAfter(token.range.end);
    const Range next = text.TokenAfter(colon.end);
    if (text.Text(colon) == ":" && (is_access(next) || text.Text(next) == "}"))
      code.erase(token.range.begin, colon.end - token.range.begin);
  }
  return code;
}

}  // namespace

Carried Carrier::Carry(const UnitFacts& unit,
                       const std::set<std::string>& uses) {
  Carried carried;
  for (const std::string& entity : uses)
    Reach(unit, entity, false, &carried.visible, &carried);
  for (const auto& [method, problems] : carried.left_out) {
    if (carried.uses.count(method) > 0)
      llvm::append_range(carried.problems, problems);
  }
  return carried;
}

void Carrier::Reach(const UnitFacts& unit, const std::string& entity,
                    bool compiles, Chunks* reached, Carried* carried) {
  carried->uses.insert(entity);
  if (llvm::StringRef(entity).starts_with("method ")) return;
  bool is_new = false;
  for (const Chunk& chunk : unit.chunks) {
    if (chunk.defines.count(entity) == 0) continue;
    if (chunk.role == Chunk::Role::kDefinition && !compiles) {
      Reach(unit, entity, true, &carried->compiled[&unit], carried);
      continue;
    }
    const Rendering& rendering = Render(chunk, {unit.backend});
    if (rendering.text.empty() || !reached->insert(&chunk).second) continue;
    is_new = true;
    llvm::append_range(carried->problems, rendering.problems);
    llvm::append_range(carried->notes, rendering.notes);
    carried->left_out.insert(rendering.left_out.begin(),
                             rendering.left_out.end());
    for (const std::string& used : rendering.uses)
      Reach(unit, used, compiles, reached, carried);
    // One macro call may instantiate several templates, which must all be
    // there.
    for (const std::string& twin : chunk.defines) {
      if (chunk.role == Chunk::Role::kDefinition)
        Reach(unit, twin, compiles, reached, carried);
    }
  }

  const auto declaration = unit.undefined.find(entity);
  if (!is_new || declaration == unit.undefined.end()) return;
  const std::vector<const UnitFacts*> definers =
      program_.DefinersOf(entity, unit);
  if (definers.empty()) {
    carried->problems.push_back(
        {declaration->second, id::kHelperUndefined,
         "no source file that parses was found to define " + entity +
             "; add its path to the command"});
  }
  for (const UnitFacts* definer : definers)
    Reach(*definer, entity, true, &carried->compiled[definer], carried);
}

Rendering Carrier::WithoutBrokenMethods(const Span& span,
                                        const Backends& backends) const {
  const std::map<Range, std::string>& all = program_.Facts(span.file).methods;
  std::map<Range, Rendering> methods;
  std::map<std::string, std::vector<Problem>> broken;
  for (const auto& [range, name] : all) {
    if (!span.range.Contains(range)) continue;
    const Rendering& method = methods[range] =
        RenderHelpers(program_, {span.file, range}, backends);
    if (!method.problems.empty()) broken.emplace(name, method.problems);
  }
  for (size_t count = 0;
       std::exchange(count, broken.size()) != broken.size();) {
    for (const auto& [range, method] : methods) {
      for (const std::string& used : method.uses) {
        if (const auto cause = broken.find(used); cause != broken.end())
          broken.emplace(all.at(range), cause->second);
      }
    }
  }
  std::vector<Range> without;
  llvm::copy_if(llvm::make_first_range(methods), std::back_inserter(without),
                [&](Range each) { return broken.count(all.at(each)) > 0; });
  Rendering rendering = RenderHelpers(program_, span, backends, without);
  rendering.left_out = std::move(broken);
  return rendering;
}

const Rendering& Carrier::Render(const Chunk& chunk, const Backends& backends) {
  const auto [cached, added] = renderings_.try_emplace({chunk.span, backends});
  Rendering& rendering = cached->second;
  if (!added) return rendering;

  const SourceText& text = program_.Text(chunk.span.file);
  rendering = RenderHelpers(program_, chunk.span, backends);
  if (!rendering.problems.empty())
    rendering = WithoutBrokenMethods(chunk.span, backends);
  if (rendering.text.empty()) return rendering;
  rendering.text = WithoutEmptySections(std::move(rendering.text));
  rendering.text.insert(0,
                        text.Text(text.CommentsBefore(chunk.span.range.begin)));
  rendering.text += text.Text(text.CommentAfter(chunk.span.range.end));
  for (const Branch& branch : llvm::reverse(text.Branches())) {
    if (branch.condition.empty() || !branch.content.Contains(chunk.span.range))
      continue;
    rendering.text = absl::StrCat("#if ", branch.condition, "\n",
                                  rendering.text, "\n#endif");
    for (const Range directive : branch.directives) {
      Rendering tested =
          RenderBody(program_, {chunk.span.file, directive}, backends, {});
      rendering.uses.merge(tested.uses);
      rendering.user_headers.merge(tested.user_headers);
      rendering.includes.merge(tested.includes);
    }
  }
  return rendering;
}

}  // namespace fluid2phi
