#pragma once

#include <map>
#include <string>
#include <tuple>
#include <typeindex>
#include <unordered_map>
#include <vector>

#include "paddle/common/layout.h"
#include "paddle/phi/common/backend.h"
#include "paddle/phi/core/attribute.h"
#include "paddle/phi/core/utils/data_type.h"

namespace phi {

class KernelContext;
using KernelFn = void (*)(KernelContext*);

class KernelKey {
 public:
  KernelKey() = default;
  KernelKey(Backend backend, DataLayout layout, DataType dtype)
      : backend_(backend), layout_(layout), dtype_(dtype) {}
  KernelKey(const Place& place, DataLayout layout, DataType dtype)
      : KernelKey(TransToPhiBackend(place), layout, dtype) {}
  // With the number that fluid has for a type.
  KernelKey(const int& dtype, const Place& place)
      : KernelKey(place, DataLayout::ALL_LAYOUT, TransToPhiDataType(dtype)) {}

  Backend backend() const { return backend_; }
  DataLayout layout() const { return layout_; }
  DataType dtype() const { return dtype_; }
  void set_backend(Backend backend) { backend_ = backend; }
  void set_layout(DataLayout layout) { layout_ = layout; }
  void set_dtype(DataType dtype) { dtype_ = dtype; }

  bool operator<(const KernelKey& other) const {
    return Fields() < other.Fields();
  }
  bool operator==(const KernelKey& other) const {
    return Fields() == other.Fields();
  }

 private:
  std::tuple<Backend, DataLayout, DataType> Fields() const {
    return {backend_, layout_, dtype_};
  }

  Backend backend_ = Backend::UNDEFINED;
  DataLayout layout_ = DataLayout::UNDEFINED;
  DataType dtype_ = DataType::UNDEFINED;
};

struct TensorArgDef {
  TensorArgDef& SetBackend(Backend value) {
    backend = value;
    return *this;
  }
  TensorArgDef& SetDataType(DataType value) {
    dtype = value;
    return *this;
  }

  Backend backend;
  DataLayout layout;
  DataType dtype;
  // The parameter's C++ type.
  std::type_index type_index;
};

struct AttributeArgDef {
  AttributeType type_index;
};

class KernelArgsDef {
 public:
  std::vector<TensorArgDef>& input_defs() { return inputs_; }
  std::vector<AttributeArgDef>& attribute_defs() { return attributes_; }
  std::vector<TensorArgDef>& output_defs() { return outputs_; }
  const std::vector<TensorArgDef>& input_defs() const { return inputs_; }
  const std::vector<AttributeArgDef>& attribute_defs() const {
    return attributes_;
  }
  const std::vector<TensorArgDef>& output_defs() const { return outputs_; }

 private:
  std::vector<TensorArgDef> inputs_;
  std::vector<AttributeArgDef> attributes_;
  std::vector<TensorArgDef> outputs_;
};

class Kernel {
 public:
  Kernel() = default;
  Kernel(KernelFn boxed, void* function) : boxed_(boxed), function_(function) {}

  bool IsValid() const { return boxed_ != nullptr; }
  void operator()(KernelContext* context) const { boxed_(context); }
  // The kernel function itself, for a caller that knows its type.
  template <typename Function>
  Function GetVariadicKernelFn() const {
    return reinterpret_cast<Function>(function_);
  }

  const KernelArgsDef& args_def() const { return args_def_; }
  KernelArgsDef* mutable_args_def() { return &args_def_; }
  TensorArgDef& InputAt(size_t index) {
    return args_def_.input_defs().at(index);
  }
  TensorArgDef& OutputAt(size_t index) {
    return args_def_.output_defs().at(index);
  }
  const TensorArgDef& InputAt(size_t index) const {
    return args_def_.input_defs().at(index);
  }
  const TensorArgDef& OutputAt(size_t index) const {
    return args_def_.output_defs().at(index);
  }

 private:
  KernelFn boxed_ = nullptr;
  void* function_ = nullptr;
  KernelArgsDef args_def_;
};

using KernelKeyMap = std::map<KernelKey, Kernel>;
using KernelNameMap = std::unordered_map<std::string, KernelKeyMap>;

struct KernelResult {
  const Kernel& kernel;
};

// Filled while libraries load; read-only, and so thread-safe, afterwards.
class KernelFactory {
 public:
  static KernelFactory& Instance();

  KernelNameMap& kernels() { return kernels_; }
  KernelKeyMap SelectKernelMap(const std::string& name) const;

  // A kernel for ALL_LAYOUT serves any layout. Invalid if there is none.
  const Kernel& SelectKernel(const std::string& name,
                             const KernelKey& key) const;
  KernelResult SelectKernelOrThrowError(const std::string& name,
                                        const KernelKey& key) const;
  bool HasKernel(const std::string& name, const KernelKey& key) const {
    return SelectKernel(name, key).IsValid();
  }

 private:
  KernelNameMap kernels_;
};

std::ostream& operator<<(std::ostream& out, const KernelKey& key);

}  // namespace phi
