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

  void InferMeta(bool is_runtime);
  // Runs the InferMeta and the kernel, on `place` if there is a kernel for it.
  // Returns where they ran.
  phi::Place Run(phi::Place place);

 private:
  void AddOutputs();
  phi::DataType KernelDataType();
  const Kernel& SelectKernel(phi::Place* place);
  void MoveInputs(const Kernel& kernel, const phi::Place& place);
  const paddle::any& AttributeNamed(const std::string& name) const;
  paddle::any ScalarOrIntArray(const Argument& argument, bool is_runtime);
  Values Bind(const std::vector<Argument>& arguments, bool is_runtime);

  const Operator& op_;
  const Step& step_;
  const std::vector<paddle::any>& attributes_;
  Usage usage_;
  std::map<std::pair<Argument::Kind, std::string>,
           std::vector<phi::DenseTensor*>>
      slots_;
  std::list<phi::DenseTensor> tensors_;
  std::list<phi::MetaTensor> metas_;
};

}  // namespace wrapper
