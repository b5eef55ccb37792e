#pragma once

#include <string>
#include <type_traits>
#include <typeindex>

#include "fluid2phi/internal/dialect.h"
#include "paddle/common/layout.h"
#include "paddle/fluid/framework/framework.pb.h"
#include "paddle/fluid/platform/bfloat16.h"
#include "paddle/fluid/platform/complex.h"
#include "paddle/fluid/platform/enforce.h"
#include "paddle/fluid/platform/float16.h"
#include "paddle/phi/core/utils/data_type.h"

namespace fluid2phi::internal {

template <typename T>
struct LegacyElement {
  using Type = T;
};
template <>
struct LegacyElement<::phi::dtype::float16> {
  using Type = ::paddle::platform::float16;
};
template <>
struct LegacyElement<::phi::dtype::bfloat16> {
  using Type = ::paddle::platform::bfloat16;
};
template <typename T>
struct LegacyElement<::phi::dtype::complex<T>> {
  using Type = ::paddle::platform::complex<T>;
};

template <typename Visitor>
struct LegacyElementVisitor {
  template <typename T>
  void apply() {
    visitor.template apply<typename LegacyElement<T>::Type>();
  }
  Visitor& visitor;
};

}  // namespace fluid2phi::internal

namespace paddle::framework {

inline ::phi::DataType TransToPhiDataType(proto::VarType::Type type) {
  return ::phi::TransToPhiDataType(type);
}
inline proto::VarType::Type TransToProtoVarType(::phi::DataType dtype) {
  return static_cast<proto::VarType::Type>(::phi::TransToProtoVarType(dtype));
}

template <typename T>
struct DataTypeTrait {
  static proto::VarType::Type DataType() {
    return framework::TransToProtoVarType(::phi::CppTypeToDataType<T>::Type());
  }
};

template <typename T>
struct IsComplex : std::false_type {};
#ifndef FLUID2PHI_SINCE_2_3
template <typename T>
struct IsComplex<platform::complex<T>> : std::true_type {};
#endif
template <typename T>
struct IsComplex<::phi::dtype::complex<T>> : std::true_type {};

proto::VarType::Type ToDataType(std::type_index type);
std::type_index ToTypeIndex(proto::VarType::Type type);
std::string DataTypeToString(proto::VarType::Type type);
size_t SizeOfType(proto::VarType::Type type);
bool IsComplexType(proto::VarType::Type type);
#ifdef FLUID2PHI_SINCE_2_3
using ::phi::IsComplexType;
#endif
proto::VarType::Type ToComplexType(proto::VarType::Type type);
proto::VarType::Type ToRealType(proto::VarType::Type type);
// `a`, unless one of the two is complex: then the complex type that holds both.
proto::VarType::Type PromoteTypesIfComplexExists(proto::VarType::Type a,
                                                 proto::VarType::Type b);

#ifdef FLUID2PHI_BEFORE_2_0
namespace v1_8 {

// Its visitors need not compile for complex types and bfloat16, which it lacks.
template <typename Visitor>
void VisitDataType(proto::VarType::Type type, Visitor visitor) {
  switch (type) {
    case proto::VarType::BOOL:
      return visitor.template apply<bool>();
    case proto::VarType::INT8:
      return visitor.template apply<int8_t>();
    case proto::VarType::UINT8:
      return visitor.template apply<uint8_t>();
    case proto::VarType::INT16:
      return visitor.template apply<int16_t>();
    case proto::VarType::FP16:
      return visitor.template apply<platform::float16>();
    case proto::VarType::FP32:
      return visitor.template apply<float>();
    case proto::VarType::FP64:
      return visitor.template apply<double>();
    default:
      return ::phi::VisitDataTypeTiny(TransToPhiDataType(type), visitor);
  }
}

}  // namespace v1_8
using v1_8::VisitDataType;
#else
template <typename Visitor>
void VisitDataType(proto::VarType::Type type, Visitor visitor) {
  ::phi::VisitDataType(
      TransToPhiDataType(type),
      ::fluid2phi::internal::LegacyElementVisitor<Visitor>{visitor});
}
#endif

// The same, without bool and the types of 8 or 16 bits.
template <typename Visitor>
void VisitDataTypeSmall(proto::VarType::Type type, Visitor visitor) {
  switch (type) {
    case proto::VarType::FP32:
      return visitor.template apply<float>();
    case proto::VarType::FP64:
      return visitor.template apply<double>();
    case proto::VarType::COMPLEX64:
      return visitor.template apply<platform::complex<float>>();
    case proto::VarType::COMPLEX128:
      return visitor.template apply<platform::complex<double>>();
    default:
      return ::phi::VisitDataTypeTiny(TransToPhiDataType(type), visitor);
  }
}

template <typename Visitor>
void VisitDataTypeTiny(proto::VarType::Type type, Visitor visitor) {
  ::phi::VisitDataTypeTiny(TransToPhiDataType(type), visitor);
}

}  // namespace paddle::framework

#ifdef FLUID2PHI_SINCE_2_3
namespace paddle {
using ::phi::DataLayout;
using ::phi::DataType;
namespace experimental {
using ::phi::CppTypeToDataType;
using ::phi::DataLayout;
using ::phi::DataType;
using ::phi::SizeOf;
}  // namespace experimental
}  // namespace paddle
#endif
