#include "verify/hand_written.h"

namespace fluid2phi {

void AdoptHandWritten(const Registrations& registrations, Manifest* manifest,
                      Report* report) {
  // A package has no function through which to call them.
  if (!manifest->package.empty()) return;
  llvm::erase_if(manifest->refused, [&](ManifestOperator& op) {
    OperatorResult& result = op.result;
    if (!registrations.HasMapping(result.name)) {
      if (registrations.HasKernel(result.name))
        report->AddFor(result, Severity::kError, Diag::kUnverified,
                       "its hand-written kernel cannot be called without a "
                       "PD_REGISTER_ARG_MAPPING_FN");
      return false;
    }
    for (auto& [kind, backend] : result.backends) {
      const bool is_ported = registrations.HasKernel(result.name)
                                 ? registrations.HasKernel(result.name, kind)
                                 : kind == result.backends.begin()->first;
      backend = {is_ported ? Status::kPorted : Status::kRefused};
      if (!is_ported)
        report->AddFor(
            result, Severity::kError, Diag::kUnverified,
            StrCat("the original has a ", NameOf(kind),
                   " kernel, and the hand-written port registers none"));
    }
    op.is_hand_written = true;
    manifest->operators.push_back(op);
    return true;
  });
}

}  // namespace fluid2phi
