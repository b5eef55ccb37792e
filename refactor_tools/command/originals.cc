#include "command/originals.h"

namespace fluid2phi {
namespace {

std::vector<std::string> FilesAround(SourceTree* tree) {
  std::vector<std::string> paths(tree->Neighbours().begin(),
                                 tree->Neighbours().end());
  for (const auto& [path, input] : tree->inputs()) {
    if (!input.is_ignored) paths.push_back(path);
  }
  return paths;
}

bool Assigns(const SourceText& text, const std::string& variable) {
  return llvm::any_of(text.Tokens(), [&](const Token& token) {
    if (text.Text(token) != variable) return false;
    Range before = text.TokenBefore(token.range.begin);
    while (text.Text(before) == "::")
      before = text.TokenBefore(text.TokenBefore(before.begin).begin);
    const llvm::StringRef after = text.Text(text.TokenAfter(token.range.end));
    const bool is_declared =
        llvm::is_contained({"bool", "int", "int32_t"}, text.Text(before));
    return text.Text(before) == "&" ||
           (!is_declared && after.ends_with("=") &&
            !llvm::is_contained({"==", "!=", "<=", ">="}, after));
  });
}

// Lets the planner ask about the text of files that were not parsed too.
void ShowProject(SourceTree* tree, Program* program) {
  std::set<std::string> parsed;
  for (const UnitFacts& unit : program->units()) {
    if (!unit.errors.empty()) continue;
    for (const auto& input : unit.inputs) parsed.insert(input.first);
  }
  program->unseen_user = [tree, parsed](const std::string& word,
                                        const std::string& home,
                                        bool needs_include) {
    SourceFiles& files = tree->files();
    for (const std::string& path : FilesAround(tree)) {
      if (path != home && files.HasWord(path, word) &&
          (!needs_include ||
           (parsed.count(path) == 0 && files.Reach(path).count(home) > 0)))
        return path;
    }
    return std::string();
  };
  program->file_that_assigns = [tree,
                                known = std::map<std::string, std::string>()](
                                   const std::string& variable) mutable {
    const auto [file, is_new] = known.try_emplace(variable);
    for (const std::string& path :
         is_new ? FilesAround(tree) : std::vector<std::string>()) {
      if (!IsRuntimeFile(path) && tree->files().HasWord(path, variable) &&
          Assigns(tree->files().Text(path), variable))
        file->second = path;
    }
    return file->second;
  };
}

}  // namespace

Program ParseOriginals(const std::string& port_namespace, SourceTree* tree,
                       Parser* parser) {
  Program program;
  parser->Parse(
      "parse", tree->OperatorSources(), {port_namespace},
      [&program](UnitFacts unit) { program.Add(std::move(unit), true); });
  AddDefiners(port_namespace, tree, parser, &program);
  return program;
}

// Each round parses the likeliest untried file for every helper that lacks a
// definition.
void AddDefiners(const std::string& port_namespace, SourceTree* tree,
                 Parser* parser, Program* program) {
  // Past this many files that mention a helper, the rest only use it.
  constexpr size_t kDefinersTried = 4;
  std::map<std::pair<std::string, Backend>, std::vector<Source>> candidates;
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
        if (is_new)
          known->second =
              tree->PossibleDefiners(entity, declaration.file, unit.backend);
        const auto tried =
            llvm::ArrayRef(known->second).take_front(kDefinersTried);
        const auto* next = llvm::find_if(tried, [&parsed](const Source& each) {
          return parsed.count(each) == 0;
        });
        if (next != tried.end()) round.insert(*next);
      }
    }
    if (round.empty()) return ShowProject(tree, program);
    parsed.insert(round.begin(), round.end());
    parser->Parse(
        "parse helpers", {round.begin(), round.end()}, {port_namespace},
        [program](UnitFacts unit) { program->Add(std::move(unit), false); });
  }
}

}  // namespace fluid2phi
