#include "port/plan/helper_collector.h"

#include "absl/strings/ascii.h"
#include "port/plan/conditions.h"
#include "port/plan/placement.h"
#include "port/plan/shared_state.h"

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

// First takes what the parsed code needs, where a problem refuses the port.
// Then tries what skipped code needs, where a problem only rules out the
// configurations that compile that code.
class HelperCollector::Search {
 public:
  Search(HelperCollector* collector, const UnitFacts& unit, const Span& origin)
      : collector_(*collector),
        program_(collector->program_),
        own_{&unit, false},
        home_(ChunkAround(unit, origin)) {}

  Carried Run(const Rendering& code, const std::string& op) {
    Follow(own_, code);
    Settle();
    for (const auto& [unit, state] : now_.states) Judge(*state);
    if (!now_.carried.problems.empty()) return std::move(now_.carried);
    ExcludeRivals(op);
    for (size_t next = 0; next < now_.optional_needs.size(); ++next)
      Try(OptionalNeed(now_.optional_needs[next]));
    return std::move(now_.carried);
  }

 private:
  // One source file of the port: the code's own, or the one in which a unit's
  // definitions are compiled.
  using Scope = std::pair<const UnitFacts*, bool>;

  // Something that only skipped code needs: that code as a chunk, or an entity.
  struct OptionalNeed {
    Scope scope;
    Span where;
    const Chunk* chunk = nullptr;
    Entity entity;
  };

  // The state that is restored if an optional need cannot be met.
  struct Progress {
    Carried carried;
    std::set<std::pair<Scope, Entity>> reached;
    std::set<std::pair<Scope, const Chunk*>> seen_needs;
    std::set<std::pair<Scope, const State*>> states;
    std::vector<OptionalNeed> optional_needs;
  };

  void Follow(Scope scope, const Rendering& code) {
    const UnitFacts& unit = *scope.first;
    Reach(scope, kWholeUnit);
    for (const Entity& used : code.uses) Reach(scope, used);
    for (const auto& [entity, where] : code.possible_uses) {
      if (!program_.WasParsed(where.file, where.range, {unit.backend}))
        now_.optional_needs.push_back({scope, where, nullptr, entity});
    }
    for (const auto& [flag, where] : code.flags) {
      if (auto problem = WhyNotDefault(program_, unit.backend, flag, where))
        now_.carried.problems.push_back(*problem);
    }
    for (const std::string& key : code.states) {
      const auto state = unit.states.find(key);
      if (state == unit.states.end() ||
          !now_.states.emplace(scope, &state->second).second)
        continue;
      for (const Chunk* each : InitialisersOf(program_, unit, state->second))
        TakeInitialiser(scope, *each, state->second);
    }
  }

  void TakeInitialiser(Scope scope, const Chunk& initialiser,
                       const State& state) {
    if (initialiser.start == Chunk::Start::kInitialiser)
      return Take(scope, initialiser);
    now_.carried.problems.push_back(
        {initialiser.span, Diag::kNotCarried,
         "a static member's initialiser writes " + state.name +
             "; let a variable outside any class or template do that"});
  }

  void Reach(Scope scope, const Entity& entity) {
    if (!now_.reached.emplace(scope, entity).second) return;
    now_.carried.uses.insert(entity);
    const UnitFacts& unit = *scope.first;
    if (entity == kWholeUnit) Enter(unit);
    std::set<Entity> declared;
    for (const Chunk* chunk : program_.ChunksFor(unit, entity)) {
      Take(scope, *chunk);
      if (chunk->source != Chunk::Source::kParsed ||
          collector_.Render(*chunk, {unit.backend}).text.empty())
        continue;
      declared.insert(
          chunk->defines.count(entity) > 0 ? entity : *chunk->defines.begin());
    }
    for (const Entity& each : declared) FindDefinition(unit, each);
  }

  void Enter(const UnitFacts& unit) {
    std::vector<Problem>& problems = now_.carried.problems;
    if (!unit.flag_conflict.empty())
      problems.push_back(
          {{unit.source, {}}, Diag::kConflictingFlags, unit.flag_conflict});
    if (!collector_.originals_stay_)
      llvm::append_range(problems, unit.library_initialisers);
  }

