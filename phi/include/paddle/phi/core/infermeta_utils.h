// Calls an InferMeta function with boxed arguments, and finds one by name.
//
//   PD_REGISTER_INFER_META_FN(negate, my::NegateInferMeta);
#pragma once

#include <string>
#include <unordered_map>
#include <vector>

#include "fluid2phi/internal/boxed_arguments.h"
#include "paddle/phi/core/meta_tensor.h"
#include "paddle/utils/optional.h"

namespace phi {

// Refers to MetaTensors that the caller keeps alive. Null is an absent one.
class InferMetaContext
    : public ::fluid2phi::internal::BoxedArguments<MetaTensor> {
 public:
  explicit InferMetaContext(MetaConfig config = MetaConfig())
      : config_(config) {}
  const MetaConfig& GetMetaConfig() const { return config_; }
  void SetMetaConfig(MetaConfig config) { config_ = config; }

 private:
  MetaConfig config_;
};

}  // namespace phi

namespace fluid2phi::internal {

template <typename Parameter>
struct MetaParameter : AttributeParameter<Parameter> {};

template <>
struct MetaParameter<const ::phi::MetaTensor&> {
  static constexpr Role kRole = Role::kInput;
  static const ::phi::MetaTensor& Unbox(const ::phi::InferMetaContext& context,
                                        size_t index) {
    static const ::phi::MetaTensor absent;
    const ::phi::MetaTensor* tensor = context.inputs().Single(index);
    return tensor != nullptr ? *tensor : absent;
  }
};

template <>
struct MetaParameter<const std::vector<const ::phi::MetaTensor*>&> {
  static constexpr Role kRole = Role::kInput;
  static const auto& Unbox(const ::phi::InferMetaContext& context,
                           size_t index) {
    return context.inputs().List(index);
  }
};

template <>
struct MetaParameter<
    const ::paddle::optional<std::vector<const ::phi::MetaTensor*>>&> {
  static constexpr Role kRole = Role::kInput;
  static ::paddle::optional<std::vector<const ::phi::MetaTensor*>> Unbox(
      const ::phi::InferMetaContext& context, size_t index) {
    auto tensors = context.inputs().List(index);
    if (tensors.empty()) return ::paddle::none;
    return tensors;
  }
};

template <>
struct MetaParameter<::phi::MetaTensor*> {
  static constexpr Role kRole = Role::kOutput;
  static auto Unbox(const ::phi::InferMetaContext& context, size_t index) {
    return context.outputs().Single(index);
  }
};

template <>
struct MetaParameter<std::vector<::phi::MetaTensor*>> {
  static constexpr Role kRole = Role::kOutput;
  static auto Unbox(const ::phi::InferMetaContext& context, size_t index) {
    return context.outputs().List(index);
  }
};

template <>
struct MetaParameter<::phi::MetaConfig> {
  static constexpr Role kRole = Role::kConfig;
  static auto Unbox(const ::phi::InferMetaContext& context, size_t /*index*/) {
    return context.GetMetaConfig();
  }
};

// An InferMeta function, with the types in which it wants its attributes.
struct BoxedInferMeta {
  void operator()(::phi::InferMetaContext* context) const { call(context); }

  void (*call)(::phi::InferMetaContext*) = nullptr;
  std::vector<::phi::AttributeType> attribute_types;
  size_t input_count = 0;
};

template <auto kFunction, typename... Parameters>
BoxedInferMeta BoxInferMeta(void (* /*signature*/)(Parameters...)) {
  BoxedInferMeta boxed;
  boxed.call = [](::phi::InferMetaContext* context) {
    Unboxer<MetaParameter<Parameters>...>::Call(kFunction, *context);
  };
  const auto note = [&boxed](auto trait) {
    if constexpr (decltype(trait)::kRole == Role::kAttribute) {
      boxed.attribute_types.push_back(decltype(trait)::kType);
    } else if constexpr (decltype(trait)::kRole == Role::kInput) {
      ++boxed.input_count;
    }
  };
  (note(MetaParameter<Parameters>()), ...);
  return boxed;
}

}  // namespace fluid2phi::internal

namespace phi {

class MetaFnFactory {
 public:
  static MetaFnFactory& Instance();

  bool Contains(const std::string& kernel_name) const {
    return functions_.count(kernel_name) > 0;
  }
  bool Insert(const std::string& kernel_name,
              ::fluid2phi::internal::BoxedInferMeta function);
  const ::fluid2phi::internal::BoxedInferMeta& Get(
      const std::string& kernel_name) const;

 private:
  std::unordered_map<std::string, ::fluid2phi::internal::BoxedInferMeta>
      functions_;
};

}  // namespace phi

#define PD_INFER_META(...) \
  ::fluid2phi::internal::BoxInferMeta<&__VA_ARGS__>(&__VA_ARGS__)

#define PD_REGISTER_INFER_META_FN(kernel_name, function)    \
  static const bool f2p_infer_meta_##kernel_name UNUSED =   \
      ::phi::MetaFnFactory::Instance().Insert(#kernel_name, \
                                              PD_INFER_META(function))
