// How an InferMeta tells the element type of an output.
#pragma once

#include "port/plan/function_porter.h"
#include "port/plan/operator_plan.h"

namespace fluid2phi {

// "phi::DataType::INT32" for "int32".
std::string DataTypeConstant(const std::string& name);

// The constant for the case that none of its sources is there. It may be empty.
std::string FallbackOf(const SlotType& type, const OperatorPlan& plan);
// The arguments that it reads for that. The first that is there counts.
std::vector<Argument> SourcesOf(const SlotType& type, const OperatorPlan& plan);
// The input that it reads too, since a complex one makes the output complex.
// It has no name if there is none.
Argument PromoterOf(const SlotType& type, const OperatorPlan& plan);
// `porter` must have those arguments.
std::string TypeExpression(const SlotType& type, const FunctionPorter& porter,
                           const OperatorPlan& plan, Rendering* code);

}  // namespace fluid2phi
