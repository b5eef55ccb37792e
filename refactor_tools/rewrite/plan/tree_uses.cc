#include "rewrite/plan/tree_uses.h"

namespace fluid2phi {
namespace {

bool MentionsCuda(StringRef text) {
  return llvm::any_of(std::array{"PADDLE_WITH_CUDA", "__NVCC__", "__CUDACC__",
                                 "REGISTER_OP_CUDA_KERNEL"},
                      [text](const char* word) { return text.contains(word); });
}

std::vector<Source> SourceFilesToParse(SourceTree* tree) {
  SourceFiles& files = tree->files();
  std::vector<Source> sources;
  const auto add = [&](const std::string& path) {
    if (!IsCuda(path)) sources.push_back({path, Backend::kCpu});
    if (IsCuda(path) || MentionsCuda(files.Bytes(path)))
      sources.push_back({path, Backend::kGpu});
  };
  bool has_headers = false;
  for (const auto& [path, input] : tree->inputs()) {
    if (!tree->IsEditable(path)) continue;
    has_headers |= IsHeader(path);
    if (!IsHeader(path)) add(path);
  }
  if (!has_headers) return sources;
  for (const std::string& path : tree->Neighbours()) {
    if (IsSource(path) && tree->ReachesEditable(path)) add(path);
  }
  return sources;
}

std::vector<Source> UnreadHeaders(const TreeUses& all_uses, SourceTree* tree) {
  std::vector<Source> headers;
  for (const auto& [path, input] : tree->inputs()) {
    if (!IsHeader(path) || !tree->IsEditable(path) || all_uses.WasRead(path))
      continue;
    const StringRef text = tree->files().Bytes(path);
    const bool has_device_code =
        text.contains("__global__") &&
        (!MentionsCuda(text) || text.contains("#include <thrust/"));
    headers.push_back({path, IsCuda(path) || has_device_code ? Backend::kGpu
                                                             : Backend::kCpu});
  }
  return headers;
}

// For each header with a branch for CUDA that no parse saw, a file that
// includes it.
std::vector<Source> CudaIncluders(const TreeUses& all_uses, SourceTree* tree) {
  std::set<std::string> tried;
  for (const ParsedUnit& unit : all_uses.units) {
    if (unit.source.backend == Backend::kGpu) tried.insert(unit.source.path);
  }
  std::set<std::string> wanting;
  for (const auto& [path, file] : all_uses.files) {
    if (!tree->IsEditable(path) || !MentionsCuda(tree->files().Bytes(path)))
      continue;
    for (const Branch& branch : tree->files().Text(path).Branches()) {
      if (MentionsCuda(branch.condition) &&
          !StringRef(branch.condition).starts_with("!") &&
          !AnyParseSaw(file.parses, branch.content))
        wanting.insert(path);
    }
  }
  std::vector<Source> includers;
  for (const ParsedUnit& unit : all_uses.units) {
    if (unit.error || tried.count(unit.source.path) > 0) continue;
    size_t served = 0;
    for (const std::string& path : unit.files) served += wanting.erase(path);
    if (served > 0) includers.push_back({unit.source.path, Backend::kGpu});
  }
  return includers;
}

void AddUse(Use use, std::set<Use>* known) {
  const auto is_guess = [](const Use& each) { return each.guessed; };
  if (use.guessed && !llvm::all_of(*known, is_guess)) return;
  if (!use.guessed && llvm::any_of(*known, is_guess)) known->clear();
  known->insert(std::move(use));
}

}  // namespace

void TreeUses::Add(UnitFacts* unit) {
  ParsedUnit& parsed =
      units.emplace_back(ParsedUnit{{unit->source, unit->backend}});
  parsed.source.paddle_switch = unit->paddle_switch;
  if (!unit->errors.empty()) {
    parsed.error = unit->errors.front();
    return;
  }
  parsed.bindings = std::exchange(unit->bindings, {});
  for (const auto& [path, file] : unit->files) {
    parsed.files.push_back(path);
    files[path].parses.insert(file.skipped);
  }
  UseFacts facts = std::exchange(unit->uses, {});
  for (const Use& use : facts.uses)
    AddUse(use, &files[use.where.file].uses[use.where.range.begin]);
  for (const Span& token : facts.look_alikes)
    files[token.file].look_alikes.insert(token.range.begin);
  for (const Span& token : facts.quoted) {
    if (!token.file.empty()) files[token.file].quoted.insert(token.range.begin);
  }
  for (const Implication& link : facts.links)
    links.insert({link.cause, link.effect});
  stay_reasons.merge(facts.stay_reasons);
  stays_if_named.merge(facts.stays_if_named);
  instantiated.insert(facts.instantiated.begin(), facts.instantiated.end());
  for (auto& [name, by_file] : facts.leads_to) {
    for (auto& [file, names] : by_file) leads_to[name][file].merge(names);
  }
  for (auto& [callee, callers] : facts.calls.callers)
    calls.callers[callee].merge(callers);
  for (auto& [compute, libraries] : facts.calls.kernels)
    calls.kernels[compute].merge(libraries);
  for (auto& [site, functions] : facts.calls.device_bound)
    calls.device_bound[site].merge(functions);
}

bool TreeUses::WasRead(const std::string& file) const {
  const auto found = files.find(file);
  return found != files.end() && !found->second.parses.empty();
}

std::vector<const Branch*> TreeUses::UnseenBranches(
    const std::string& file, const SourceText& text) const {
  std::vector<const Branch*> unseen;
  for (const Branch& branch : text.Branches()) {
    if ((unseen.empty() ||
         branch.content.begin >= unseen.back()->content.end) &&
        !text.Tokens(branch.content).empty() &&
        !AnyParseSaw(files.at(file).parses, branch.content))
      unseen.push_back(&branch);
  }
  return unseen;
}

TreeUses FindTreeUses(const WantedFacts& wanted, SourceTree* tree,
                      Parser* parser,
                      const std::function<void(UnitFacts)>& rest) {
  TreeUses all_uses;
  const auto take = [&](UnitFacts unit) {
    all_uses.Add(&unit);
    if (rest) rest(std::move(unit));
  };
  parser->Parse("parse", SourceFilesToParse(tree), wanted, take);
  parser->Parse("parse headers", UnreadHeaders(all_uses, tree), wanted, take);
  parser->Parse("parse as CUDA", CudaIncluders(all_uses, tree), wanted, take);
  return all_uses;
}

std::optional<Problem> TreeUses::WhyUnparsed(const Span& where) const {
  if (!WasRead(where.file))
    return Problem{where, Diag::kNotParsed, "its file does not parse"};
  if (AnyParseSaw(files.at(where.file).parses, where.range))
    return std::nullopt;
  return Problem{where, Diag::kBranchNotParsed,
                 "it is in an #if branch that no parse took"};
}

}  // namespace fluid2phi
