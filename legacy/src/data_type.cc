#include "paddle/fluid/framework/data_type.h"

#include <array>
#include <ostream>

#include "paddle/fluid/framework/data_layout.h"

namespace paddle::framework {
namespace {

using VarType = proto::VarType;

// Indexed by fluid's enum.
constexpr std::array kPhiLayouts = {phi::DataLayout::NHWC,
                                    phi::DataLayout::NCHW, phi::DataLayout::ANY,
                                    phi::DataLayout::ONEDNN};

phi::DataType ElementTypeOf(VarType::Type type) {
  const phi::DataType dtype = TransToPhiDataType(type);
  PADDLE_ENFORCE_NE(dtype, phi::DataType::UNDEFINED,
                    platform::errors::Unimplemented("%d is no type of element.",
                                                    static_cast<int>(type)));
  return dtype;
}

}  // namespace

VarType::Type ToDataType(std::type_index type) {
#define FLUID2PHI_MATCH(T, enumerator, name, fluid_number)           \
  if (type == typeid(T) ||                                           \
      type == typeid(fluid2phi::internal::LegacyElement<T>::Type)) { \
    return static_cast<VarType::Type>(fluid_number);                 \
  }
  FLUID2PHI_FOR_EACH_ELEMENT_TYPE(FLUID2PHI_MATCH)
#undef FLUID2PHI_MATCH
  PADDLE_THROW(
      platform::errors::Unimplemented("A tensor cannot hold %s.", type.name()));
}

std::type_index ToTypeIndex(VarType::Type type) {
#define FLUID2PHI_MATCH(T, enumerator, name, fluid_number) \
  if (type == (fluid_number))                              \
    return typeid(fluid2phi::internal::LegacyElement<T>::Type);
  FLUID2PHI_FOR_EACH_ELEMENT_TYPE(FLUID2PHI_MATCH)
#undef FLUID2PHI_MATCH
  PADDLE_THROW(
      platform::errors::Unimplemented("Type %d is no element type.", type));
}

std::string DataTypeToString(VarType::Type type) {
  switch (type) {
    case VarType::BOOL:
      return "bool";
    case VarType::INT32:
      return "int";
    case VarType::FP32:
      return "float";
    case VarType::FP64:
      return "double";
    case VarType::FP16:
      return "::paddle::platform::float16";
    case VarType::BF16:
      return "::paddle::platform::bfloat16";
    case VarType::COMPLEX64:
      return "::paddle::platform::complex<float>";
    case VarType::COMPLEX128:
      return "::paddle::platform::complex<double>";
    case VarType::RAW:
      return "RAW(runtime decided type)";
    default:
      return phi::DataTypeToString(ElementTypeOf(type)) + "_t";
  }
}

size_t SizeOfType(VarType::Type type) {
  return phi::SizeOf(ElementTypeOf(type));
}

bool IsComplexType(VarType::Type type) {
  return phi::IsComplexType(TransToPhiDataType(type));
}

VarType::Type ToComplexType(VarType::Type type) {
  return framework::TransToProtoVarType(
      phi::ToComplexType(TransToPhiDataType(type)));
}

VarType::Type ToRealType(VarType::Type type) {
  return framework::TransToProtoVarType(
      phi::ToRealType(TransToPhiDataType(type)));
}

VarType::Type PromoteTypesIfComplexExists(VarType::Type a, VarType::Type b) {
  if (!IsComplexType(a) && !IsComplexType(b)) return a;
  const auto is_double = [](VarType::Type type) {
    return type == VarType::FP64 || type == VarType::COMPLEX128;
  };
  return is_double(a) || is_double(b) ? VarType::COMPLEX128
                                      : VarType::COMPLEX64;
}

phi::DataLayout ToPhiLayout(DataLayout layout) {
  return kPhiLayouts.at(static_cast<size_t>(layout));
}

DataLayout FromPhiLayout(phi::DataLayout layout) {
  for (size_t i = 0; i < kPhiLayouts.size(); ++i) {
    if (kPhiLayouts[i] == layout) return static_cast<DataLayout>(i);
  }
  PADDLE_THROW(platform::errors::InvalidArgument("fluid has no data layout %s.",
                                                 layout));
}

DataLayout StringToDataLayout(const std::string& name) {
  PADDLE_ENFORCE(
      name.find('(') == std::string::npos,
      platform::errors::InvalidArgument("Only phi calls a layout %s.", name));
  return FromPhiLayout(common::StringToDataLayout(name));
}

std::string DataLayoutToString(const DataLayout& layout) {
  constexpr std::array kNames = {"NHWC", "NCHW", "ANY_LAYOUT", "MKLDNNLAYOUT"};
  return kNames.at(static_cast<size_t>(layout));
}

std::ostream& operator<<(std::ostream& out, const DataLayout& layout) {
  return out << DataLayoutToString(layout);
}

}  // namespace paddle::framework
