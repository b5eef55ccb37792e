// What is ported of each operator, as code that is not yet laid out in files.
#pragma once

#include <list>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "port/plan/helper_collector.h"
#include "port/plan/signature.h"

namespace fluid2phi {

// A kernel function or an InferMeta.
struct PortedFunction {
  const UnitFacts* unit = nullptr;
  // Where its original stands.
  Span origin;
  std::string comment;
  // From the opening parenthesis of the parameters to the closing brace.
  Rendering code;
  Carried carried;
};

struct KernelPlan {
  const KernelFacts* facts = nullptr;
  const UnitFacts* unit = nullptr;
  // Empty if refused.
  std::optional<PortedFunction> function;
  // The text for both backends, if they have one body in a header.
  std::string shared_text;
  // For each of the plan's sparse variants, as `function` has its code.
  std::vector<std::string> sparse_texts;
  // The kernel's own name for each parameter.
  std::map<Argument, std::string> names;
  // Why the operator's signature does not serve it.
  std::vector<Problem> obstacles;
  // Whether the function calls the carried class, in place of having its body.
  bool calls_class = false;
};

struct InferMetaPlan {
  PortedFunction function;
  std::vector<Parameter> parameters;
  bool takes_config = false;
  // If InferShape read the LoD: the body of the function with which the kernels
  // start. It takes `parameters` as a kernel does.
  std::string shapes_from_lod;
  // Whether it accepts at build time what InferShape rejected.
  bool drops_checks = false;
};

// What a package runs before an operator's InferMeta: the OpMaker's checks and
// computed defaults, and the checks of GetExpectedKernelType.
struct ChecksPlan {
  // Its text is whole definitions.
  PortedFunction function;
  // With @NAMESPACE@ for the port's.
  std::string registration;
  // What each function that checks the inputs takes.
  std::vector<std::vector<Parameter>> input_checks;
  std::set<std::string> computed_defaults;
};

// An output of a package's function that starts from an input's values.
struct OutputStart {
  enum class Sharing {
    // It gets a copy, if it has the input's type and size.
    kCopy,
    // It gets a copy; if the operator rejects that, it is treated as kSame.
    kSameOnDemand,
    // The kernel gets one copy of the input as both input and output.
    kSame,
  };
  // No name if it is declared to start from zeros.
  Argument input;
  Sharing sharing = Sharing::kCopy;
};

// What a package holds of an operator's original.
struct HostingPlan {
  // The kernels that could be hosted, and what keeps the others from it.
  Backends possible;
  std::string obstacle;
  // Whether its OpMaker and its grad maker could.
  bool can_host_maker = false;

  Backends backends;
  // Those for whose runs its makers are needed.
  Backends maker_for;
  // The number of its library, and the units that it needs there.
  size_t library = 0;
  std::vector<const UnitFacts*> units;

  bool is_hosted() const { return !maker_for.empty() || !backends.empty(); }
  bool is_needed_on_cpu() const {
    return backends.count(Backend::kCpu) + maker_for.count(Backend::kCpu) > 0;
  }
};

struct OperatorPlan {
  std::string name;
  Span where;
  // Null if only kernels are registered under this name.
  const OperatorFacts* facts = nullptr;
  const UnitFacts* unit = nullptr;
  const OperatorPlan* forward = nullptr;
  std::string backward;
  // Others are planned only as far as their gradients need.
  bool selected = true;

  Signature signature;
  std::vector<SparseVariant> sparse_variants;
  bool shares_infer_shape = false;
  std::string kernel_name;
  std::map<Backend, KernelPlan> kernels;
  std::optional<InferMetaPlan> infer_meta;
  // Whether the InferMeta is ported without any kernel.
  bool infer_meta_alone = false;
  // These three are only planned for a package.
  HostingPlan hosting;
  std::optional<ChecksPlan> package_checks;
  std::map<Argument, OutputStart> output_starts;
  // The port's source files that it needs, once they are laid out.
  std::set<std::string> compiled;
  std::vector<Problem> problems;
  std::vector<Problem> notes;

  bool HasPortedKernel() const;
  bool IsInPackage() const {
    return HasPortedKernel() || !hosting.backends.empty();
  }
  // Whether a package holds a CUDA kernel, and none for the CPU that works.
  bool IsCudaOnly() const;
  // A gradient operator has none.
  bool HasOpMaker() const { return !facts->maker.file.empty(); }
};

// Plans all operators of the files that were asked for; or those in `only`,
// with their gradients. With `kernels_alone`, none gets an InferMeta.
std::list<OperatorPlan> PlanOperators(const Program& program,
                                      const std::vector<std::string>& only,
                                      HelperCollector* collector,
                                      bool kernels_alone = false);

// Refuses a CPU kernel that only throws, unless a CUDA kernel is ported beside
// it. Returns whether it did.
bool RefuseLoneStub(OperatorPlan* plan);

// Lists only the outputs that have one type which an InferMeta can name.
using OutputTypes = std::map<Argument, SlotType>;
OutputTypes TypesOfOutputs(const Program& program, const OperatorPlan& plan);

// These two add to the plan's problems and leave the function out if they fail.
void PlanKernel(const Program& program, bool class_is_shared,
                HelperCollector* collector, KernelPlan* kernel,
                OperatorPlan* plan);
void PlanInferMeta(const Program& program, const OutputTypes& output_types,
                   HelperCollector* collector, OperatorPlan* plan);
// Carries the function's helpers. False, with the problems in `plan`, if
// refused.
bool Complete(HelperCollector* collector, PortedFunction* function,
              OperatorPlan* plan);

}  // namespace fluid2phi
