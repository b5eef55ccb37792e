#pragma once

#include <string>
#include <unordered_map>

#include "paddle/fluid/framework/op_desc.h"

namespace paddle::framework {

// Which outputs may share memory with which inputs.
class InplaceOpInference {
 public:
  virtual ~InplaceOpInference() = default;
  virtual std::unordered_map<std::string, std::string> operator()(
      bool use_cuda) const {
    return (*this)(OpDesc(), use_cuda);
  }
  // The form of 1.6 and 1.7.
  virtual std::unordered_map<std::string, std::string> operator()(
      const OpDesc& /*op*/, bool /*use_cuda*/) const {
    return {};
  }
};

// Sharing memory only saves some, so this runtime need not know the one pair.
class SingleOpInplaceInToOut : public InplaceOpInference {};

}  // namespace paddle::framework

#define FLUID2PHI_INPLACE_INFERER(Class, on_cpu, ...)                  \
  class Class final : public ::paddle::framework::InplaceOpInference { \
   public:                                                             \
    std::unordered_map<std::string, std::string> operator()(           \
        bool use_cuda) const final {                                   \
      if (!use_cuda && !(on_cpu)) return {};                           \
      return {__VA_ARGS__};                                            \
    }                                                                  \
  }
#define DECLARE_INPLACE_OP_INFERER(Class, ...) \
  FLUID2PHI_INPLACE_INFERER(Class, true, __VA_ARGS__)
#define DECLARE_CUDA_ONLY_INPLACE_OP_INFERER(Class, ...) \
  FLUID2PHI_INPLACE_INFERER(Class, false, __VA_ARGS__)
