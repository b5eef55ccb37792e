#include "port/plan/placement.h"

#include "port/plan/conditions.h"

namespace fluid2phi {
namespace {

// The words of the body, and of the macros that it may expand.
std::set<Entity> MacrosSpelledIn(const Program& program, const UnitFacts& unit,
                                 const Span& body) {
  std::set<Entity> entities;
  for (std::vector<Span> open = {body}; !open.empty();) {
    const Span span = open.back();
    open.pop_back();
    const SourceText& text = program.Text(span.file);
    for (const Token& token : text.Tokens(span.range)) {
      if (token.kind != Token::Kind::kIdentifier) continue;
      const auto [entity, is_new] =
          entities.insert(Entity::Macro(text.Text(token)));
      if (!is_new) continue;
      for (const Chunk* macro : program.ChunksFor(unit, *entity))
        open.push_back(macro->span);
    }
  }
  return entities;
}

// An #if among the members may add one that the body would then use.
bool HasSkippedMember(const Program& program, const UnitFacts& unit,
                      const Chunk& home, const Span& body) {
  const SourceText& text = program.Text(body.file);
  std::set<std::string_view> words;
  for (const Token& token : text.Tokens(body.range))
    words.insert(text.Text(token));
  return llvm::any_of(unit.files.at(body.file).skipped, [&](Range skipped) {
    if (!home.span.range.Contains(skipped) || body.range.Contains(skipped))
      return false;
    int depth = 0;
    for (const Token& token :
         text.Tokens({home.span.range.begin, skipped.begin}))
      depth += (text.Text(token) == "{") - (text.Text(token) == "}");
    return depth <= 1 &&
           llvm::any_of(text.FreeIdentifiers(skipped), [&](Range word) {
             return words.count(text.Text(word)) > 0;
           });
  });
}

}  // namespace

const Chunk* ChunkAround(const UnitFacts& unit, const Span& span) {
  const auto found = llvm::find_if(unit.chunks, [&span](const Chunk& chunk) {
    return chunk.span.range.Contains(span.range) &&
           chunk.span.file == span.file;
  });
  return found == unit.chunks.end() ? nullptr : &*found;
}

bool MeansTheSameElsewhere(const Program& program, const UnitFacts& unit,
                           const Span& body) {
  const Chunk* home = ChunkAround(unit, body);
  if (home == nullptr) return true;
  if (!home->opening_pragmas.empty() || !home->conditional_pragmas.empty() ||
      HasSkippedMember(program, unit, *home, body))
    return false;
  const std::set<Entity> macros = MacrosSpelledIn(program, unit, body);
  const SourceText& text = program.Text(body.file);
  for (const Token& token : text.Tokens(home->span.range)) {
    const Range keyword = text.TokenBefore(token.range.begin);
    if (!body.range.Contains(token.range) &&
        llvm::is_contained({"define", "undef"}, text.Text(keyword)) &&
        macros.count(Entity::Macro(text.Text(token))) > 0)
      return false;
  }
  const std::set<Entity>& uses = program.UsesIn(body);
  for (const Chunk& later : llvm::drop_begin(
           unit.chunks, static_cast<size_t>(home - unit.chunks.data()) + 1)) {
    const bool matters = llvm::any_of(later.defines, [&](const Entity& entity) {
      return macros.count(entity) > 0 ||
             (later.adds_candidates &&
              (uses.count(entity) > 0 ||
               entity.kind == Entity::Kind::kUsingDirectives));
    });
    if (matters &&
        BuildsWith(ConditionOf(program, later.span, {unit.backend}).text,
                   unit.backend) != Builds::kNone)
      return false;
  }
  return true;
}

}  // namespace fluid2phi
