// Lets a child process outlive the faults that do no damage: a touch of a guard
// page or of address zero, a bad index, a division by zero, and too many steps.
// A search meets thousands of them, and a new process for each would take
// seconds.
#pragma once

#include <functional>
#include <optional>

#include "cases/case.h"

namespace fluid2phi::checker {

void CatchHarmlessFaults();
// Returns the fault, if one ended `work`. What `work` had allocated then leaks.
std::optional<Outcome> RunUntilFault(const std::function<void()>& work);
// Ends the work of RunUntilFault.
void AbandonAsHung();

}  // namespace fluid2phi::checker
