#include "rewrite/plan/fork_uses.h"

#include "rewrite/plan/collisions.h"
#include "rewrite/plan/fork_rules.h"
#include "rewrite/plan/switched_parses.h"

namespace fluid2phi {
namespace {

// The check for the linker needs the instantiations that these files make.
std::vector<Source> PhiDefiners(const TreeUses& all_uses, const Fork& fork) {
  std::vector<Source> sources;
  for (const char* name : {"paddle/phi/core/device_context.cc",
                           "paddle/phi/core/tensor_utils.cc"}) {
    const std::string file = fork.HeaderFor(name);
    if (!file.empty() && !all_uses.WasRead(fork.PathOf(file)))
      sources.push_back({fork.PathOf(file)});
  }
  return sources;
}

}  // namespace

TreeUses FindForkUses(SourceTree* tree, Parser* parser) {
  tree->ReplaceRules(RulesForFork(tree, parser));
  const WantedFacts wanted{"", /*uses=*/true, /*bindings=*/true};
  TreeUses all_uses = FindTreeUses(wanted, tree, parser);
  while (MendCollisions(all_uses, tree, parser))
    all_uses = FindTreeUses(wanted, tree, parser);
  AddSwitchedParses(wanted, tree, parser, &all_uses);
  parser->Parse("parse phi", PhiDefiners(all_uses, tree->fork()), wanted,
                [&all_uses](UnitFacts unit) { all_uses.AddIfParsed(&unit); });
  return all_uses;
}

}  // namespace fluid2phi
