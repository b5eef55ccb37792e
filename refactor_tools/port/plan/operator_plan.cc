#include "port/plan/operator_plan.h"

#include <set>

#include "base/quoting.h"
#include "llvm/ADT/SetOperations.h"

namespace fluid2phi {
namespace {

std::vector<const PortedFunction*> KernelFunctions(const OperatorPlan& plan) {
  std::vector<const PortedFunction*> functions;
  for (const auto& [backend, kernel] : plan.kernels) {
    if (kernel.function) functions.push_back(&*kernel.function);
  }
  return functions;
}

bool AnyDefines(const Chunks& chunks, const std::string& name) {
  return llvm::any_of(chunks, [&name](const Chunk* chunk) {
    return llvm::any_of(chunk->defines, [&name](const Entity& entity) {
      return entity.is_declaration() && entity.word() == name;
    });
  });
}

class Planner {
 public:
  Planner(const Program& program, HelperCollector* collector,
          bool kernels_alone)
      : program_(program),
        collector_(collector),
        kernels_alone_(kernels_alone) {}

  std::list<OperatorPlan> Run(const std::vector<std::string>& only) {
    for (const UnitFacts& unit : program_.units()) {
      if (program_.WasAskedFor(unit)) Collect(unit);
    }
    for (OperatorPlan& plan : plans_) LinkGradients(&plan);
    for (OperatorPlan& plan : plans_) {
      plan.selected = only.empty();
      for (const OperatorPlan* each = &plan; each != nullptr;
           each = each->forward) {
        plan.selected |= llvm::is_contained(only, each->name);
      }
      Derive(&plan);
      if (plan.selected) Port(&plan);
    }
    NameKernels();
    return std::move(plans_);
  }

 private:
  OperatorPlan& PlanNamed(const std::string& name, const Span& where) {
    OperatorPlan*& plan = by_name_[name];
    if (plan == nullptr) plan = &plans_.emplace_back(OperatorPlan{name, where});
    return *plan;
  }

  void Collect(const UnitFacts& unit) {
    for (const OperatorFacts& op : unit.operators) {
      OperatorPlan& plan = PlanNamed(op.name, op.where);
      if (plan.facts == nullptr) {
        plan.facts = &op;
        plan.unit = &unit;
        plan.where = op.where;
        ++users_of_infer_shape_[op.infer_shape];
      } else if (plan.where != op.where) {
        plan.problems.push_back(
            {op.where, Diag::kDuplicateOperator,
             op.name + " is also registered in " + plan.where.file});
      }
    }
    for (const KernelFacts& kernel : unit.kernels) {
      OperatorPlan& plan = PlanNamed(kernel.op, kernel.where);
      if (!plan.kernels.try_emplace(kernel.backend, KernelPlan{&kernel, &unit})
               .second) {
        plan.problems.push_back({kernel.where, Diag::kDuplicateOperator,
                                 kernel.op + " registers its " +
                                     NameOf(kernel.backend) +
                                     " kernels twice"});
      }
      users_of_compute_[kernel.compute].insert(kernel.op);
    }
  }

  void LinkGradients(OperatorPlan* plan) {
    if (plan->facts == nullptr) return;
    for (const GradientFacts& gradient : plan->facts->gradients) {
      const auto found = by_name_.find(gradient.type);
      if (found == by_name_.end()) continue;
      OperatorPlan& backward = *found->second;
      // A gradient that is an ordinary operator, as scale's is, stands on its
      // own.
      if (backward.facts == nullptr || !backward.facts->maker.file.empty() ||
          backward.forward != nullptr)
        continue;
      bool is_ancestor = false;
      for (const OperatorPlan* each = plan; each != nullptr;
           each = each->forward)
        is_ancestor |= each == &backward;
      if (is_ancestor) continue;
      backward.forward = plan;
      plan->backward = backward.name;
    }
  }

