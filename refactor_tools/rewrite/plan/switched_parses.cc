#include "rewrite/plan/switched_parses.h"

#include "syntax/if_condition.h"

namespace fluid2phi {
namespace {

// Paddle's build only takes these together with CUDA.
bool NeedsCuda(StringRef paddle_switch) {
  return llvm::is_contained(
      {"PADDLE_WITH_CUDNN_FRONTEND", "PADDLE_WITH_CUPTI", "PADDLE_WITH_DGC",
       "PADDLE_WITH_NCCL", "PADDLE_WITH_NVTX", "PADDLE_WITH_TENSORRT"},
      paddle_switch);
}

// The file with a backend and one more switch, for which the condition holds.
std::optional<Source> SwitchedOn(const Source& source,
                                 const std::string& condition) {
  const SourceText text(condition);
  for (const Token& token : text.Tokens()) {
    const StringRef name = text.Text(token);
    if (!name.starts_with("PADDLE_") || name == "PADDLE_WITH_CUDA") continue;
    for (const Backend backend : {Backend::kCpu, Backend::kGpu}) {
      const bool is_gpu = backend == Backend::kGpu;
      if (!is_gpu && (source.backend == Backend::kGpu || NeedsCuda(name)))
        continue;
      const auto is_defined = [&](StringRef macro) -> Truth {
        if (macro == "PADDLE_WITH_CUDA") return is_gpu;
        return macro.starts_with("PADDLE_") ? Truth(macro == name)
                                            : std::nullopt;
      };
      if (EvaluateCondition(condition, is_defined) == false) continue;
      Source switched{source.path, backend};
      switched.paddle_switch = name;
      return switched;
    }
  }
  return std::nullopt;
}

// The class for which a template lacks something, or else the undeclared name.
std::string NameThatFails(const ParseError& error) {
  if (!error.scope_argument.empty()) return error.scope_argument;
  return error.kind == ParseError::Kind::kUndeclared
             ? error.subject.substr(error.subject.rfind(':') + 1)
             : "";
}

// A build only takes some files with a switch. Such a file fails at a name that
// its headers have under that switch.
std::set<Source> SwitchedForError(const ParsedUnit& failed,
                                  SourceFiles* files) {
  constexpr size_t kMostTries = 3;
  const std::string word = NameThatFails(*failed.error);
  std::set<Source> sources;
  if (word.empty()) return sources;
  for (const std::string_view each : files->Reach(failed.source.path)) {
    const std::string path(each);
    if (!files->HasWord(path, word)) continue;
    const SourceText& text = files->Text(path);
    for (const Branch& branch : text.Branches()) {
      if (sources.size() == kMostTries) return sources;
      if (llvm::none_of(text.Tokens(branch.content), [&](const Token& token) {
            return text.Text(token) == word;
          }))
        continue;
      if (const auto source = SwitchedOn(failed.source, branch.condition))
        sources.insert(*source);
    }
  }
  return sources;
}

// For each branch that no parse took, a file that reads it. And the files that
// may only parse with a switch.
std::vector<Source> SwitchedSources(const TreeUses& all_uses,
                                    SourceTree* tree) {
  std::map<std::string, const Source*> readers;
  for (const ParsedUnit& unit : all_uses.units) {
    for (const std::string& path : unit.files)
      readers.try_emplace(path, &unit.source);
  }
  std::set<Source> sources;
  for (const ParsedUnit& unit : all_uses.units) {
    if (unit.error && tree->IsEditable(unit.source.path))
      sources.merge(SwitchedForError(unit, &tree->files()));
  }
  for (const auto& [path, reader] : readers) {
    if (!tree->IsEditable(path)) continue;
    for (const Branch* branch :
         all_uses.UnseenBranches(path, tree->files().Text(path))) {
      if (const auto source = SwitchedOn(*reader, branch->condition))
        sources.insert(*source);
    }
  }
  return {sources.begin(), sources.end()};
}

// A file that needs a switch is never built without it.
void DropFailuresWithoutSwitch(TreeUses* all_uses) {
  std::set<std::pair<std::string, Backend>> switched;
  for (const ParsedUnit& unit : all_uses->units) {
    if (!unit.source.paddle_switch.empty())
      switched.emplace(unit.source.path, unit.source.backend);
  }
  llvm::erase_if(all_uses->units, [&switched](const ParsedUnit& unit) {
    return unit.error &&
           switched.count({unit.source.path, unit.source.backend}) > 0;
  });
}

}  // namespace

void AddSwitchedParses(const WantedFacts& wanted, SourceTree* tree,
                       Parser* parser, TreeUses* all_uses) {
  parser->Parse("parse with switches", SwitchedSources(*all_uses, tree), wanted,
                [all_uses](UnitFacts unit) { all_uses->AddIfParsed(&unit); });
  DropFailuresWithoutSwitch(all_uses);
}

}  // namespace fluid2phi
