#pragma once

#include "paddle/common/enforce.h"
#include "paddle/phi/common/data_type.h"

namespace phi {

// Calls visitor.apply<T>() with the element type that `dtype` names. uint64 is
// left out, as in fluid, whose visitors do not compile for it.
template <typename Visitor>
void VisitDataType(DataType dtype, Visitor visitor) {
#define FLUID2PHI_VISIT(T, enumerator, ...)                           \
  if constexpr (DataType::enumerator != DataType::UINT64) {           \
    if (dtype == DataType::enumerator) {                              \
      visitor.template apply<std::conditional_t<true, T, Visitor>>(); \
      return;                                                         \
    }                                                                 \
  }
  FLUID2PHI_FOR_EACH_ELEMENT_TYPE(FLUID2PHI_VISIT)
#undef FLUID2PHI_VISIT
  PADDLE_THROW(errors::Unimplemented("Cannot visit data type %s.", dtype));
}

// The same, for the two types of index.
template <typename Visitor>
void VisitDataTypeTiny(DataType dtype, Visitor visitor) {
  if (dtype == DataType::INT32) return visitor.template apply<int>();
  if (dtype == DataType::INT64) return visitor.template apply<int64_t>();
  PADDLE_THROW(
      errors::Unimplemented("Expected int32 or int64, but got %s.", dtype));
}

bool IsComplexType(const DataType& dtype);
DataType ToComplexType(const DataType& dtype);
DataType ToRealType(const DataType& dtype);

// Between phi's types and the numbers that fluid stores in attributes.
DataType TransToPhiDataType(const int& fluid_number);
int TransToProtoVarType(const DataType& dtype);

}  // namespace phi
