// A report for people: diagnostics as Clang prints them, then tables.
#pragma once

#include "report/report.h"

namespace fluid2phi {

void PrintReport(const Report& report);

}  // namespace fluid2phi
