#pragma once

#include <memory>

#include "paddle/phi/api/include/operants_base.h"

namespace paddle {

using operants::TensorOperantsBase;

// Sends each operation to the operants of the thread's mode.
class OperantsManager final : public TensorOperantsBase {
 public:
  // The first call sets up all three modes. There is no other initialisation.
  static OperantsManager& Instance();

  Tensor Run(::fluid2phi::OpCall&& call) override;
  void RunInPlace(::fluid2phi::OpCall&& call, Tensor* target) override;

  const std::unique_ptr<TensorOperantsBase> eager_operants;
  const std::unique_ptr<TensorOperantsBase> static_operants;
  const std::unique_ptr<TensorOperantsBase> phi_operants;

 private:
  OperantsManager();
  TensorOperantsBase& Current() const;
};

}  // namespace paddle
