// The declarations, the registration and the argument mapping of an operator.
#pragma once

#include <string>

#include "port/emit/cpp_file.h"
#include "port/plan/operator_plan.h"

namespace fluid2phi {

std::string InferMetaName(const OperatorPlan& plan);
std::string SparseKernelName(const OperatorPlan& plan,
                             const SparseVariant& variant);
std::string ShapesFromLodName(const OperatorPlan& plan);
// Up to its body. Adds what that needs to the includes of `file`.
std::string ShapesFromLodHead(const OperatorPlan& plan, CppFile* file);
// The statements of a mapping that choose the kernel.
std::string KernelMapping(const OperatorPlan& plan);
// In the port's folder; the first without ".h" or ".cc".
std::string InferMetaStem(const OperatorPlan& plan);
std::string MappingPath(const OperatorPlan& plan);
// The statement of a mapping that returns these arguments.
std::string KernelSignature(const std::string& op,
                            const std::vector<Parameter>& parameters);

// These fill in `file`, which comes with its licence header.
CppFile DeclareKernel(const OperatorPlan& plan, CppFile file);
CppFile DeclareInferMeta(const OperatorPlan& plan,
                         const InferMetaPlan& infer_meta, CppFile file);
CppFile MapArguments(const OperatorPlan& plan,
                     const std::string& port_namespace, CppFile file);

std::string RegisterKernel(const OperatorPlan& plan, Backend backend,
                           const std::string& port_namespace);

}  // namespace fluid2phi
