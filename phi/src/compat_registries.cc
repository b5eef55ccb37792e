#include "paddle/phi/core/compat/op_utils.h"
#include "paddle/phi/core/infermeta_utils.h"

namespace phi {

bool MetaFnFactory::Insert(const std::string& kernel_name,
                           fluid2phi::internal::BoxedInferMeta function) {
  const bool added =
      functions_.emplace(kernel_name, std::move(function)).second;
  PADDLE_ENFORCE(added, errors::AlreadyExists("%s has two InferMeta functions.",
                                              kernel_name));
  return true;
}

const fluid2phi::internal::BoxedInferMeta& MetaFnFactory::Get(
    const std::string& kernel_name) const {
  const auto found = functions_.find(kernel_name);
  PADDLE_ENFORCE(
      found != functions_.end(),
      errors::NotFound("%s has no InferMeta function.", kernel_name));
  return found->second;
}

bool OpUtilsMap::InsertArgumentMappingFn(const std::string& op_type,
                                         ArgumentMappingFn mapping) {
  const bool added = mappings_.emplace(op_type, std::move(mapping)).second;
  PADDLE_ENFORCE(
      added, errors::AlreadyExists("%s has two argument mappings.", op_type));
  return true;
}

const ArgumentMappingFn* OpUtilsMap::GetArgumentMappingFn(
    const std::string& op_type) const {
  const auto found = mappings_.find(op_type);
  return found == mappings_.end() ? nullptr : &found->second;
}

}  // namespace phi
