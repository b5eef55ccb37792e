#pragma once

#include <functional>
#include <string>
#include <unordered_map>

#include "paddle/phi/core/compat/arg_map_context.h"
#include "paddle/phi/core/infermeta_utils.h"

namespace phi {

using ArgumentMappingFn =
    std::function<KernelSignature(const ArgumentMappingContext&)>;

class OpUtilsMap {
 public:
  static OpUtilsMap& Instance();

  bool InsertArgumentMappingFn(const std::string& op_type,
                               ArgumentMappingFn mapping);
  // Null if the operator has none.
  const ArgumentMappingFn* GetArgumentMappingFn(
      const std::string& op_type) const;

 private:
  std::unordered_map<std::string, ArgumentMappingFn> mappings_;
};

}  // namespace phi

#define PD_REGISTER_ARG_MAPPING_FN(op_type, mapping) \
  extern const bool f2p_mapping_##op_type;           \
  const bool f2p_mapping_##op_type =                 \
      ::phi::OpUtilsMap::Instance().InsertArgumentMappingFn(#op_type, mapping)

#define PD_DECLARE_ARG_MAPPING_FN(op_type) \
  FLUID2PHI_KEEP_ALIVE(f2p_mapping_##op_type)
