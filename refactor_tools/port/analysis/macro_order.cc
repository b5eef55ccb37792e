// A port keeps the order of what it carries from each file, but it includes a
// header's own headers at the top. This pass finds where that, or leaving a
// directive out, would change what a macro means.
#include "base/files.h"
#include "port/analysis/passes.h"
#include "port/analysis/unnamed_uses.h"

namespace fluid2phi {
namespace {

using namespace clang;
using Change = Directives::MacroChange;
using MacroUse = Directives::MacroUse;

class MacroTracer {
 public:
  explicit MacroTracer(Unit* unit) : unit_(*unit) {
    for (const Change& change : unit_.directives.macro_changes)
      changes_[change.name].push_back(&change);
    for (const Change& change : unit_.directives.macro_changes)
      LeadIfSteering(change);
    std::set<std::pair<SourceLocation, std::string>> traced;
    for (const MacroUse& use : unit_.directives.macro_uses) {
      if (traced.emplace(unit_.sources().getFileLoc(use.at), use.name).second)
        Trace(use);
    }
    NoteArmsAndRepeats();
  }

 private:
  FileID FileOf(SourceLocation at) const {
    return unit_.sources().getFileID(unit_.sources().getExpansionLoc(at));
  }

  // Where the header `outer` includes, directly or not, the file of `inner`.
  // Invalid if it does not.
  SourceLocation IncludeIn(FileID outer, SourceLocation inner) const {
    if (outer == unit_.sources().getMainFileID()) return {};
    do {
      inner = unit_.sources().getIncludeLoc(FileOf(inner));
    } while (inner.isValid() && FileOf(inner) != outer);
    return inner;
  }

  bool HasChunkAfter(SourceLocation at) const {
    return llvm::any_of(unit_.chunk_locations, [&](SourceLocation each) {
      return at < each && FileOf(each) == FileOf(at);
    });
  }

  void LeadIfSteering(const Change& change) {
    Chunk* chunk = unit_.ChunkAt(change.at);
    if (change.flag.empty() || chunk == nullptr ||
        chunk->defines.count(Entity::Macro(change.name)) == 0)
      return;
    // The precompiled headers were read without it.
    const SourceLocation limit = unit_.directives.first_runtime_include;
    const bool steers =
        (limit.isInvalid() || unit_.IsBefore(change.at, limit))
            ? LibrarySpells(
                  change.name, /*with_precompiled=*/true,
                  [](StringRef line) {
                    return line.ltrim().starts_with("#") && line.contains("if");
                  },
                  &unit_)
            : unit_.directives.steering_macros.count(change.name) > 0 &&
                  changes_.at(change.name).size() == 1;
    if (!steers) return;
    chunk->place = Chunk::Place::kLeading;
    chunk->serves.insert(kWholeUnit);
    unit_.facts().leading_macros.push_back(change.flag);
  }

  void Trace(const MacroUse& use) {
    Chunk* user = unit_.ChunkAt(use.at);
    if (user != nullptr) user->configuration += ContentHash(use.meaning);
    const auto changes = changes_.find(use.name);
    if (changes == changes_.end()) return;
    const Change* last = nullptr;
    for (const Change* change : changes->second) {
      if (unit_.IsBefore(change->at, use.at)) {
        last = change;
      } else if (change->flag != use.meaning &&
                 IncludeIn(FileOf(use.at), change->at).isValid()) {
        Refuse(use, "a header that this one includes further down changes");
      }
    }
    if (last == nullptr) return;
    const SourceLocation include = IncludeIn(FileOf(last->at), use.at);
    if (include.isValid() && HasChunkAfter(include))
      Refuse(use, "the header that includes this one sets");
    // A test of a macro that is undefined again needs that #undef.
    unit_.Annotate(use.at, UsesEntity{Entity::Macro(use.name)});
    unit_.AddDependency(use.at, last->at);
    const Chunk* holder = unit_.ChunkAt(last->at);
    if (holder != nullptr && holder != user)
      unit_.Annotate(use.at, UsesEntity{*holder->defines.begin()});
  }

  void Refuse(const MacroUse& use, const std::string& cause) {
    unit_.Annotate(
        use.at,
        Refusal{Diag::kNotCarried,
                cause + " the macro " + use.name +
                    ", and a port includes its headers first; define it "
                    "once, in a header of its own"});
  }

  void NoteArmsAndRepeats() {
    std::map<Span, const Chunk*> firsts;
    for (auto [at, chunk] :
         llvm::zip(unit_.chunk_locations, unit_.facts().chunks)) {
      for (const Range skipped : unit_.facts().files[chunk.span.file].skipped) {
        if (chunk.span.range.Contains(skipped))
          chunk.configuration += skipped.begin - chunk.span.range.begin;
      }
      if (!chunk.opening_pragmas.empty())
        chunk.configuration += ContentHash(chunk.opening_pragmas);
      const Chunk* first = firsts.try_emplace(chunk.span, &chunk).first->second;
      // A file without a guard may repeat an alias or a macro.
      if (first != &chunk && chunk.source == Chunk::Source::kParsed &&
          (first->configuration != 0 || !first->symbols.empty()) &&
          !chunk.defines.begin()->is_macro())
        unit_.Annotate(
            at, Refusal{Diag::kNotCarried,
                        "this file is included more than once, and a port "
                        "has one copy of it; make its code a template"});
    }
  }

  Unit& unit_;
  std::map<std::string, std::vector<const Change*>> changes_;
};

}  // namespace

void TraceMacros(Unit* unit) { const MacroTracer tracer(unit); }

}  // namespace fluid2phi