  void Derive(OperatorPlan* plan) {
    if (!derived_.insert(plan).second) return;
    if (plan->facts == nullptr) {
      plan->problems.push_back(
          {plan->where, Diag::kNoOperator,
           "none of the given files that parse has REGISTER_OPERATOR(" +
               plan->name + ")"});
      return;
    }
    Forward forward;
    if (plan->forward != nullptr) {
      Derive(by_name_.at(plan->forward->name));
      forward = {plan->forward->facts, &plan->forward->signature,
                 &plan->forward->facts->gradients.front()};
    }
    const Span& infer_shape = plan->facts->infer_shape;
    plan->shares_infer_shape = users_of_infer_shape_.at(infer_shape) > 2;
    std::vector<Needs> bodies;
    if (const ContextFunction* function = program_.FunctionAt(infer_shape))
      bodies.push_back(NeedsOf(program_, infer_shape.file, *function));
    for (const auto& kernel : plan->kernels)
      bodies.push_back(NeedsOf(program_, *kernel.second.facts));
    const auto with_arrays = llvm::find_if(bodies, [](const Needs& each) {
      return !each.tensor_arrays.file.empty();
    });
    if (with_arrays != bodies.end())
      plan->notes.push_back({with_arrays->tensor_arrays, Diag::kTensorArray,
                             "the code for tensor arrays is not ported; a run "
                             "on them stays with the fluid kernel"});
    llvm::append_range(plan->problems, plan->facts->problems);
    llvm::append_range(plan->notes, plan->facts->notes);
    llvm::append_range(plan->notes, plan->facts->checks.notes);
    LeaveOutRowsOfGpuAlone(plan, &bodies);
    LeaveOutOthersInputs(*plan, &bodies);
    std::vector<Problem> problems;
    plan->signature = DeriveSignature(*plan->facts, forward, bodies, &problems);
    if (!problems.empty() && plan->kernels.size() > 1) {
      // What only the CUDA kernel asks for must not cost the CPU's its port.
      bodies.pop_back();
      plan->kernels.at(Backend::kGpu).obstacles = std::exchange(problems, {});
      plan->signature =
          DeriveSignature(*plan->facts, forward, bodies, &problems);
    }
    NoteValueTensors(plan);
    plan->sparse_variants =
        SplitOffSparse(*plan->facts, &plan->signature, &problems);
    if (plan->kernels.empty()) {
      plan->problems = {{plan->where, Diag::kNoKernel,
                         "none of the given files that parse registers a CPU "
                         "or CUDA kernel for it"}};
    } else if (plan->problems.empty()) {
      plan->problems = problems;
    }
  }

  static void NoteValueTensors(OperatorPlan* plan) {
    for (const Parameter& parameter : plan->signature.parameters) {
      if (parameter.choice == nullptr) continue;
      for (const ValueSource& source : parameter.choice->sources) {
        const bool is_whole = parameter.choice->is_array() && !source.list;
        plan->notes.push_back(
            {plan->where, Diag::kValueTensor,
             "input " + source.slot.name + " fills the " +
                 parameter.type.Cpp() + " " + parameter.name +
                 ", so phi converts its type" +
                 (is_whole ? "" : ", and demands one element of a tensor")});
      }
    }
  }

  void Port(OperatorPlan* plan) {
    if (!plan->problems.empty()) return;
    for (auto& [backend, kernel] : plan->kernels) {
      PlanKernel(program_,
                 users_of_compute_.at(kernel.facts->compute).size() > 1,
                 collector_, &kernel, plan);
    }
    if (RefuseLoneStub(plan) || !plan->HasPortedKernel() || kernels_alone_)
      return;
    PlanInferMeta(program_, TypesPreferringCpu(plan), collector_, plan);
  }

  // A helper of many operators' CUDA kernels may allow for SelectedRows where
  // this one's InferShape and CPU kernel know only dense tensors.
  static void LeaveOutRowsOfGpuAlone(OperatorPlan* plan,
                                     std::vector<Needs>* bodies) {
    if (plan->kernels.size() < 2 ||
        plan->kernels.at(Backend::kCpu).facts->only_throws ||
        llvm::any_of(llvm::drop_end(*bodies), [](const Needs& body) {
          return llvm::any_of(body.arguments, [](const auto& each) {
            return each.second.as_rows;
          });
        }))
      return;
    for (auto& [slot, need] : bodies->back().arguments) {
      if (!need.as_rows || !need.as_dense) continue;
      need.as_rows = false;
      plan->notes.push_back(
          {need.where, Diag::kVariableType,
           StrCat("only the CUDA kernel allows for SelectedRows in ", slot.name,
                  "; the port takes a dense tensor")});
    }
  }

  // One CUDA kernel may serve operators of one input and of two. For the first
  // kind the second input is absent, and no parameter.
  void LeaveOutOthersInputs(const OperatorPlan& plan,
                            std::vector<Needs>* bodies) const {
    if (plan.kernels.size() < 2 || plan.facts->maker.file.empty() ||
        users_of_compute_.at(plan.kernels.at(Backend::kGpu).facts->compute)
                .size() < 2)
      return;
    for (auto& [slot, need] : bodies->back().arguments) {
      if (slot.kind == Argument::Kind::kInput) need.named = false;
    }
  }

