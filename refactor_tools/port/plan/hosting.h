// Which originals go into a package as they are, to run on the legacy runtime.
#pragma once

#include <list>
#include <string>
#include <vector>

#include "base/records.h"
#include "port/plan/operator_plan.h"

namespace fluid2phi {

// As --host spells them.
enum class HostMode { kNever, kRefused, kAll };
FLUID2PHI_NAMES(HostMode, "never", "refused", "all")

// The units that the operator's original needs for these backends: its own,
// those of its forward operators, and all that they call into.
std::vector<const UnitFacts*> UnitsOfOriginal(const Program& program,
                                              const OperatorPlan& plan,
                                              const Backends& backends);

// Sets each plan's `hosting.possible`, or else its `hosting.obstacle`.
// `links_libraries` says that the user has named libraries, which may define
// what no source does.
void FindWhatCanBeHosted(const Program& program, bool links_libraries,
                         std::list<OperatorPlan>* plans);

// Originals that were built apart may define one symbol in two ways, so a
// package may need several libraries. Sets `hosting.library` and
// `hosting.units` of each plan that is hosted.
void AssignHostedLibraries(const Program& program,
                           std::list<OperatorPlan>* plans);

}  // namespace fluid2phi
