#include "port/originals.h"

namespace fluid2phi {

Program ParseOriginals(const std::vector<Source>& sources,
                       const std::string& port_namespace, SourceTree* tree,
                       Parser* parser) {
  Program program(tree);
  parser->Parse("parse", sources, {port_namespace}, [&program](UnitFacts unit) {
    program.Add(std::move(unit), true);
  });
  AddDefiners(port_namespace, tree, parser, &program);
  return program;
}

// Each round parses the likeliest untried file for every helper that lacks a
// definition.
void AddDefiners(const std::string& port_namespace, SourceTree* tree,
                 Parser* parser, Program* program) {
  // Past this many files that mention a helper, the rest only use it.
  constexpr size_t kDefinersTried = 4;
  std::map<std::pair<Entity, Backend>, std::vector<Source>> candidates;
  std::set<Source> parsed;
  for (const UnitFacts& unit : program->units())
    parsed.insert({unit.source, unit.backend});
  for (;;) {
    std::set<Source> round;
    for (const UnitFacts& unit : program->units()) {
      for (const auto& [entity, declaration] : unit.undefined) {
        if (declaration.file.empty() ||
            !program->DefinersOf(entity, unit).empty())
          continue;
        const auto [known, is_new] =
            candidates.try_emplace({entity, unit.backend});
        std::vector<Source>& tried = known->second;
        if (is_new) {
          tried = tree->PossibleDefiners(entity.name, declaration.file,
                                         unit.backend);
          tried.resize(std::min(tried.size(), kDefinersTried));
          llvm::append_range(tried,
                             tree->LibraryDefiners(entity.name, unit.backend));
        }
        const auto next = llvm::find_if(tried, [&parsed](const Source& each) {
          return parsed.count(each) == 0;
        });
        if (next != tried.end()) round.insert(*next);
      }
    }
    if (round.empty()) return program->LinkPrototypes();
    parsed.insert(round.begin(), round.end());
    parser->Parse(
        "parse helpers", {round.begin(), round.end()}, {port_namespace},
        [program](UnitFacts unit) { program->Add(std::move(unit), false); });
  }
}

}  // namespace fluid2phi
