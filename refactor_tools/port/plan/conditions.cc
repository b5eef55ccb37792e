#include "port/plan/conditions.h"

#include <optional>

#include "frontend/compile_flags.h"
#include "llvm/ADT/StringExtras.h"
#include "syntax/if_condition.h"

namespace fluid2phi {
namespace {

Truth IsDefined(StringRef macro, Backend backend, bool other_devices) {
  const bool is_gpu = backend == Backend::kGpu;
  if (llvm::is_contained(
          {"__cplusplus", "__GNUC__", "__linux__", kOpenBlasMacro}, macro))
    return true;
  if (macro.starts_with("__HIP") ||
      llvm::is_contained({"_MSC_VER", "_WIN32", "_WIN64", "__APPLE__",
                          "__OSX__", "PADDLE_WITH_HIP", "PADDLE_WITH_RCCL"},
                         macro))
    return false;
  if (macro == "__NVCC__" || macro == "__CUDACC__") return is_gpu;
  if (macro == "__CUDA_ARCH__" && !is_gpu) return false;
  if (macro == "PADDLE_WITH_CUDA" && is_gpu) return true;
  const bool is_device = llvm::any_of(
      std::array{"PADDLE_WITH_ASCEND", "PADDLE_WITH_CUDA", "PADDLE_WITH_MLU",
                 "PADDLE_WITH_NCCL", "PADDLE_WITH_XPU"},
      [macro](const char* start) { return macro.starts_with(start); });
  return is_device && !other_devices ? Truth(false) : std::nullopt;
}

}  // namespace

Rendering ConditionOf(const Program& program, const Span& span,
                      const Backends& backends) {
  Rendering condition;
  std::vector<std::string> tests;
  for (const Branch& branch : program.Text(span.file).Branches()) {
    if (branch.condition.empty() || !branch.content.Contains(span.range))
      continue;
    tests.push_back(branch.condition);
    for (const Range directive : branch.directives)
      condition.Append(
          RenderBody(program, {span.file, directive}, backends, {}));
  }
  condition.text = tests.size() <= 1
                       ? llvm::join(tests, "")
                       : StrCat("(", llvm::join(tests, ") && ("), ")");
  return condition;
}

Builds BuildsWith(const std::string& condition, Backend backend) {
  const auto fails = [&](bool other_devices) {
    return EvaluateCondition(condition, [&](StringRef macro) {
             return IsDefined(macro, backend, other_devices);
           }) == false;
  };
  return fails(true)    ? Builds::kNone
         : fails(false) ? Builds::kWithDevice
                        : Builds::kSome;
}

}  // namespace fluid2phi
