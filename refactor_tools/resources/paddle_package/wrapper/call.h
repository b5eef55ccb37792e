// One call of an operator or of its gradient, with fluid's conventions.
#pragma once

#include <list>
#include <map>
#include <string>
#include <vector>

#include "wrapper/operator.h"
#include "wrapper/registry.h"

namespace wrapper {

// What the Python function knows of its call, and Paddle does not pass on.
struct Usage {
  enum class Mode { kWithoutGradient, kEager, kStatic };
  struct Tensor {
    bool wants_gradient = false;
    phi::DataType dtype = phi::DataType::UNDEFINED;
    std::vector<int64_t> dims;
  };

  // `numbers` is what _describe() of _call.py makes.
  Usage(const Operator& op, const std::vector<int64_t>& numbers);

  // No entry for an absent input, where Paddle is given a placeholder.
  std::map<std::string, std::vector<Tensor>> inputs;
  std::map<std::string, bool> wants_output;
  Mode mode = Mode::kWithoutGradient;
};

class Call {
 public:
  // `attributes` are the operator's, and then the numbers of its Usage.
  Call(const Operator& op, const Step& step,
       const std::vector<paddle::any>& attributes);

  const Usage& usage() const { return usage_; }
  // To be filled with what the step reads, and read for what it wrote. An
  // output that nobody wants is null.
  std::vector<phi::DenseTensor*>& Slot(Argument::Kind kind,
                                       const std::string& name) {
    return slots_[{kind, name}];
  }
  // A copy that shares the memory, and lives as long as the call.
  phi::DenseTensor* Keep(const phi::DenseTensor& tensor) {
    return &tensors_.emplace_back(tensor);
  }

  bool HasStartOnDemand() const;
  void ShareOnDemand() { shares_on_demand_ = true; }

  // Runs the InferMeta as when a program is built.
  void Describe();
  // Runs the checks, the InferMeta and the kernel, on `place` if there is a
  // kernel for it and else on the CPU.
  void Run(const phi::Place& place);

 private:
  void AddOutputs();
  void CheckAttributes() const;
  void CheckInputs(const phi::Place& place);
  bool IsSame(const Start& start) const;
  phi::DenseTensor* Sole(const Argument& argument);
  void ShareWithInputs();
  void CopyFromInputs();
  void InferMeta(bool is_runtime);
  phi::DataType KernelDataType();
  const Kernel& SelectKernel(const std::string& name, phi::Place* place);
  void RunForRows(const RowsKernel& chosen, phi::Place place, Values values);
  void MoveInputs(const Kernel& kernel, const phi::Place& place);
  const paddle::any& AttributeNamed(const std::string& name) const;
  paddle::any ScalarOrIntArray(const Argument& argument, bool is_runtime);
  Values Bind(const Arguments& arguments, bool is_runtime);

  const Operator& op_;
  const Step& step_;
  const std::vector<paddle::any>& attributes_;
  Usage usage_;
  bool shares_on_demand_ = false;
  std::map<std::pair<Argument::Kind, std::string>,
           std::vector<phi::DenseTensor*>>
      slots_;
  std::list<phi::DenseTensor> tensors_;
  std::list<phi::MetaTensor> metas_;
};

}  // namespace wrapper