  // Refuses the CUDA kernel if that gives the CPU's an InferMeta.
  OutputTypes TypesPreferringCpu(OperatorPlan* plan) const {
    const size_t outputs =
        plan->signature.OfKind(Argument::Kind::kOutput).size();
    OutputTypes of_both = TypesOfOutputs(program_, *plan);
    if (of_both.size() == outputs || plan->kernels.size() < 2 ||
        !plan->kernels.at(Backend::kCpu).function ||
        plan->kernels.at(Backend::kCpu).facts->only_throws)
      return of_both;
    KernelPlan& gpu = plan->kernels.at(Backend::kGpu);
    std::optional<PortedFunction> function = std::exchange(gpu.function, {});
    OutputTypes of_cpu = TypesOfOutputs(program_, *plan);
    if (of_cpu.size() < outputs) {
      gpu.function = std::move(function);
      return of_both;
    }
    plan->problems.push_back(
        {gpu.facts->where, Diag::kOutputDtype,
         "the CUDA kernel does not show the output types that the CPU kernel "
         "has"});
    return of_cpu;
  }

  // A kernel's function cannot have the name of anything that it sees. That is
  // what it carries, and what other kernels carry from the same headers, or
  // from those that they include.
  void NameKernels() {
    std::map<std::string, Chunks> by_header;
    for (const OperatorPlan& plan : plans_) {
      for (const PortedFunction* function : KernelFunctions(plan)) {
        for (const Chunk* chunk : function->carried.visible) {
          if (chunk->span.file != function->unit->source)
            by_header[chunk->span.file].insert(chunk);
        }
      }
    }
    for (OperatorPlan& plan : plans_) {
      Chunks seen;
      for (const PortedFunction* function : KernelFunctions(plan))
        llvm::set_union(seen, function->carried.visible);
      std::set<std::string> files;
      for (const Chunk* chunk : seen) files.insert(chunk->span.file);
      for (const std::string& file : std::set(files)) {
        if (by_header.count(file) == 0) continue;
        for (const std::string_view included : program_.files().Reach(file))
          files.emplace(included);
      }
      for (const std::string& file : files)
        llvm::set_union(seen, by_header[file]);
      const std::string stem = CamelCase(plan.name);
      plan.kernel_name =
          stem + (AnyDefines(seen, stem + "Kernel") ? "PhiKernel" : "Kernel");
    }
  }

  const Program& program_;
  HelperCollector* collector_;
  bool kernels_alone_;
  std::list<OperatorPlan> plans_;
  std::map<std::string, OperatorPlan*> by_name_;
  std::map<Span, std::set<std::string>> users_of_compute_;
  std::map<Span, int> users_of_infer_shape_;
  std::set<const OperatorPlan*> derived_;
};

}  // namespace

bool OperatorPlan::HasPortedKernel() const {
  return llvm::any_of(kernels, [](const auto& entry) {
    return entry.second.function.has_value();
  });
}

bool OperatorPlan::IsCudaOnly() const {
  const auto works = [this](Backend backend) {
    const auto kernel = kernels.find(backend);
    return kernel != kernels.end() && !kernel->second.facts->only_throws &&
           (kernel->second.function || hosting.backends.count(backend) > 0);
  };
  return works(Backend::kGpu) && !works(Backend::kCpu);
}

bool RefuseLoneStub(OperatorPlan* plan) {
  const auto cpu = plan->kernels.find(Backend::kCpu);
  const auto gpu = plan->kernels.find(Backend::kGpu);
  if (cpu == plan->kernels.end() || !cpu->second.function ||
      !cpu->second.facts->only_throws ||
      (gpu != plan->kernels.end() && gpu->second.function))
    return false;
  plan->problems.push_back(
      {cpu->second.function->origin, Diag::kCpuStub,
       gpu != plan->kernels.end()
           ? "its CPU kernel only throws, and its CUDA kernel is refused"
           : "its CPU kernel only throws, and none of the given files that "
             "parse registers a CUDA kernel for it"});
  cpu->second.function.reset();
  return true;
}

bool Complete(HelperCollector* collector, PortedFunction* function,
              OperatorPlan* plan) {
  function->carried = collector->Carry(*function->unit, function->code,
                                       function->origin, plan->name);
  llvm::append_range(plan->problems, function->code.problems);
  llvm::append_range(plan->problems, function->carried.problems);
  return function->code.problems.empty() && function->carried.problems.empty();
}

std::list<OperatorPlan> PlanOperators(const Program& program,
                                      const std::vector<std::string>& only,
                                      HelperCollector* collector,
                                      bool kernels_alone) {
  return Planner(program, collector, kernels_alone).Run(only);
}

}  // namespace fluid2phi
