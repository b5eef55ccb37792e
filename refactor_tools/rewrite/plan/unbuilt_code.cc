#include "rewrite/plan/unbuilt_code.h"

#include "api/refusals.h"
#include "base/runtime_paths.h"
#include "frontend/parse_advice.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"
#include "syntax/if_condition.h"

namespace fluid2phi {

bool UnbuiltCode::IsAbsentDevice(StringRef text) const {
  const auto word = [](const std::string& names) {
    return llvm::Regex("(^|[/_.])(" + names + ")([/_.]|$)",
                       llvm::Regex::IgnoreCase);
  };

  static const std::pair<Device, llvm::Regex> names[] = {
      {Device::kNpu, word("npu|ascend|hccl")},
      {Device::kXpu, word("xpu|bkcl")},
      {Device::kMlu, word("mlu")}};
  for (const auto& [device, pattern] : names) {
    if (pattern.match(text)) return !MayBuildFor(devices_, device);
  }
  // --devices cannot name these, so any list of devices rules them out.
  static const llvm::Regex libraries =
      word("brpc|dgc|dlnne|hip|miopen|mkl|mkldnn|nccl|onednn|xbyak");
  return !devices_.empty() && libraries.match(text);
}

bool UnbuiltCode::MayHold(const std::string& condition) const {
  const auto is_undefined = [this](StringRef macro) {
    if (devices_.empty()) return false;
    if (llvm::is_contained(
            {"PADDLE_WITH_CUDA", "__NVCC__", "__CUDACC__", "__CUDA_ARCH__"},
            macro))
      return !MayBuildFor(devices_, Device::kGpu);
    if (macro.consume_front("PADDLE_WITH_"))
      return IsAbsentDevice(macro) ||
             !(macro.starts_with("ASCEND") || macro.starts_with("XPU") ||
               macro == "MLU");
    return llvm::is_contained(
        {"__HIPCC__", "__xpu__", "_WIN32", "_MSC_VER", "__APPLE__", "__OSX__"},
        macro);
  };
  // The runtime needs C++17, which came with CUDA 11.
  constexpr OldestVersions kOldest{/*cuda=*/11000, /*cudnn=*/8100};
  const auto is_defined = [&](StringRef macro) {
    return is_undefined(macro) ? Truth(false) : std::nullopt;
  };
  return condition.empty() ||
         EvaluateCondition(condition, is_defined, kOldest) != false;
}

bool UnbuiltCode::MayBeBuilt(const Source& source) const {
  const fs::path name = source.path;
  return !(source.backend == Backend::kGpu &&
           !MayBuildFor(devices_, Device::kGpu)) &&
         !IsAbsentDevice(
             (name.parent_path().filename() / name.filename()).string());
}

bool UnbuiltCode::MayBeBuilt(const ParsedUnit& failed) const {
  if (!MayBeBuilt(failed.source)) return false;
  const ParseError& error = *failed.error;
  // A library's names start with its own, as in ncclDataType_t.
  const StringRef subject = error.subject;
  if (IsAbsentDevice(error.lacks_header ? subject
                                        : subject.take_while(llvm::isLower)))
    return false;
  // A fork has all of its own fluid.
  return devices_.empty() || tree_.fork() || !NeedsWhatRuntimeLacks(failed);
}

bool UnbuiltCode::NeedsWhatRuntimeLacks(const ParsedUnit& failed) const {
  const ParseError& error = *failed.error;
  if (error.lacks_header
          ? NeedsFluidsLibrary(error.subject)
          : !WhyNameIsRefused(error.subject).empty() ||
                error.IsDeviceDataOfLod() ||
                SuccessorInCuda(error, failed.source.backend) != nullptr)
    return true;
  // The error may be anywhere in such a header of the old tree, or in a use of
  // it. Only includes that hold in every configuration count.
  return llvm::any_of(
      tree_.files().AlwaysIncludedBy(failed.source.path),
      [](const std::string& header) {
        const size_t start = header.rfind("paddle/fluid/");
        return start != std::string::npos && !IsRuntimeFile(header) &&
               NeedsFluidsLibrary(StringRef(header).substr(start));
      });
}

}  // namespace fluid2phi
