// The JSON report of docs/command.md#reports, in the other formats. A member
// that is missing, or has another type, counts as empty.
#pragma once

#include <string>

#include "base/vocabulary.h"
#include "llvm/Support/JSON.h"

namespace fluid2phi {

std::string SarifReport(const json::Value& report);
// Adds "sources": the text of each C++ file that a check names and that is
// there.
json::Value WithSources(json::Value report);
std::string HtmlReport(const json::Value& report);
std::string JUnitReport(const json::Value& report);

}  // namespace fluid2phi
