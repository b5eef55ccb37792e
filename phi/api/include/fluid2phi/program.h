// What static mode builds.
//
//   fluid2phi::Program program;
//   paddle::Tensor x = program.Input("x", {-1, 3}, DataType::FLOAT32);
//   paddle::Tensor y;
//   {
//     const fluid2phi::ScopedOperantsMode building(&program);
//     y = x.exp() + x;  // Shape [-1, 3], and no data.
//   }
//   paddle::Tensor result = program.Run({{"x", data}}, {y})[0];
#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "paddle/phi/api/include/operants_base.h"

namespace fluid2phi {

class Program {
 public:
  Program();
  ~Program();

  // A size of -1 is left to the run.
  paddle::Tensor Input(const std::string& name,
                       const std::vector<int64_t>& shape, phi::DataType dtype);
  // An input with data is kept, and read at each run.
  paddle::Tensor Append(OpCall&& call);
  // The kernels' names, in order.
  std::vector<std::string> Operations() const;

  // Runs what `fetches` need. Nothing is recorded.
  std::vector<paddle::Tensor> Run(
      const std::map<std::string, paddle::Tensor>& feeds,
      const std::vector<paddle::Tensor>& fetches) const;

 private:
  struct Steps;
  std::unique_ptr<Steps> steps_;
};

}  // namespace fluid2phi
