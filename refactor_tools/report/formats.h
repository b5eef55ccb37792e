// The JSON report of docs/reports.md, in the other formats. A member that is
// missing, or has another type, counts as empty.
#pragma once

#include <string>

#include "llvm/Support/JSON.h"

namespace fluid2phi {

std::string SarifReport(const llvm::json::Value& report);
std::string HtmlReport(const llvm::json::Value& report);
std::string JUnitReport(const llvm::json::Value& report);

}  // namespace fluid2phi
