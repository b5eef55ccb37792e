// What hosted_interface.h lacks for the libraries of the emulated GPU.
#pragma once

#include "wrapper/hosted_interface.h"

namespace hosted {

class EmulatedGpu {
 public:
  virtual ~EmulatedGpu() = default;
  // Filled with zeros. The host cannot touch it.
  virtual Memory Allocate(size_t size) = 0;
  virtual void Copy(void* to, const void* from, size_t size) = 0;
  // Describes what ended a kernel, and makes the GPU usable again. Empty if
  // nothing did.
  virtual std::string TakeFault() = 0;
};

// One call of a phi kernel.
struct KernelCall {
  struct Argument {
    enum class Kind { kInput, kAttribute, kScalar, kIntArray, kOutput };
    Kind kind = Kind::kInput;
    // Indices of KernelCall::tensors, or kNone.
    std::vector<int> tensors;
    Value value;
    bool is_from_tensor = false;
  };
  std::string name;
  int dtype = 0;
  std::vector<Argument> arguments;
  std::vector<Tensor> tensors;
};

class EmulatedPort {
 public:
  virtual ~EmulatedPort() = default;
  // The data types of its CUDA kernels of that name.
  virtual std::set<int> Kernels(const std::string& name) const = 0;
  // Fills in the outputs.
  virtual void Run(KernelCall* call) const = 0;
};

// The types of StartEmulatedGpu and StartEmulatedPort.
using StartGpu = EmulatedGpu*();
using StartPort = const EmulatedPort*(Host* host);

}  // namespace hosted
