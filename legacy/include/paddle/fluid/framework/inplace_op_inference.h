#pragma once

#include <string>
#include <unordered_map>

namespace paddle::framework {

// Which outputs may share memory with which inputs.
class InplaceOpInference {
 public:
  virtual ~InplaceOpInference() = default;
  virtual std::unordered_map<std::string, std::string> operator()(
      bool use_cuda) const = 0;
};

}  // namespace paddle::framework

#define DECLARE_INPLACE_OP_INFERER(Class, ...)                         \
  class Class final : public ::paddle::framework::InplaceOpInference { \
   public:                                                             \
    std::unordered_map<std::string, std::string> operator()(           \
        bool) const final {                                            \
      return {__VA_ARGS__};                                            \
    }                                                                  \
  }
