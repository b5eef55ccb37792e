#include "checker/judge/cpu_original.h"

#include "absl/strings/str_replace.h"
#include "checker/judge/in_paddle.h"

namespace fluid2phi::checker {

CpuComparison CompareWithCpuKernel(const Subject& subject,
                                   const std::vector<Case>& cases,
                                   TwoPaths* paths) {
  constexpr int kEnoughCases = 20;
  Worker on_cpu(Route::kLegacy, phi::CPUPlace(), subject.original_library);
  CpuComparison comparison;
  for (const Case& call : cases) {
    if (comparison.cases == kEnoughCases) break;
    if (call.build_time) continue;
    RunSettings settings = paths->SettingsFor(call);
    const Outcome cpu = on_cpu.Execute(call, settings).outcome;
    if (!cpu.finished()) continue;
    const Outcome first = paths->RunOriginal(call, settings).outcome;
    settings.memory.poison = kSecondPoison;
    const Outcome again = paths->RunOriginal(call, settings).outcome;
    if (!first.finished() || !again.finished()) continue;
    ++comparison.cases;
    const Disagreement difference =
        Reference(first, again)
            .OutputDifference(cpu, RoundingOf(first.outputs));
    if (difference.empty() || comparison.differing++ > 0) continue;
    comparison.difference = absl::StrReplaceAll(
        difference.text, {{" original", " GPU"}, {" port", " CPU"}});
    comparison.example = call;
  }
  return comparison;
}

}  // namespace fluid2phi::checker
