#pragma once

#include <any>
#include <cstddef>
#include <string>
#include <utility>
#include <vector>

namespace phi {

// Which kernel serves an operator, and which of the operator's slots and
// attributes fill its parameters. An attribute parameter may name an input
// slot: the value then comes from that tensor.
struct KernelSignature {
  using Names = std::vector<const char*>;

  KernelSignature() = default;
  KernelSignature(const char* kernel_name, Names inputs, Names attrs,
                  Names outputs)
      : name(kernel_name),
        input_names(std::move(inputs)),
        attr_names(std::move(attrs)),
        output_names(std::move(outputs)) {}

  const char* name = "";
  Names input_names;
  Names attr_names;
  Names output_names;
};

// What a mapping may ask about the operator that is about to run.
class ArgumentMappingContext {
 public:
  virtual ~ArgumentMappingContext() = default;

  virtual bool HasInput(const std::string& name) const = 0;
  virtual bool HasOutput(const std::string& name) const = 0;
  virtual bool HasAttr(const std::string& name) const = 0;
  virtual std::any Attr(const std::string& name) const = 0;
  virtual size_t InputSize(const std::string& name) const = 0;
  virtual size_t OutputSize(const std::string& name) const = 0;
  virtual bool IsDenseTensorInput(const std::string& name) const = 0;
  virtual bool IsSelectedRowsInput(const std::string& name) const = 0;
  virtual bool IsSelectedRowsOutput(const std::string& /*name*/) const {
    return false;
  }
  // True when the signature is wanted for InferMeta and not for the kernel.
  virtual bool IsForInferShape() const = 0;
  virtual bool IsRuntime() const = 0;
};

}  // namespace phi

namespace paddle {
using std::any;
using std::any_cast;
}  // namespace paddle
