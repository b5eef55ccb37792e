#include "port/plan/clashes.h"

#include "base/files.h"
#include "base/runtime_paths.h"
#include "frontend/compile_flags.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"

namespace fluid2phi {
namespace {

// One definition of a symbol, as one source file of the port compiles it.
struct CompiledChunk {
  const UnitFacts* unit;
  const Chunk* chunk;
};

class ClashFinder {
 public:
  explicit ClashFinder(const Program& program) : program_(program) {}

  // By chunk, the namespace that keeps it from its namesakes.
  std::map<Span, std::string> set_apart;

  void Add(const PortedFunction& function) {
    ForEachDefinition(function, [this](const CompiledChunk& definition) {
      for (const std::string& symbol : definition.chunk->symbols) {
        std::vector<CompiledChunk>& versions =
            versions_[{symbol, definition.unit->backend}];
        if (llvm::all_of(versions, [&](const CompiledChunk& each) {
              return Differ(each, definition);
            }))
          versions.push_back(definition);
      }
    });
  }

  // Whether one library can hold the units beside those that it has. If so, it
  // then has them.
  bool TryToLink(const std::vector<const UnitFacts*>& units) {
    std::vector<std::pair<std::vector<CompiledChunk>*, CompiledChunk>> added;
    for (const UnitFacts* unit : units) {
      if (linked_.count(unit) > 0) continue;
      for (const Chunk& chunk : unit->chunks) {
        if (chunk.source != Chunk::Source::kParsed ||
            IsInside(chunk.span.file, kLegacyLibraryDir))
          continue;
        for (const std::string& symbol : chunk.symbols) {
          std::vector<CompiledChunk>& versions =
              versions_[{symbol, unit->backend}];
          const CompiledChunk own{unit, &chunk};
          if (versions.empty()) {
            added.emplace_back(&versions, own);
          } else if (llvm::all_of(versions, [&](const CompiledChunk& other) {
                       return Differ(own, other);
                     })) {
            return false;
          }
        }
      }
    }
    for (const auto& [versions, own] : added) versions->push_back(own);
    linked_.insert(units.begin(), units.end());
    return true;
  }

  // Separates same-named helpers where it can, and returns the first remaining
  // clash.
  std::optional<Problem> Resolve(const PortedFunction& function) {
    std::optional<Problem> problem;
    ForEachDefinition(function, [&](const CompiledChunk& own) {
      for (const std::string& symbol : own.chunk->symbols) {
        for (const CompiledChunk& other :
             versions_[{symbol, own.unit->backend}]) {
          if (!Differ(own, other)) continue;
          if (HomeOf(own) != HomeOf(other)) {
            SetApart(own);
          } else if (!problem) {
            problem = Describe(own, other);
          }
        }
      }
    });
    return problem;
  }

 private:
  static void ForEachDefinition(
      const PortedFunction& function,
      llvm::function_ref<void(const CompiledChunk&)> visit) {
    const auto visit_all = [visit](const UnitFacts* unit,
                                   const Chunks& chunks) {
      for (const Chunk* chunk : chunks) {
        // The supplied definitions are meant to meet the user's declarations.
        if (chunk->role != Chunk::Role::kLocal &&
            !IsInside(chunk->span.file, kLegacyLibraryDir))
          visit({unit, chunk});
      }
    };
    visit_all(function.unit, function.carried.visible);
    for (const auto& [unit, chunks] : function.carried.compiled)
      visit_all(unit, chunks);
  }

  // The header that declares it, or else the file that holds it.
  std::string HomeOf(const CompiledChunk& definition) const {
    std::string home = definition.chunk->span.file;
    if (home != definition.unit->source) return home;
    for (const Chunk* each : NamesakesOf(definition)) {
      if (each->span.file != definition.unit->source) home = each->span.file;
    }
    return home;
  }

  std::vector<const Chunk*> NamesakesOf(const CompiledChunk& definition) const {
    std::vector<const Chunk*> namesakes;
    for (const Entity& entity : definition.chunk->defines) {
      for (const Chunk* each : program_.ChunksFor(*definition.unit, entity)) {
        if (each->defines.count(entity) > 0) namesakes.push_back(each);
      }
    }
    return namesakes;
  }

