// Reads from GetExpectedKernelType which argument decides the kernel's type.
#include "port/analysis/passes.h"
#include "port/analysis/selection_checks.h"
#include "port/analysis/type_sources.h"

namespace fluid2phi {

void ReadKernelSelection(const clang::CXXRecordDecl& op_class, Unit* unit,
                         OperatorFacts* op) {
  ReadInputTransfers(op_class, unit, op);
  const auto* method = FindMethod(op_class, "GetExpectedKernelType");
  if (method == nullptr || !unit->IsUsers(*method)) return;
  ReadSelectionChecks(*method, unit, &op->checks);
  if (const std::optional<KernelSelection> selection =
          SourcesOfResult(*method)) {
    op->kernel_type = *selection;
  } else {
    op->problems.push_back(
        {unit->ExpandedSpan(method->getLocation()), Diag::kKernelSelection,
         "GetExpectedKernelType does not take the type from the first that is "
         "there of an attribute, some inputs and a constant"});
  }
}

}  // namespace fluid2phi