  void Take(Scope scope, const Chunk& chunk) {
    if (chunk.role == Chunk::Role::kUnneeded) return;
    if (chunk.role == Chunk::Role::kDefinition) scope.second = true;
    if (chunk.source == Chunk::Source::kParsed) {
      Add(scope, chunk);
    } else if (now_.seen_needs.emplace(scope, &chunk).second) {
      now_.optional_needs.push_back({scope, chunk.span, &chunk});
    }
  }

  void Add(Scope scope, const Chunk& chunk) {
    const UnitFacts& unit = *scope.first;
    Carried& carried = now_.carried;
    const Rendering& code = collector_.Render(chunk, {unit.backend});
    if (code.text.empty() ||
        !(scope.second ? carried.compiled[&unit] : carried.visible)
             .insert(&chunk)
             .second)
      return;
    llvm::append_range(carried.problems, code.problems);
    llvm::append_range(carried.notes, code.notes);
    carried.left_out.insert(code.left_out.begin(), code.left_out.end());
    Follow(scope, code);
    for (const auto& [pragma, is_taken] : chunk.conditional_pragmas)
      Exclude(scope, pragma, is_taken);
    // One macro call may instantiate several templates, which must all be
    // there.
    for (const Entity& twin : chunk.defines) {
      if (chunk.role == Chunk::Role::kDefinition) Reach(scope, twin);
    }
  }

  void FindDefinition(const UnitFacts& unit, const Entity& entity) {
    const auto declaration = unit.undefined.find(entity);
    if (declaration == unit.undefined.end()) return;
    const std::vector<const UnitFacts*> definers =
        program_.DefinersOf(entity, unit);
    const UnitFacts* owner =
        definers.empty() ? program_.OwnerOfVariable(entity, unit) : nullptr;
    if (owner != nullptr) {
      now_.carried.problems.push_back(
          {declaration->second, Diag::kSharedState,
           StrCat("the port would get its own copy of ", entity.name,
                  ", which ", FileNameOf(owner->source),
                  " defines and any file can change")});
    } else if (definers.empty()) {
      now_.carried.problems.push_back(
          {declaration->second, Diag::kHelperUndefined,
           "no source file that parses was found to define " + entity.name +
               "; add its path to the command. If it is Paddle's own, take "
               "that file from the source of your release"});
    }
    for (const UnitFacts* definer : definers) Reach({definer, true}, entity);
  }

  void Settle() {
    for (const auto& [method, problems] : now_.carried.left_out) {
      if (now_.carried.uses.count(method) > 0)
        llvm::append_range(now_.carried.problems, problems);
    }
  }

  void Judge(const State& state) {
    if (auto problem = WhyNotCopied(program_, state, home_, now_.carried))
      now_.carried.problems.push_back(*problem);
  }

  // Another configuration may have another class of the same name, or register
  // another.
  void ExcludeRivals(const std::string& op) {
    std::set<Entity> entities = {Entity{Entity::Kind::kRegistration, op}};
    if (home_ != nullptr)
      entities.insert(home_->defines.begin(), home_->defines.end());
    for (const Entity& entity : entities) {
      for (const Chunk* chunk : program_.ChunksFor(*own_.first, entity)) {
        if (chunk->source != Chunk::Source::kParsed &&
            chunk->defines.count(entity) > 0)
          Exclude(own_, chunk->span, /*when_absent=*/false);
      }
    }
  }

  void Try(const OptionalNeed& need) {
    const Backend backend = need.scope.first->backend;
    if (now_.reached.count({need.scope, need.entity}) > 0) return;
    const Rendering condition = ConditionOf(program_, need.where, {backend});
    const Builds builds = BuildsWith(condition.text, backend);
    if (builds == Builds::kNone) return;
    if (need.chunk != nullptr && need.chunk->place == Chunk::Place::kLeading &&
        builds == Builds::kWithDevice)
      return;
    const Progress before = now_;
    bool is_done = need.chunk == nullptr ||
                   need.chunk->source == Chunk::Source::kSkippedPlain;
    if (is_done) {
      need.chunk != nullptr ? Add(need.scope, *need.chunk)
                            : Reach(need.scope, need.entity);
      if (need.chunk != nullptr)
        Reach(need.scope,
              Entity{Entity::Kind::kSkippedIncludes, need.where.file});
      Settle();
      for (const auto& each : now_.states) {
        if (before.states.count(each) == 0) Judge(*each.second);
      }
      is_done = now_.carried.problems.empty() && condition.problems.empty();
    }
    if (is_done) return;
    now_ = before;
    Exclude(need.scope, need.where, /*when_absent=*/false);
  }