  void SetApart(const CompiledChunk& definition) {
    const std::string home = HomeOf(definition);
    std::string name = FileNameOf(home);
    std::replace_if(
        name.begin(), name.end(), [](char c) { return !llvm::isAlnum(c); },
        '_');
    // Two folders may each have a file of that name.
    std::vector<std::string>& homes = homes_by_name_[name];
    if (!llvm::is_contained(homes, home)) homes.push_back(home);
    const auto index = llvm::find(homes, home) - homes.begin();
    for (const Chunk* each : NamesakesOf(definition)) {
      if (each->span.file == home ||
          each->span.file == definition.chunk->span.file)
        set_apart[each->span] =
            StrCat("from_", name, index == 0 ? "" : StrCat(index + 1));
    }
  }

  static Problem Describe(const CompiledChunk& own,
                          const CompiledChunk& other) {
    return {own.chunk->span, Diag::kConflictingFlags,
            StrCat(FileNameOf(own.unit->source), " and ",
                   FileNameOf(other.unit->source),
                   " compile different versions of ",
                   own.chunk->defines.begin()->name,
                   ", and one library can hold only one; port them to "
                   "two folders, or make it static")};
  }

  bool Differ(const CompiledChunk& a, const CompiledChunk& b) {
    if (a.unit == b.unit) return false;
    if (CodeFlagsOf(a.unit->flags) != CodeFlagsOf(b.unit->flags)) return true;
    return Meaning(a) != Meaning(b);
  }

  // Hashes its text and macros, and those of the constants, aliases and static
  // functions that it uses, since the linker does not compare those.
  const std::set<uint64_t>& Meaning(const CompiledChunk& definition) {
    const auto [known, is_new] = meanings_.try_emplace(definition.chunk);
    if (!is_new) return known->second;
    llvm::SetVector<const Chunk*> reached;
    reached.insert(definition.chunk);
    for (size_t next = 0; next < reached.size(); ++next) {
      const Chunk& chunk = *reached[next];
      const SourceText& text = program_.Text(chunk.span.file);
      std::string words;
      for (const Token& token : text.Tokens(chunk.span.range))
        StrAppend(&words, std::string(text.Text(token)), " ");
      // An alias or a declaration without a value may be repeated at will.
      if (next == 0 || chunk.configuration != 0 || HasValue(words))
        known->second.insert(ContentHash(words) + chunk.configuration);
      for (const Entity& entity : program_.UsesIn(chunk.span)) {
        if (!entity.is_declaration()) continue;
        for (const Chunk* used : program_.ChunksFor(*definition.unit, entity)) {
          if (used->symbols.empty() && used < definition.chunk &&
              used->source == Chunk::Source::kParsed &&
              used->defines.count(entity) > 0)
            reached.insert(used);
        }
      }
    }
    return known->second;
  }

  static bool HasValue(StringRef words) {
    return !words.starts_with("using ") && !words.starts_with("template ") &&
           words.find_first_of("={") != StringRef::npos;
  }

  const Program& program_;
  std::map<std::string, std::vector<std::string>> homes_by_name_;
  std::map<std::pair<std::string, Backend>, std::vector<CompiledChunk>>
      versions_;
  std::map<const Chunk*, std::set<uint64_t>> meanings_;
  std::set<const UnitFacts*> linked_;
};

}  // namespace

std::vector<size_t> SpreadOverLibraries(
    const Program& program,
    const std::vector<std::vector<const UnitFacts*>>& groups) {
  std::deque<ClashFinder> libraries;
  std::vector<size_t> numbers;
  for (const std::vector<const UnitFacts*>& units : groups) {
    for (size_t& number = numbers.emplace_back();; ++number) {
      if (number == libraries.size()) libraries.emplace_back(program);
      if (libraries[number].TryToLink(units)) break;
    }
  }
  return numbers;
}

void ResolveClashes(const Program& program, HelperCollector* collector,
                    std::list<OperatorPlan>* plans) {
  ClashFinder finder(program);
  for (const OperatorPlan& plan : *plans) {
    for (const auto& [backend, kernel] : plan.kernels) {
      if (kernel.function) finder.Add(*kernel.function);
    }
    if (plan.infer_meta) finder.Add(plan.infer_meta->function);
  }
  for (OperatorPlan& plan : *plans) {
    const auto clashes = [&](const PortedFunction& function) {
      const std::optional<Problem> problem = finder.Resolve(function);
      if (problem) plan.problems.push_back(*problem);
      return problem.has_value();
    };
    for (auto& [backend, kernel] : plan.kernels) {
      if (kernel.function && clashes(*kernel.function)) kernel.function.reset();
    }
    if (plan.infer_meta && clashes(plan.infer_meta->function))
      plan.infer_meta.reset();
  }
  for (const auto& [chunk, name] : finder.set_apart)
    collector->set_apart[chunk] = name;
}

}  // namespace fluid2phi
