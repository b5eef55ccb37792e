#include "port/plan/program.h"

#include "base/files.h"
#include "base/runtime_paths.h"
#include "llvm/ADT/SetOperations.h"
#include "llvm/ADT/SetVector.h"

namespace fluid2phi {

namespace {

bool Assigns(const SourceText& text, const std::string& variable) {
  return llvm::any_of(text.Tokens(), [&](const Token& token) {
    if (text.Text(token) != variable) return false;
    Range before = text.TokenBefore(token.range.begin);
    while (text.Text(before) == "::")
      before = text.TokenBefore(text.TokenBefore(before.begin).begin);
    const StringRef after = text.WordAfter(token.range.end);
    const bool is_declared =
        llvm::is_contained({"bool", "int", "int32_t"}, text.Text(before));
    return text.Text(before) == "&" ||
           (!is_declared && after.ends_with("=") &&
            !llvm::is_contained({"==", "!=", "<=", ">="}, after));
  });
}

}  // namespace

std::set<Entity> ClassesOf(const KernelFacts& kernel) {
  std::set<Entity> classes;
  for (const EntryClass& each : kernel.classes) {
    for (const Annotation& annotation : each.annotations) {
      if (const auto* use = std::get_if<UsesEntity>(&annotation))
        classes.insert(use->entity);
    }
  }
  return classes;
}

const UnitFacts& Program::Add(UnitFacts unit, bool was_asked_for) {
  UnitFacts& added = units_.emplace_back(std::move(unit));
  if (was_asked_for) asked_for_.insert(&added);
  for (auto& [path, facts] : added.files) {
    if (added.errors.empty()) parsed_.insert(path);
    FileFacts& merged = files_[path];
    skipped_[{path, added.backend}].insert(facts.skipped);
    merged.edits.merge(std::exchange(facts.edits, {}));
    merged.methods.merge(std::exchange(facts.methods, {}));
    merged.annotations.merge(std::exchange(facts.annotations, {}));
    for (auto& [offset, function] : std::exchange(facts.functions, {})) {
      functions_by_key_[function.key].insert({path, function.parameter});
      ContextFunction& known =
          merged.functions.try_emplace(offset, function).first->second;
      function.overloaded = known.overloaded |= function.overloaded;
      Versions& versions = versions_[{path, function.parameter}];
      if (function.uninstantiated) {
        llvm::set_union(versions.template_sites, function.sites);
      } else {
        versions.skipped_by_instances.insert(facts.skipped);
      }
      if (known.uninstantiated && !function.uninstantiated) known = function;
      if (known.uninstantiated != function.uninstantiated) continue;
      if (function.context_type.kind == ContextType::Kind::kAny)
        known.context_type = {};
      known.values.Intersect(function.values);
      known.problems.merge(function.problems);
      known.sites.merge(function.sites);
      known.reserved_names.merge(function.reserved_names);
      known.kept_aliases.merge(function.kept_aliases);
    }
  }
  for (const KernelFacts& kernel : added.kernels) {
    kernel_units_[&kernel] = &added;
    llvm::set_union(kernel_classes_, ClassesOf(kernel));
  }
  for (const Chunk& chunk : added.chunks) {
    if (chunk.role != Chunk::Role::kDefinition ||
        chunk.source != Chunk::Source::kParsed)
      continue;
    for (const Entity& entity : chunk.defines) {
      if (!llvm::is_contained(definers_[entity], &added))
        definers_[entity].push_back(&added);
    }
  }
  return added;
}

// A header's function may be instantiated for one backend alone, and must still
// compile where the other takes its own #if branches.
void Program::AddSitesOfOtherBranches() {
  for (const auto& [where, versions] : versions_) {
    if (versions.skipped_by_instances.empty()) continue;
    for (const Site& site : versions.template_sites) {
      if (!AnyParseSaw(versions.skipped_by_instances, site.range))
        files_[where.file].functions.at(where.range.begin).sites.insert(site);
    }
  }
}

void Program::LinkPrototypes() {
  std::set<Entity> wanted;
  for (const UnitFacts& unit : units_) {
    for (const auto& [entity, declaration] : unit.undefined) {
      if (DefinersOf(entity, unit).empty()) wanted.insert(entity);
    }
  }
  for (UnitFacts& unit : units_) {
    for (Chunk& chunk : unit.chunks) {
      if (!chunk.is_linkable || wanted.count(*chunk.defines.begin()) == 0)
        continue;
      chunk.role = Chunk::Role::kDefinition;
      std::vector<const UnitFacts*>& definers =
          definers_[*chunk.defines.begin()];
      if (!llvm::is_contained(definers, &unit)) definers.push_back(&unit);
    }
  }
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

std::vector<const UnitFacts*> Program::DefinersOf(const Entity& entity,
                                                  const UnitFacts& user) const {
  std::vector<const UnitFacts*> usable;
  const auto found = definers_.find(entity);
  if (found == definers_.end()) return usable;
  llvm::copy_if(
      found->second, std::back_inserter(usable),
      [&user](const UnitFacts* unit) { return unit->backend == user.backend; });
  // The user's own definition wins over the one that the runtime supplies.
  const auto is_supplied = [](const UnitFacts* unit) {
    return IsInside(unit->source, kLegacyLibraryDir);
  };
  if (!llvm::all_of(usable, is_supplied)) llvm::erase_if(usable, is_supplied);
  // GPU code may also call a plain host function.
  if (usable.empty() && user.backend == Backend::kGpu &&
      user.undefined_for_gpu.count(entity) == 0)
    return found->second;
  return usable;
}

const UnitFacts* Program::OwnerOfVariable(const Entity& entity,
                                          const UnitFacts& user) const {
  for (const UnitFacts& unit : units()) {
    if (unit.backend == user.backend && unit.errors.empty() &&
        llvm::any_of(ChunksFor(unit, entity), [&](const Chunk* each) {
          return each->symbols.count(entity.name) > 0;
        }))
      return &unit;
  }
  return nullptr;
}

ArrayRef<const Chunk*> Program::ChunksFor(const UnitFacts& unit,
                                          const Entity& entity) const {
  const auto [index, is_new] = chunks_.try_emplace(&unit);
  for (const Chunk& chunk :
       is_new ? ArrayRef(unit.chunks) : ArrayRef<Chunk>()) {
    for (const Entity& each :
         llvm::concat<const Entity>(chunk.defines, chunk.serves))
      index->second[each].push_back(&chunk);
  }
  const auto found = index->second.find(entity);
  if (found == index->second.end()) return {};
  return found->second;
}

const std::set<Entity>& Program::UsesIn(const Span& span) const {
  const auto [uses, is_new] = uses_.try_emplace(span);
  if (!is_new) return uses->second;
  for (const auto& [offset, annotation] :
       Facts(span.file).AnnotationsIn(span.range)) {
    if (const auto* use = std::get_if<UsesEntity>(&annotation))
      uses->second.insert(use->entity);
    if (const auto* use = std::get_if<MayUseEntity>(&annotation))
      uses->second.insert(use->entity);
  }
  return uses->second;
}

bool Program::IsOnlyAnothersKernel(const Entity& entity,
                                   const KernelFacts& kernel) const {
  if (kernel_classes_.count(entity) == 0) return false;
  const std::set<Entity> own = ClassesOf(kernel);
  llvm::SetVector<Entity, std::vector<Entity>, std::set<Entity>> reached(
      own.begin(), own.end());
  for (size_t next = 0; next < reached.size() && reached.count(entity) == 0;
       ++next) {
    for (const Chunk* chunk :
         ChunksFor(*kernel_units_.at(&kernel), Entity(reached[next]))) {
      const std::set<Entity>& used = UsesIn(chunk->span);
      reached.insert(used.begin(), used.end());
    }
  }
  return reached.count(entity) == 0;
}

std::string Program::UnparsedUserOf(const std::string& word,
                                    const std::string& home,
                                    bool needs_include) const {
  for (const std::string& path : tree_->ProjectFiles()) {
    if (path != home && files().HasWord(path, word) &&
        (!needs_include ||
         (parsed_.count(path) == 0 && files().Reach(path).count(home) > 0)))
      return path;
  }
  return "";
}

std::string Program::FileThatAssigns(const std::string& variable) const {
  const auto [file, is_new] = assigners_.try_emplace(variable);
  if (!is_new) return file->second;
  for (const std::string& path : tree_->ProjectFiles()) {
    if (!IsRuntimeFile(path) && files().HasWord(path, variable) &&
        Assigns(Text(path), variable))
      file->second = path;
  }
  return file->second;
}

}  // namespace fluid2phi
