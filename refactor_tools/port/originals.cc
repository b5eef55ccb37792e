#include "port/originals.h"

#include "frontend/compile_database.h"
#include "frontend/fork_additions.h"

namespace fluid2phi {
namespace {

// A source of a fork is parsed again for as long as an addition mends its
// error.
void ParseInto(Program* program, bool were_asked_for, const std::string& step,
               std::vector<Source> sources, const WantedFacts& wanted,
               SourceTree* tree, Parser* parser, ForkAdditions* additions) {
  constexpr int kMostRounds = 16;
  for (const Source& source : sources) additions->AddDeclared(source);
  // The error that a source had with all of its headers. It says more than one
  // that comes from leaving a header out.
  std::map<Source, UnitFacts> with_all_headers;
  for (int round = 1; !sources.empty(); ++round) {
    std::vector<UnitFacts> failed;
    parser->Parse(step, sources, wanted, [&](UnitFacts unit) {
      if (unit.errors.empty() || !*additions) {
        program->Add(std::move(unit), were_asked_for);
      } else {
        failed.push_back(std::move(unit));
      }
    });
    sources.clear();
    for (UnitFacts& unit : failed) {
      const Source source{unit.source, unit.backend};
      const ParseError& error = unit.errors.front();
      if (round < kMostRounds && additions->AddDefinition(source.path, error)) {
        sources.push_back(source);
      } else if (round < kMostRounds &&
                 additions->LeaveOutHeaders(source.path, error)) {
        sources.push_back(source);
        with_all_headers.try_emplace(source, std::move(unit));
      } else {
        auto first = with_all_headers.extract(source);
        if (first) tree->ReplaceFlags(source.path, first.mapped().flags);
        program->Add(std::move(first ? first.mapped() : unit), were_asked_for);
      }
    }
  }
}

}  // namespace

Program ParseOriginals(const std::vector<Source>& sources,
                       const std::string& port_namespace, SourceTree* tree,
                       Parser* parser) {
  Program program(tree);
  ForkAdditions additions(tree, parser->cache());
  ParseInto(&program, /*were_asked_for=*/true, "parse", sources,
            {port_namespace}, tree, parser, &additions);
  AddDefiners({port_namespace}, tree, parser, &program);
  return program;
}

// Each round parses the likeliest untried file for every helper that lacks a
// definition.
void AddDefiners(const WantedFacts& wanted, SourceTree* tree, Parser* parser,
                 Program* program) {
  // Past this many files that mention a helper, the rest only use it.
  constexpr size_t kDefinersTried = 4;
  std::map<std::pair<Entity, Backend>, std::vector<Source>> candidates;
  ForkAdditions additions(tree, parser->cache());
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
    if (round.empty()) {
      program->AddSitesOfOtherBranches();
      return program->LinkPrototypes();
    }
    parsed.insert(round.begin(), round.end());
    ParseInto(program, /*were_asked_for=*/false, "parse helpers",
              {round.begin(), round.end()}, wanted, tree, parser, &additions);
  }
}

}  // namespace fluid2phi
