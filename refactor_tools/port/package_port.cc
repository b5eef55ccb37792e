#include "port/package_port.h"

#include "port/port_check.h"

namespace fluid2phi {

std::vector<std::string> WithMadeOperators(const Program& program,
                                           std::vector<std::string> operators) {
  std::map<std::string, const OperatorFacts*> by_name;
  for (const UnitFacts& unit : program.units()) {
    for (const OperatorFacts& op : unit.operators) by_name[op.name] = &op;
  }
  for (size_t next = 0; next < operators.size(); ++next) {
    const auto op = by_name.find(operators[next]);
    if (op == by_name.end()) continue;
    for (const std::string& made : op->second->made_types) {
      if (!llvm::is_contained(operators, made)) operators.push_back(made);
    }
  }
  return operators;
}

Package PlanPackagePort(const Program& program, const SourceTree& tree,
                        HostMode mode, const std::string& port_namespace,
                        HelperCollector* collector, Parser* parser,
                        std::list<OperatorPlan>* plans, Files* files) {
  if (mode != HostMode::kNever)
    FindWhatCanBeHosted(program, !tree.settings().libraries.empty(), plans);
  RefuseWhatPaddleLacks(plans);
  PlanForPackage(program, tree.options().in_place_pairs, collector, plans);
  RefuseWhatPaddleLacks(plans);
  // What does not compile can take a gradient or a kernel with it.
  do {
    *files =
        EmitWhatCompiles(program, port_namespace, collector, parser, plans);
  } while (RefuseWhatPaddleLacks(plans));
  return PlanPackage(program, mode, plans);
}

}  // namespace fluid2phi
