#include "port/plan/host_branches.h"

#include "llvm/ADT/SetVector.h"
#include "port/plan/conditions.h"

namespace fluid2phi {
namespace {

bool DependsOnCuda(const std::string& condition) {
  const auto may_hold = [&condition](Backend backend) {
    return BuildsWith(condition, backend) == Builds::kSome;
  };
  return StringRef(condition).contains("PADDLE_WITH_CUDA") &&
         may_hold(Backend::kCpu) != may_hold(Backend::kGpu);
}

// The directive of one that is in the code or around it.
std::optional<Span> CudaBranchOf(const Program& program, const Span& code) {
  for (const Branch& branch : program.Text(code.file).Branches()) {
    if ((code.range.Contains(branch.content) ||
         branch.content.Contains(code.range)) &&
        DependsOnCuda(branch.condition))
      return Span{code.file, branch.directives.front()};
  }
  return std::nullopt;
}

}  // namespace

std::optional<Problem> ReachesHostBranch(const Program& program,
                                         const UnitFacts& unit,
                                         const KernelFacts& kernel) {
  if (kernel.backend != Backend::kGpu) return std::nullopt;
  using Name = std::pair<const UnitFacts*, Entity>;
  llvm::SetVector<Name, std::vector<Name>, std::set<Name>> reached;
  for (const Entity& each : ClassesOf(kernel)) reached.insert({&unit, each});
  for (size_t next = 0; next < reached.size(); ++next) {
    const auto [home, entity] = Name(reached[next]);
    for (const Chunk* chunk : program.ChunksFor(*home, entity)) {
      if (chunk->source != Chunk::Source::kParsed) continue;
      const std::optional<Span> branch =
          home->backend == Backend::kCpu && chunk->span.file == home->source
              ? CudaBranchOf(program, chunk->span)
              : std::nullopt;
      if (branch)
        return Problem{
            *branch, Diag::kNotCarried,
            StrCat("the CUDA kernel calls ", entity.name,
                   ", which tests PADDLE_WITH_CUDA in a C++ file, where that "
                   "is not defined; move it to a header")};
      for (const Entity& used : program.UsesIn(chunk->span))
        reached.insert({home, used});
    }
    if (home->undefined.count(entity) == 0) continue;
    for (const UnitFacts* definer : program.DefinersOf(entity, *home))
      reached.insert({definer, entity});
  }
  return std::nullopt;
}

}  // namespace fluid2phi
