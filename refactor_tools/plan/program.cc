#include "plan/program.h"

#include "llvm/ADT/STLExtras.h"
#include "text/files.h"

namespace fluid2phi {

const UnitFacts& Program::Add(UnitFacts unit, bool was_asked_for) {
  UnitFacts& added = units_.emplace_back(std::move(unit));
  if (was_asked_for) asked_for_.insert(&added);
  for (auto& [path, facts] : added.files) {
    FileFacts& merged = files_[path];
    skipped_[{path, added.backend}].insert(facts.skipped);
    merged.edits.merge(std::exchange(facts.edits, {}));
    merged.methods.merge(std::exchange(facts.methods, {}));
    merged.marks.merge(std::exchange(facts.marks, {}));
    for (auto& [offset, function] : std::exchange(facts.functions, {})) {
      functions_by_key_[function.key].insert({path, function.parameter});
      ContextFunction& known =
          merged.functions.try_emplace(offset, function).first->second;
      function.overloaded = known.overloaded |= function.overloaded;
      if (known.uninstantiated && !function.uninstantiated) known = function;
      if (known.uninstantiated != function.uninstantiated) continue;
      if (function.context_type == kAnyContext)
        known.context_type = kAnyContext;
      known.values.Intersect(function.values);
      known.problems.merge(function.problems);
      known.sites.merge(function.sites);
      known.reserved_names.merge(function.reserved_names);
      known.kept_aliases.merge(function.kept_aliases);
    }
  }
  for (const Chunk& chunk : added.chunks) {
    if (chunk.role != Chunk::Role::kDefinition ||
        chunk.source != Chunk::Source::kParsed)
      continue;
    for (const std::string& entity : chunk.defines) {
      if (!llvm::is_contained(definers_[entity], &added))
        definers_[entity].push_back(&added);
    }
  }
  return added;
}

const SourceText& Program::Text(const std::string& file) const {
  std::unique_ptr<SourceText>& text = texts_[file];
  if (!text) text = std::make_unique<SourceText>(ReadFile(file));
  return *text;
}

const ContextFunction* Program::FunctionAt(const Span& parameter) const {
  const auto file = files_.find(parameter.file);
  if (file == files_.end()) return nullptr;
  const auto function = file->second.functions.find(parameter.range.begin);
  return function == file->second.functions.end() ? nullptr : &function->second;
}

std::vector<std::pair<std::string, const ContextFunction*>>
Program::FunctionsWithKey(const std::string& key) const {
  std::vector<std::pair<std::string, const ContextFunction*>> functions;
  const auto found = functions_by_key_.find(key);
  if (found == functions_by_key_.end()) return functions;
  for (const Span& parameter : found->second)
    functions.emplace_back(parameter.file, FunctionAt(parameter));
  return functions;
}

bool Program::WasParsed(const std::string& file, Range range,
                        const Backends& backends) const {
  return llvm::any_of(backends, [&](Backend backend) {
    const auto parses = skipped_.find({file, backend});
    return parses != skipped_.end() && AnyParseSaw(parses->second, range);
  });
}

std::vector<const UnitFacts*> Program::DefinersOf(const std::string& entity,
                                                  const UnitFacts& user) const {
  std::vector<const UnitFacts*> usable;
  const auto found = definers_.find(entity);
  if (found == definers_.end()) return usable;
  llvm::copy_if(
      found->second, std::back_inserter(usable),
      [&user](const UnitFacts* unit) { return unit->backend == user.backend; });
  // GPU code may also call a plain host function.
  if (usable.empty() && user.backend == Backend::kGpu &&
      user.undefined_for_gpu.count(entity) == 0)
    return found->second;
  return usable;
}

llvm::ArrayRef<const Chunk*> Program::ChunksFor(
    const UnitFacts& unit, const std::string& entity) const {
  const auto [index, is_new] = chunks_.try_emplace(&unit);
  for (const Chunk& chunk :
       is_new ? llvm::ArrayRef(unit.chunks) : llvm::ArrayRef<Chunk>()) {
    for (const std::string& each :
         llvm::concat<const std::string>(chunk.defines, chunk.serves))
      index->second[each].push_back(&chunk);
  }
  const auto found = index->second.find(entity);
  if (found == index->second.end()) return {};
  return found->second;
}

const std::set<std::string>& Program::UsesIn(const Span& span) const {
  const auto [uses, is_new] = uses_.try_emplace(span);
  if (!is_new) return uses->second;
  const std::set<Mark>& marks = Facts(span.file).marks;
  for (auto mark = marks.lower_bound({span.range.begin});
       mark != marks.end() && mark->offset < span.range.end; ++mark) {
    if (mark->kind == Mark::Kind::kUses || mark->kind == Mark::Kind::kMayUse)
      uses->second.insert(mark->value);
  }
  return uses->second;
}

}  // namespace fluid2phi
