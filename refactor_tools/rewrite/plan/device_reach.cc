#include "rewrite/plan/device_reach.h"

namespace fluid2phi {
namespace {

// The name by which other code would reach the function: its class's, or its
// own.
Span NamedInUnparsedCode(StringRef function, const UnparsedCode& unparsed) {
  const auto [scope, name] = function.rsplit("::");
  const bool is_member = name == "Compute" || name.starts_with("operator");
  return unparsed.Naming(is_member      ? scope.substr(scope.rfind(':') + 1)
                         : name.empty() ? function
                                        : name);
}

// Empty if only CPU and GPU kernels lead to the functions.
std::string WayIn(const std::set<std::string>& functions,
                  const CallGraph& calls, const UnparsedCode& unparsed,
                  const Devices& devices) {
  std::set<std::string> seen = functions;
  for (std::vector<std::string> pending(functions.begin(), functions.end());
       !pending.empty();) {
    const std::string function = pending.back();
    pending.pop_back();
    if (function.empty())
      return "it is reached from outside any function, or through a function's "
             "address";
    const auto kernel = calls.kernels.find(function);
    const auto callers = calls.callers.find(function);
    if (kernel == calls.kernels.end() && callers == calls.callers.end())
      return "nothing shows who calls " + function;
    if (kernel != calls.kernels.end()) {
      for (const StringRef library : kernel->second) {
        const std::optional<Device> device = EnumNamed<Device>(library.lower());
        if ((!device || MayBuildFor(devices, *device)) &&
            !llvm::is_contained({"CPU", "CUDA", "CUDNN", "MKLDNN"}, library))
          return "it is reached from the " + library.str() + " kernel " +
                 function;
      }
    }
    if (const Span naming = NamedInUnparsedCode(function, unparsed);
        !naming.file.empty())
      return "code that was not parsed, in " + DisplayPath(naming.file) +
             ", may call " + function;
    if (callers == calls.callers.end()) continue;
    for (const std::string& caller : callers->second) {
      if (seen.insert(caller).second) pending.push_back(caller);
    }
  }
  return "";
}

}  // namespace

std::vector<Problem> ReachedFromOtherDevices(const CallGraph& calls,
                                             const UnparsedCode& unparsed,
                                             const Devices& devices) {
  std::vector<Problem> reached;
  if (!devices.empty() && *devices.rbegin() <= Device::kGpu) return reached;
  for (const auto& [site, functions] : calls.device_bound) {
    const std::string way = WayIn(functions, calls, unparsed, devices);
    if (!way.empty())
      reached.push_back(
          {site, Diag::kOtherDevice,
           "phi::GetValue cannot read an NPU, MLU or XPU tensor, and " + way});
  }
  return reached;
}

}  // namespace fluid2phi
