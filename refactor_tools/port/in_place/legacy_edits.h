// What changes in an operator's own files when its halves move to phi.
#pragma once

#include "port/in_place/phi_files.h"
#include "report/report.h"

namespace fluid2phi {

// Nothing if the registrations of what is planned can be edited.
std::optional<Problem> WhyNotInPlace(const OperatorPlan& plan,
                                     bool moves_infer_meta, SourceTree* tree);

// Removes the registrations of the planned kernels and the planned InferShapes,
// with the code that only they used, and attaches the bridge.
void EditOriginals(const Program& program, const std::list<OperatorPlan>& plans,
                   const std::string& port_namespace, const PhiFolder& folder,
                   SourceTree* tree, TreeTexts* texts, Report* report);

}  // namespace fluid2phi
