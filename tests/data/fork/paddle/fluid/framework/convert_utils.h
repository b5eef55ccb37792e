#pragma once
#include "paddle/fluid/framework/framework.pb.h"
#include "paddle/phi/core/type_numbers.h"

namespace paddle {
namespace framework {
using phi::TransToPhiDataType;

inline std::string DataTypeToString(proto::VarType::Type) { return "a type of fluid"; }
inline proto::VarType::Type TransToProtoVarType(const phi::DataType& type) {
  return static_cast<proto::VarType::Type>(phi::TransToProtoVarType(type));
}
}  // namespace framework
}  // namespace paddle
