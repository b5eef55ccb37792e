#include "port/plan/shared_state.h"

namespace fluid2phi {
namespace {

bool Intersect(const std::set<Entity>& a, const std::set<Entity>& b) {
  return llvm::any_of(a,
                      [&b](const Entity& each) { return b.count(each) > 0; });
}

// The chunks of `unit` that define or use one of `entities`, directly or not.
// Adds their entities.
Chunks UsersIn(const Program& program, const UnitFacts& unit,
               std::set<Entity>* entities) {
  Chunks users;
  for (size_t count = SIZE_MAX;
       std::exchange(count, users.size()) != users.size();) {
    for (const Chunk& chunk : unit.chunks) {
      if (users.count(&chunk) > 0 ||
          (!Intersect(chunk.defines, *entities) &&
           !Intersect(program.UsesIn(chunk.span), *entities)))
        continue;
      users.insert(&chunk);
      entities->insert(chunk.defines.begin(), chunk.defines.end());
    }
  }
  return users;
}

bool IsCallableElsewhere(const UnitFacts& unit, const Chunk& chunk) {
  return chunk.start != Chunk::Start::kRegistration &&
         (chunk.span.file != unit.source ||
          chunk.role == Chunk::Role::kDefinition);
}

// In all units. Only what a header declares leads from one to another.
std::map<const UnitFacts*, Chunks> UsersOf(const Program& program,
                                           const State& state) {
  std::map<const UnitFacts*, Chunks> users;
  std::set<Entity> shared;
  for (size_t count = SIZE_MAX;
       std::exchange(count, shared.size()) != shared.size();) {
    for (const UnitFacts& unit : program.units()) {
      std::set<Entity> entities;
      for (const Entity& entity : shared) {
        if (llvm::any_of(program.ChunksFor(unit, entity),
                         [&](const Chunk* each) {
                           return IsCallableElsewhere(unit, *each);
                         }))
          entities.insert(entity);
      }
      if (unit.files.count(state.where.file) > 0) entities.insert(state.entity);
      if (entities.empty()) continue;
      for (const Chunk* user :
           users[&unit] = UsersIn(program, unit, &entities)) {
        if (IsCallableElsewhere(unit, *user))
          shared.insert(user->defines.begin(), user->defines.end());
      }
    }
  }
  return users;
}

// What uses the state besides one kernel. Empty if nothing does.
std::string OtherUser(const Program& program, const State& state,
                      const Chunk* home, const Carried& carried) {
  std::set<Span> own;
  if (home != nullptr) own.insert(home->span);
  for (const Chunk* chunk : carried.visible) own.insert(chunk->span);
  for (const auto& [unit, chunks] : carried.compiled) {
    for (const Chunk* chunk : chunks) own.insert(chunk->span);
  }
  std::set<std::string> kernels;
  for (const auto& [unit, users] : UsersOf(program, state)) {
    const auto is_user = [&chunks = users](const Span& code) {
      return llvm::any_of(chunks, [&code](const Chunk* chunk) {
        return chunk->span.file == code.file &&
               chunk->span.range.Contains(code.range);
      });
    };
    for (const OperatorFacts& op : unit->operators) {
      if (is_user(op.infer_shape))
        return "the class of the operator " + op.name;
    }
    for (const KernelFacts& kernel : unit->kernels) {
      if (is_user(kernel.where) || is_user(kernel.compute))
        kernels.insert(
            StrCat("the ", NameOf(kernel.backend), " kernel of ", kernel.op));
    }
    for (const Chunk* user : users) {
      if (user->start == Chunk::Start::kRegistration) continue;
      const std::string name = user->defines.begin()->word();
      const bool is_kernel =
          llvm::any_of(unit->kernels, [user](const KernelFacts& kernel) {
            return user->span.file == kernel.compute.file &&
                   user->span.range.Contains(kernel.compute.range);
          });
      if (own.count(user->span) == 0 && !is_kernel)
        return StrCat(name, " in ", FileNameOf(user->span.file));
      const bool is_in_header = user->span.file != unit->source;
      // Another file can declare a function for itself, but not a class.
      if (!is_in_header && llvm::none_of(user->symbols, [](StringRef symbol) {
            return symbol.contains('(');
          }))
        continue;
      const std::string file = program.UnparsedUserOf(
          name, user->span.file, /*needs_include=*/is_in_header);
      if (!file.empty() && user->role != Chunk::Role::kDefinition)
        return FileNameOf(file);
    }
  }
  return kernels.size() > 1
             ? StrCat("both ", *kernels.begin(), " and ", *kernels.rbegin())
             : "";
}

}  // namespace

std::vector<const Chunk*> InitialisersOf(const Program& program,
                                         const UnitFacts& unit,
                                         const State& state) {
  std::set<Entity> writers = state.writers;
  const Chunks writing = UsersIn(program, unit, &writers);
  // What skipped code does with the state is not known.
  std::set<Entity> entities = {state.entity};
  std::vector<const Chunk*> initialisers;
  llvm::copy_if(UsersIn(program, unit, &entities),
                std::back_inserter(initialisers), [&](const Chunk* user) {
                  return (user->start == Chunk::Start::kInitialiser ||
                          user->start == Chunk::Start::kMemberInitialiser) &&
                         (writing.count(user) > 0 ||
                          user->source != Chunk::Source::kParsed);
                });
  return initialisers;
}

std::optional<Problem> WhyNotCopied(const Program& program, const State& state,
                                    const Chunk* home, const Carried& carried) {
  const std::string copy =
      StrCat("the port would get its own copy of ", state.name, ", which ");
  if (!state.exposed_as.empty())
    return Problem{state.where, Diag::kSharedState,
                   StrCat(copy, "any file can change",
                          state.exposed_as == state.name
                              ? ""
                              : " through " + state.exposed_as)};
  if (!state.changes) return std::nullopt;
  const std::string other = OtherUser(program, state, home, carried);
  if (other.empty()) return std::nullopt;
  return Problem{
      state.where, Diag::kSharedState,
      StrCat(copy, "is set as the program runs, and used by ", other)};
}

std::optional<Problem> WhyNotDefault(const Program& program, Backend backend,
                                     const std::string& flag, const Span& use) {
  const std::string setter = program.FileThatAssigns(flag);
  // The flags of CUDA's libraries, and the number of threads, only choose among
  // ways to compute the same thing.
  const bool chooses_method =
      backend == Backend::kGpu || flag == "FLAGS_inner_op_parallelism";
  if (setter.empty() && chooses_method) return std::nullopt;
  return Problem{
      use, Diag::kSharedState,
      StrCat("a port cannot read the framework's ", flag,
             setter.empty() ? "" : ", which " + FileNameOf(setter) + " sets")};
}

}  // namespace fluid2phi
