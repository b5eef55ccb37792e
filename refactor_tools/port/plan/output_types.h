// How an InferMeta tells the element type of an output.
#pragma once

#include "port/plan/frame.h"
#include "port/plan/operator_plan.h"

namespace fluid2phi {

// The arguments that it reads for that. The first that is there counts.
std::vector<Argument> SourcesOf(const SlotType& type, const OperatorPlan& plan);
// `frame` has those arguments.
std::string TypeExpression(const SlotType& type, const Frame& frame,
                           const OperatorPlan& plan, Rendering* code);

}  // namespace fluid2phi
