#include "paddle/phi/core/utils/data_type.h"

#include <ostream>

namespace phi {
namespace {

struct ElementType {
  DataType dtype;

  const char* name;
  int fluid_number;
};

#define FLUID2PHI_ROW(T, enumerator, name, fluid_number) \
  {DataType::enumerator, name, fluid_number},
constexpr ElementType kElementTypes[] = {
    FLUID2PHI_FOR_EACH_ELEMENT_TYPE(FLUID2PHI_ROW)};
#undef FLUID2PHI_ROW

const ElementType& Describe(DataType dtype) {
  constexpr int kRaw = 17;
  static constexpr ElementType kUndefined = {DataType::UNDEFINED, "undefined",
                                             kRaw};
  for (const ElementType& type : kElementTypes) {
    if (type.dtype == dtype) return type;
  }
  return kUndefined;
}

}  // namespace

size_t SizeOf(DataType dtype) {
#define FLUID2PHI_CASE(T, enumerator, ...) \
  if (dtype == DataType::enumerator) return sizeof(T);
  FLUID2PHI_FOR_EACH_ELEMENT_TYPE(FLUID2PHI_CASE)
#undef FLUID2PHI_CASE
  return 0;
}

std::string DataTypeToString(const DataType& dtype) {
  return Describe(dtype).name;
}

std::ostream& operator<<(std::ostream& out, DataType dtype) {
  return out << Describe(dtype).name;
}

bool IsComplexType(const DataType& dtype) {
  return dtype == DataType::COMPLEX64 || dtype == DataType::COMPLEX128;
}

DataType ToComplexType(const DataType& dtype) {
  PADDLE_ENFORCE(dtype == DataType::FLOAT32 || dtype == DataType::FLOAT64,
                 errors::Unimplemented("%s has no complex type.", dtype));
  return dtype == DataType::FLOAT32 ? DataType::COMPLEX64
                                    : DataType::COMPLEX128;
}

DataType ToRealType(const DataType& dtype) {
  PADDLE_ENFORCE(IsComplexType(dtype),
                 errors::Unimplemented("%s is not a complex type.", dtype));
  return dtype == DataType::COMPLEX64 ? DataType::FLOAT32 : DataType::FLOAT64;
}

DataType TransToPhiDataType(const int& fluid_number) {
  for (const ElementType& type : kElementTypes) {
    if (type.fluid_number == fluid_number) return type.dtype;
  }
  return DataType::UNDEFINED;
}

int TransToProtoVarType(const DataType& dtype) {
  return Describe(dtype).fluid_number;
}

}  // namespace phi