  // Makes a build fail that compiles `code`, or `when_absent` one that does
  // not.
  void Exclude(Scope scope, const Span& code, bool when_absent) {
    const Backend backend = scope.first->backend;
    Rendering condition = ConditionOf(program_, code, {backend});
    if (condition.text.empty()) return;
    if (when_absent) condition.text = "!(" + condition.text + ")";
    // A condition that uses one of the framework's macros may test for a
    // device.
    if (!condition.problems.empty() ||
        BuildsWith(condition.text, backend) != Builds::kSome ||
        !(scope.second ? now_.carried.excluded_in_compiled[scope.first]
                       : now_.carried.excluded)
             .insert(condition.text)
             .second)
      return;
    if (scope.second) now_.carried.compiled[scope.first];
    Follow(scope, condition);
    std::string one_line = StrReplaceAll(condition.text, {{"\\", " "}});
    absl::RemoveExtraAsciiWhitespace(&one_line);
    now_.carried.notes.push_back({code, Diag::kBranchNotPorted,
                                  "the port has an #error for builds with `" +
                                      one_line + "`, which no parse had"});
  }

  HelperCollector& collector_;
  const Program& program_;
  const Scope own_;
  const Chunk* home_;
  Progress now_;
};

Carried HelperCollector::Carry(const UnitFacts& unit, const Rendering& code,
                               const Span& origin, const std::string& op) {
  return Search(this, unit, origin).Run(code, op);
}

Rendering HelperCollector::WithoutBrokenMethods(
    const Span& span, const Backends& backends) const {
  const std::map<Range, Entity>& all = program_.Facts(span.file).methods;
  std::map<Range, Rendering> methods;
  std::map<Entity, std::vector<Problem>> broken;
  for (const auto& [range, name] : all) {
    if (!span.range.Contains(range)) continue;
    const Rendering& method = methods[range] =
        RenderHelpers(program_, {span.file, range}, backends);
    if (!method.problems.empty()) broken.emplace(name, method.problems);
  }
  for (size_t count = 0;
       std::exchange(count, broken.size()) != broken.size();) {
    for (const auto& [range, method] : methods) {
      for (const Entity& used : method.uses) {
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

const Rendering& HelperCollector::Render(const Chunk& chunk,
                                         const Backends& backends) {
  const auto [cached, added] = renderings_.try_emplace(
      {chunk.span, backends, chunk.source, chunk.opening_pragmas});
  Rendering& rendering = cached->second;
  if (!added) return rendering;

  const SourceText& text = program_.Text(chunk.span.file);
  rendering = RenderHelpers(program_, chunk.span, backends);
  if (chunk.place == Chunk::Place::kLeading &&
      chunk.source != Chunk::Source::kParsed)
    rendering = {std::string(text.Text(chunk.span.range))};
  if (!rendering.problems.empty())
    rendering = WithoutBrokenMethods(chunk.span, backends);
  if (rendering.text.empty()) return rendering;
  rendering.text = WithoutEmptySections(std::move(rendering.text));
  rendering.text.insert(0,
                        text.Text(text.CommentsBefore(chunk.span.range.begin)));
  rendering.text += text.Text(text.CommentAfter(chunk.span.range.end));
  rendering.text =
      StrCat(chunk.opening_pragmas, rendering.text, chunk.closing_pragmas);
  // What another backend's parse found it to need may not exist for this one.
  if (chunk.source != Chunk::Source::kParsed)
    EraseIf(&rendering.includes, std::not_fn(IsStandardHeader));
  for (const Branch& branch : llvm::reverse(text.Branches())) {
    if (branch.condition.empty() || !branch.content.Contains(chunk.span.range))
      continue;
    rendering.text =
        StrCat("#if ", branch.condition, "\n", rendering.text, "\n#endif");
    for (const Range directive : branch.directives) {
      Rendering tested =
          RenderBody(program_, {chunk.span.file, directive}, backends, {});
      llvm::append_range(rendering.problems, tested.problems);
      rendering.uses.merge(tested.uses);
      rendering.user_headers.merge(tested.user_headers);
      rendering.includes.merge(tested.includes);
    }
  }
  return rendering;
}

}  // namespace fluid2phi
